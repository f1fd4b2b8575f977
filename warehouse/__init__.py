"""Builds, checks and opens the DuckDB file."""

import importlib
from typing import TYPE_CHECKING, Any

from loaders.errors import ToolkitError, UsageError
from warehouse.connection import connect

if TYPE_CHECKING:
    from warehouse.build import build_warehouse
    from warehouse.check import check_warehouse
    from warehouse.tracking import add_tracking
    from warehouse.xpass import score_passes

__all__ = [
    "ToolkitError",
    "UsageError",
    "add_tracking",
    "build_warehouse",
    "check_warehouse",
    "connect",
    "score_passes",
]

# Imported on first use, so that running a query does not wait for the libraries that a build needs.
_HOMES = {"build_warehouse": "build", "check_warehouse": "check", "add_tracking": "tracking", "score_passes": "xpass"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
