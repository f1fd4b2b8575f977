"""Data-quality checks. SQL rules do the scans; great-expectations judges their counts and the small relations."""

import importlib
import threading

from duckdb import DuckDBPyConnection

from loaders.errors import ToolkitError
from warehouse.quality.rules import Result, forget, scan

__all__ = ["Result", "forget", "preload", "require", "run_checks"]

SUITES = "warehouse.quality.suites"


def preload() -> None:
    """Import great-expectations, which takes seconds, while this thread waits for DuckDB or the disk."""
    threading.Thread(target=importlib.import_module, args=(SUITES,)).start()


def run_checks(con: DuckDBPyConnection) -> list[Result]:
    """Run every check and store the outcome in `quality_results`."""
    scanned = scan(con)
    results: list[Result] = importlib.import_module(SUITES).validate(con, scanned)
    con.execute("delete from quality_results")
    con.executemany("insert into quality_results values (?, ?, ?, ?, ?, ?, ?)", results)
    return results


def require(results: list[Result]) -> None:
    if broken := [result for result in results if result.is_broken_invariant]:
        lines = "".join(f"\n  {result.summary}" for result in broken)
        raise ToolkitError(f"The warehouse is unchanged, because the result would break these invariants:{lines}")
