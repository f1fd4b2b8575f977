"""Imports run one way, as docs/architecture.md says."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "pypolar": {"loaders", "warehouse", "cli", "duckdb", "pathlib"},
    "loaders": {"warehouse", "cli", "duckdb"},
    "warehouse": {"cli", "typer"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_a_layer_imports_nothing_from_above(layer):
    uses = [(path, name.partition(".")[0]) for path in (ROOT / layer).rglob("*.py") for name in imported(path)]
    assert uses
    assert [(path, name) for path, name in uses if name in FORBIDDEN[layer]] == []
