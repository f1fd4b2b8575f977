"""Moves one match's rows in and out of the tracking tables."""

import os
from pathlib import Path

import polars as pl
from duckdb import DuckDBPyConnection

from warehouse import inserts

MATCH_TABLES = ("loads", "players", "periods", "appearances", "events", "kicks", "candidates", "positions", "flights")


def insert(con: DuckDBPyConnection, table: str, rows: pl.DataFrame) -> None:
    """Add the rows, which may have more columns than the table."""
    inserts.insert(con, table, rows.select(con.table(table).columns))


def replace_match(con: DuckDBPyConnection, match_id: str, tables: dict[str, pl.DataFrame]) -> None:
    for name in MATCH_TABLES:
        con.execute(f"delete from _tracking.{name} where match_id = ?", [match_id])
        if name in tables:
            insert(con, f"_tracking.{name}", tables[name].with_columns(match_id=pl.lit(match_id)))


def fingerprints(con: DuckDBPyConnection) -> dict[str, str]:
    return dict(con.sql("select match_id, fingerprint from _tracking.loads").fetchall())


def replace_problems(con: DuckDBPyConnection, searched: list[Path], problems: dict[Path, str]) -> None:
    """What was skipped in the `searched` folders takes the place of what was skipped there before."""
    for folder in searched:
        con.execute(
            "delete from load_problems where source = 'tracking' and starts_with(path || $slash, $folder || $slash)",
            {"folder": str(folder.resolve()), "slash": os.sep},
        )
    for path, problem in problems.items():
        con.execute(
            "insert into load_problems (path, problem, is_error, source) values (?, ?, true, 'tracking')",
            [str(path.resolve()), problem],
        )
