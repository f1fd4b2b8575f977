"""Installs the objects of `sql/` in a warehouse, with their comments."""

import functools
import graphlib
import hashlib
import importlib.resources
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from loaders.errors import ToolkitError
from warehouse import state
from warehouse.connection import identifier, literal

SQL = Path(str(importlib.resources.files("warehouse.sql")))
CREATE = re.compile(r"^create (?:or replace )?(table|view|macro) (?:if not exists )?([\w.]+)", re.MULTILINE)
# `from x`, `join x` or a macro call `x(`.
MENTION = re.compile(r"(?:from|join)\s+([\w.]+)|([\w.]+)\(")


class Definition(NamedTuple):
    kind: str
    name: str
    path: Path
    text: str

    @property
    def is_public(self) -> bool:
        return "." not in self.name


def statement(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return (SQL / f"{name}.sql").read_text(encoding="utf-8")


def run(con: DuckDBPyConnection, query: str, /, **values: Any) -> DuckDBPyRelation:
    """The rows of `sql/<query>.sql`, which takes the `$values` that it needs."""
    text = statement(query)
    return con.sql(text, params={key: values[key] for key in re.findall(r"\$(\w+)", text)})


def headline(text: str) -> str:
    """A SQL file's first line, which says what one row is."""
    return text.partition("\n")[0].removeprefix("-- ")


@functools.cache
def definitions() -> dict[str, Definition]:
    """Every table, view and macro, each after those that it uses."""
    found = {}
    for path in sorted(SQL.rglob("*.sql")):
        text = path.read_text(encoding="utf-8")
        if created := CREATE.search(text):
            found[created[2]] = Definition(created[1], created[2], path, text)
    uses = {}
    for name, definition in found.items():
        code = re.sub("--.*", "", definition.text)
        mentioned = {"".join(groups).removeprefix("main.") for groups in MENTION.findall(code)}
        own = set(re.findall(r"(\w+) as (?:materialized )?\(", code))
        uses[name] = sorted((mentioned - own - {name}) & found.keys())
    return {name: found[name] for name in graphlib.TopologicalSorter(uses).static_order()}


@functools.cache
def digest() -> str:
    """Changes with any SQL file or comment."""
    paths = sorted(path for path in SQL.rglob("*") if path.suffix in (".sql", ".toml"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def is_installed(con: DuckDBPyConnection) -> bool:
    return definitions().keys() <= _existing(con) and state.recall(con, "sql_digest") == digest()


def install(con: DuckDBPyConnection) -> None:
    """Create what is missing and replace the views and macros. The user's own objects are left alone."""
    existing = _existing(con)
    ours = set(state.recall(con, "objects", [])) if existing else set()
    if taken := sorted((existing & definitions().keys()) - ours):
        raise ToolkitError(f"This release needs the name {taken[0]}, which an object of yours has. Rename that object.")
    con.begin()
    for schema in sorted({name.partition(".")[0] for name in definitions() if "." in name}):
        con.execute(f"create schema if not exists {schema}")
    for definition in definitions().values():
        con.execute(definition.text)
    _comment(con)
    state.remember(con, "objects", sorted(definitions()))
    state.remember(con, "sql_digest", digest())
    con.commit()


def _existing(con: DuckDBPyConnection) -> set[str]:
    rows = con.sql("""
        select database_name, schema_name, table_name from duckdb_tables()
        union all select database_name, schema_name, view_name from duckdb_views()
        union all select database_name, schema_name, function_name from duckdb_functions() where not internal
    """).filter("database_name = current_database()")
    return {f"{schema}.{name}".lower().removeprefix("main.") for _, schema, name in rows.fetchall()}


def _comment(con: DuckDBPyConnection) -> None:
    """A column takes the comment under its relation, else its folder's `[columns]`, else the nearest other."""
    paths = sorted(SQL.rglob("comments.toml"), key=lambda path: (-len(path.parts), path))
    files = {path.parent: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}
    shared = {name: text for file in files.values() for name, text in file.get("columns", {}).items()}
    for definition in definitions().values():
        if not definition.is_public:
            continue
        kind = "macro table" if definition.kind == "macro" else definition.kind
        statements = [f"comment on {kind} {definition.name} is {literal(headline(definition.text))}"]
        comments = dict(shared)
        for folder in reversed(definition.path.parents):
            comments |= files.get(folder, {}).get("columns", {})
        for file in files.values():
            comments |= file.get(definition.name, {})
        columns = con.table(definition.name).columns if definition.kind != "macro" else []
        statements += [
            f"comment on column {definition.name}.{identifier(column)} is {literal(comments[column])}"
            for column in columns
            if column in comments
        ]
        con.execute(";".join(statements))
