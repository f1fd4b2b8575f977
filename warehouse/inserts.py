"""Adds rows that Python holds to a table."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

if TYPE_CHECKING:
    from polars import DataFrame
    from pyarrow import Table


def insert(con: DuckDBPyConnection, table: str, rows: "Table | DataFrame") -> None:
    """Columns go by name, and those that `rows` lacks are NULL."""
    con.register("incoming", rows)
    con.execute(f"insert into {table} by name from incoming")
    con.unregister("incoming")


def append(con: DuckDBPyConnection, table: str, rows: Iterable[dict[str, Any]]) -> None:
    """Add a few rows, which all have the same keys in the same order."""
    if listed := list(rows):
        with con.appender(table, columns=list(listed[0])) as appender:
            appender.append_rows(tuple(row.values()) for row in listed)


def store(con: DuckDBPyConnection, table: str, **columns: Any) -> None:
    """Add rows that are given as columns. A single value fills its column, and NaN becomes NULL."""
    import polars as pl

    insert(con, table, pl.DataFrame(columns).fill_nan(None))
