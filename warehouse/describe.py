"""What a warehouse holds, read from the file's own comments. `python -m warehouse.describe` writes the dictionary."""

import difflib
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from loaders.errors import UsageError
from warehouse import schema
from warehouse.connection import identifier
from warehouse.output import Rows

DICTIONARY = Path("docs/data-dictionary.md")
INTRODUCTION = """# Data dictionary

Every public relation, as the file's own comments describe it. `toolkit describe [RELATION]` prints the same.
This page is generated: change the comments under `sql/`, then run `python -m warehouse.describe`.
"""


def describe(con: DuckDBPyConnection, relation: str | None = None) -> Rows:
    """The tables, views and table macros in schema `main`, or the columns of one."""
    listed = relations(con)
    if relation is None:
        return Rows(["relation", "kind", "description"], [(name, *about) for name, about in listed.items()])
    name = find_relation(list(listed), relation)
    return Rows(["column", "type", "description"], _columns(con, name, listed[name][0]))


def _columns(con: DuckDBPyConnection, name: str, kind: str) -> list[tuple]:
    if kind == "macro":
        result = con.sql(f"from {identifier(name)}()")
        # DuckDB has no comments on a macro's columns, so they borrow those of their namesakes.
        meanings = dict(con.sql(schema.statement("report/catalog/meanings")).fetchall())
        columns = zip(result.columns, result.types, strict=True)
        return [(column, str(type_), meanings.get(column)) for column, type_ in columns]
    return con.sql(schema.statement("report/catalog/columns"), params=[name]).fetchall()


def relations(con: DuckDBPyConnection) -> dict[str, tuple[str, str | None]]:
    """Each public name, with its kind and its comment."""
    rows = con.sql(schema.statement("report/catalog/relations")).fetchall()
    return {name: (kind, comment) for name, kind, comment in rows}


def find_relation(names: list[str], wanted: str) -> str:
    """The name as the file spells it. As in SQL, case does not matter."""
    spellings = {name.lower(): name for name in names}
    plain = wanted.strip().lower().removeprefix("main.")
    if plain in spellings:
        return spellings[plain]
    nearest = ", ".join(difflib.get_close_matches(plain[:100], spellings))
    hint = f"The nearest are: {nearest}. " if nearest else ""
    raise UsageError(f"There is no relation {wanted!r}. {hint}`toolkit describe` lists them all.")


def dictionary() -> str:
    """The data dictionary in Markdown, from an empty warehouse of this release."""
    with duckdb.connect() as con:
        schema.install(con)
        listed = relations(con)
        overview = [(f"[`{name}`](#{name})", *about) for name, about in listed.items()]
        parts = [INTRODUCTION, _table(("Relation", "Kind", "Rows"), overview)]
        for name, (kind, comment) in listed.items():
            columns = [(f"`{column}`", *about) for column, *about in _columns(con, name, kind)]
            parts.append(f"## {name}\n\n{comment}\n\n{_table(('Column', 'Type', 'Meaning'), columns)}")
    return "\n".join(parts)


def _table(heading: tuple[str, ...], rows: list[tuple]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join("| " + " | ".join((cell or "").replace("|", r"\|") for cell in line) + " |\n" for line in lines)


if __name__ == "__main__":
    DICTIONARY.write_text(dictionary(), encoding="utf-8", newline="\n")
