"""The names in a table's columns as numbers. One name read as two, or a gap read as a name, would change α unseen."""

from pathlib import Path
from typing import Literal

import polars as pl

from loaders.tabular import EMPTY_CELLS, refuse_rows, shown

# Whether Ann and ANN are two names or one. With None, a file that raises the question is refused.
Names = Literal["exact", "loose"] | None
# Invisible characters; quotes, which stay in a cell that starts with a space; and the .0 that pandas gives a number.
STRAY_MARKS = r'[\p{Cc}\p{Cf}"]|\.0*$'
KEEP_HINT = "If it is a name, add --names exact."


def number_labels(table: pl.DataFrame, columns: list[str], names: Names, path: Path) -> list[pl.Series]:
    """The columns numbered together, from 0 in order of first appearance. Spellings that look the same are one name."""
    labels = _stacked([table[column] for column in columns])
    spellings = labels.unique(maintain_order=True)
    look = pl.col("spelling").str.normalize("NFC").str.replace_all(r"\s+", " ").str.strip_chars()
    gist = look.str.normalize("NFKC").str.to_lowercase().str.replace_all(STRAY_MARKS, "")
    found = spellings.cast(pl.String).to_frame("spelling").with_row_index().with_columns(look=look, gist=gist)
    if names != "exact":
        _refuse_what_is_no_name(table, columns, found, path)
    if names is None:
        _refuse_near_twins(table, columns, found, path)
    first = pl.first("index").over("gist" if names == "loose" else "look")
    numbers = found.select(first.rank("dense") - 1).to_series()
    if labels.dtype == pl.Categorical:
        # Categories have small codes, so they need no hashing.
        codes = spellings.to_physical()
        numbered = pl.zeros(codes.sort()[-1] + 1, pl.UInt32, eager=True).scatter(codes, numbers)[labels.to_physical()]
    else:
        numbered = labels.to_physical().replace_strict(spellings.to_physical(), numbers, return_dtype=pl.UInt32)
    return [numbered.slice(place * table.height, table.height) for place in range(len(columns))]


def _stacked(columns: list[pl.Series]) -> pl.Series:
    """One column under the other. Parquet columns of different types meet as numbers if they can, else as text."""
    if len({cells.dtype for cells in columns}) > 1 and not all(cells.dtype.is_numeric() for cells in columns):
        columns = [cells.cast(pl.String) for cells in columns]
    return pl.concat([cells.to_frame("label") for cells in columns], how="vertical_relaxed").to_series()


def _refuse_what_is_no_name(table: pl.DataFrame, columns: list[str], found: pl.DataFrame, path: Path) -> None:
    gaps = found.filter(pl.col("look").is_in(EMPTY_CELLS))
    for column in columns:
        problem = f"stands for an empty cell. Fill it in or remove the row. {KEEP_HINT}"
        refuse_rows(table, _holds(column, gaps), column, path, problem)
    if len(columns) > 1:
        headers = [_holds(name, found.filter(pl.col("gist") == name)) for name in columns]
        problem = f"repeats the header. Remove the row. {KEEP_HINT}"
        refuse_rows(table, pl.all_horizontal(headers), columns[0], path, problem)


def _refuse_near_twins(table: pl.DataFrame, columns: list[str], found: pl.DataFrame, path: Path) -> None:
    twins = found.with_columns(twin=pl.first("look").over("gist")).filter(pl.col("look") != pl.col("twin")).head(1)
    for twin in map(shown, twins["twin"]):
        for column in columns:
            problem = f"may be '{twin}' spelled another way. Add --names loose if so, or --names exact if they differ."
            refuse_rows(table, _holds(column, twins), column, path, problem)


def _holds(column: str, found: pl.DataFrame) -> pl.Expr:
    """Whether a cell has one of these spellings. As a rule there are none, and no cell need be looked at."""
    if found.is_empty():
        return pl.lit(False)
    return pl.selectors.by_name(column).as_expr().cast(pl.String).is_in(found["spelling"].implode())
