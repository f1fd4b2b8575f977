"""All-or-nothing writing: changes go to a copy of the file, which then takes its place in one rename."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from loaders.errors import ToolkitError
from warehouse import page_cache
from warehouse.connection import attach, connect, literal
from warehouse.lock import workspace

# DuckDB keeps every block that it touches until this limit, and spills past it.
MEMORY_LIMIT = "900MB"


@contextlib.contextmanager
def draft(path: Path) -> Iterator[DuckDBPyConnection]:
    """A connection to a copy of a locked warehouse, published if the block ends without an error."""
    copy = workspace(path) / path.name
    try:
        with contextlib.ExitStack() as stack:
            if path.exists():
                connect(path).close()
                _settle_log(path)
            before = _identity(path)
            # The oldest layout that BI drivers all read. A copy keeps its own, which its user may have raised.
            options = "read_write" if path.exists() else "storage_version 'v1.0.0'"
            if path.exists():
                with page_cache.bypassed(copy, path):
                    shutil.copy(path, copy)
                # A reader's lock keeps writers out, whose work would be lost. Closing any handle on a file drops
                # the process's locks on it, so this one is taken after the copy.
                stack.enter_context(connect(path))
            con = stack.enter_context(attach(copy, options))
            con.execute(f"set temp_directory = {literal(str(copy.parent / 'spill'))}")
            con.execute(f"set memory_limit = '{MEMORY_LIMIT}'; set checkpoint_threshold = '1GB'")
            yield con
            con.execute("checkpoint")
        if _identity(path) != before:
            raise ToolkitError(f"{path} was changed by another program meanwhile, so it is left alone. Try again.")
        _log(path).unlink(missing_ok=True)  # Only ever that of a deleted file, which would be replayed into this one.
        try:
            copy.replace(path)
        except PermissionError as error:
            raise ToolkitError(f"Cannot replace {path}. On Windows, close the programs that have it open.") from error
    except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise ToolkitError(f"Could not write {path}, which is unchanged: {error}") from error


def _settle_log(path: Path) -> None:
    """A writer that crashed left its last commits in the log, where a copy of the file would miss them."""
    if _log(path).exists():
        with attach(path, "read_write") as con:
            con.execute("checkpoint")


def _identity(path: Path) -> tuple[int, int, int, bool] | None:
    if not path.exists():
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, _log(path).exists()


def _log(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")
