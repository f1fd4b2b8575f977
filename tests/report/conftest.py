import contextlib
import shutil

import duckdb
import pytest

from tests.report.awkward import build_awkward


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Read only."""
    return build_awkward(tmp_path_factory.mktemp("awkward"))


@pytest.fixture
def altered(awkward, tmp_path):
    """A copy of that warehouse, after some SQL."""

    def alter(*statements):
        db = shutil.copy(awkward, tmp_path / "altered.duckdb")
        with contextlib.closing(duckdb.connect(db)) as con:
            con.execute(";".join(statements))
        return db

    return alter
