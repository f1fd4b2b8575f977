"""Small facts that the warehouse keeps between runs."""

import json
from typing import Any

from duckdb import DuckDBPyConnection


def remember(con: DuckDBPyConnection, key: str, value: Any) -> None:
    con.execute("delete from _meta.state where key = ?", [key])
    con.execute("insert into _meta.state values (?, ?)", [key, json.dumps(value)])


def recall(con: DuckDBPyConnection, key: str, default: Any = None) -> Any:
    values = dict(con.sql("select key, value from _meta.state").fetchall())
    return json.loads(values[key]) if key in values else default
