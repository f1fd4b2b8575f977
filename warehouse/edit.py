"""The one way to change a warehouse: lock it, work on a draft, check the draft, publish it."""

import contextlib
import importlib.metadata
from collections.abc import Iterator
from pathlib import Path

from duckdb import DuckDBPyConnection

from loaders.errors import UsageError
from warehouse import derive, publish, quality, schema, state, steps
from warehouse.connection import FORMAT_NAME, FORMAT_VERSION, connect, scalar
from warehouse.lock import locked
from warehouse.scope import loaded_matches


@contextlib.contextmanager
def editing(db: str | Path, create: bool = False) -> Iterator[DuckDBPyConnection]:
    """A connection to a draft of the warehouse. It is published if the block succeeds and the invariants hold."""
    if not create:
        connect(db).close()
    quality.prepare()
    with locked(db) as path, prepared_draft(path) as con:
        yield con
        quality.require(quality.run_checks(con))


@contextlib.contextmanager
def prepared_draft(path: Path) -> Iterator[DuckDBPyConnection]:
    """A draft of a locked warehouse with this release's objects in it."""
    with publish.draft(path) as con:
        if not is_current(con):
            _upgrade(con)
        yield con
        con.execute("update warehouse_info set built_at = make_timestamp(epoch_us(current_timestamp))")


def is_current(con: DuckDBPyConnection) -> bool:
    """Whether this very release wrote everything in the file."""
    return schema.is_installed(con) and scalar(con, "select toolkit_version from warehouse_info") == version()


def version() -> str:
    return importlib.metadata.version("polya-toolkit")


def claim(con: DuckDBPyConnection, is_simulated: bool) -> None:
    """Record which kind of match the file holds, and refuse the other kind."""
    check_kind(con, is_simulated)
    con.execute("update warehouse_info set is_simulated = ?", [is_simulated])


def check_kind(con: DuckDBPyConnection, is_simulated: bool) -> None:
    if scalar(con, "select is_simulated from warehouse_info") == (not is_simulated):
        held, offered = ("real", "simulated") if is_simulated else ("simulated", "real")
        raise UsageError(f"The warehouse holds {held} matches, and these are {offered}. Name another file with --db.")


def _upgrade(con: DuckDBPyConnection) -> None:
    schema.install(con)
    if not scalar(con, "select count(*) from warehouse_info"):
        con.execute("insert into warehouse_info values (?, ?, '', null, null)", [FORMAT_NAME, FORMAT_VERSION])
    con.execute("update warehouse_info set toolkit_version = ?", [version()])
    # The views may have changed, so what was stored from them is worked out again.
    match_ids = loaded_matches(con)
    steps.forget(con, _differing(con, match_ids) if match_ids else [])
    state.remember(con, "models_are_current", False)
    quality.forget(con, match_ids)


def _differing(con: DuckDBPyConnection, match_ids: list[int]) -> list[int]:
    """Store the views again, and tell in which matches that changed a row."""

    def rows() -> set[tuple]:
        return {row for table in derive.STORED_VIEWS for row in con.table(table).fetchall()}

    before = rows()
    derive.store_views(con, match_ids)
    return sorted({row[0] for row in before ^ rows()})
