"""Data-quality checks. SQL rules do the scans; great-expectations judges their counts and the small relations."""

from duckdb import DuckDBPyConnection

from loaders.errors import ToolkitError
from warehouse.inserts import append
from warehouse.quality.rules import Result, forget, gather
from warehouse.quality.verdict import judge, prepare

__all__ = ["Result", "forget", "prepare", "require", "run_checks"]


def run_checks(con: DuckDBPyConnection) -> list[Result]:
    """Run every check and store the outcome in `quality_results`."""
    results = judge(gather(con))
    con.execute("delete from quality_results")
    append(con, "quality_results", map(Result._asdict, results))
    return results


def require(results: list[Result]) -> None:
    if broken := [result for result in results if result.is_broken_invariant]:
        lines = "".join(f"\n  {result.summary}" for result in broken)
        raise ToolkitError(f"The warehouse is unchanged, because the result would break these invariants:{lines}")
