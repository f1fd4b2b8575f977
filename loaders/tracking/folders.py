"""A folder that holds the three tracking tables, each as CSV or Parquet."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import polars as pl

from loaders.errors import ToolkitError
from loaders.tabular import EMPTY_CELLS, reading, refuse_rows, scan_table, to_numbers
from loaders.tracking.shelf import Shelf
from loaders.tracking.tables import LENGTH_CLASSES, OPTIONAL, REQUIRED, SET_PIECES, Match, make_match

SUFFIXES = (".csv", ".tsv", ".parquet", ".pq")
TRUTH = dict.fromkeys(("true", "t", "yes", "y", "1"), True) | dict.fromkeys(("false", "f", "no", "n", "0"), False)
# Of one match in one table: 130 minutes at 50 Hz make 9 million.
MAX_ROWS = 15_000_000
KINDS = {kind.replace("_", ""): kind for kind in (*SET_PIECES, "throw_in")} | {
    "corner": "corner_kick",
    "penaltykick": "penalty",
}
# Numbers are read as floats, which round whole numbers from here on.
MAX_WHOLE = 2**53
MAY_BE_EMPTY = {"frames": ("player_id", "x", "y")}


def table_files(folder: Path, files: list[Path]) -> dict[str, Path]:
    """The file of each table among a folder's files; empty if this is no folder of tables."""
    found = {
        name: [file for file in files if file.stem.lower() == name and file.suffix.lower() in SUFFIXES]
        for name in REQUIRED
    }
    if not any(found.values()):
        return {}
    for name, paths in found.items():
        if not paths:
            raise ToolkitError(
                f"{folder}: there is no {name}.csv or {name}.parquet. Tracking needs players, frames and passes."
            )
        if len(paths) > 1:
            raise ToolkitError(f"{folder}: both {paths[0].name} and {paths[1].name} are there. Keep one.")
    return {name: paths[0] for name, paths in found.items()}


def match_readers(files: dict[str, Path]) -> dict[str, Callable[[], Match]]:
    """For every match that has passes, the function that reads it."""
    ids = sorted(filter(None, _shelve(files, "passes").counts))
    if not ids:
        raise ToolkitError(f"{files['passes']}: it has no rows with a match_id. Add the passes to be scored.")
    damage: list[str] = []
    # Files that many matches share are scanned once. Those of a single match are not held after it is read.
    shelve = cache(partial(_shelve, files)) if len(ids) > 1 else partial(_shelve, files)

    def shelf(name: str) -> Shelf:
        # Nor is a damaged file scanned again for each of its matches.
        if not damage:
            try:
                return shelve(name)
            except ToolkitError as error:
                damage.append(str(error))
        raise ToolkitError(*damage)

    def read(match_id: str) -> Match:
        players, frames, passes = (_read(shelf(name), files[name], name, match_id) for name in REQUIRED)
        return make_match(match_id, players, frames, passes, files["frames"].parent)

    return {match_id: partial(read, match_id) for match_id in ids}


def _shelve(files: dict[str, Path], name: str) -> Shelf:
    with reading(files[name]):
        rows = scan_table(files[name], list(REQUIRED[name]), list(OPTIONAL[name]))
        return Shelf(rows.with_columns(pl.col("match_id").cast(pl.String)), MAX_ROWS)


def _read(shelf: Shelf, path: Path, name: str, match_id: str) -> pl.DataFrame:
    if shelf.counts[match_id] > MAX_ROWS:
        raise ToolkitError(
            f"{path}: match {match_id} has {shelf.counts[match_id]:,} rows, and the limit is {MAX_ROWS:,}. "
            "Give each match its own match_id."
        )
    # A row with no match_id may be this match's, so it is refused with it.
    table = pl.concat([shelf.take(match_id), shelf.take(None)])
    for column, dtype in (REQUIRED[name] | OPTIONAL[name]).items():
        if column in table.columns:
            if table[column].dtype == pl.String:
                table = table.with_columns(pl.when(~pl.col(column).is_in(EMPTY_CELLS)).then(column))
            table = table.with_columns(_typed(table, column, dtype, path).alias(column))
        if column in REQUIRED[name] and column not in MAY_BE_EMPTY.get(name, ()):
            is_empty = ~pl.col(column).is_finite().fill_null(False) if dtype == pl.Float64 else pl.col(column).is_null()
            refuse_rows(table, is_empty, column, path, "is missing. Fill it in, or drop the row.")
    return table


def _typed(table: pl.DataFrame, column: str, dtype: type[pl.DataType], path: Path) -> pl.Series:
    cells = table[column]
    if cells.dtype.is_nested() or cells.dtype.is_temporal() or cells.dtype == pl.Binary:
        raise ToolkitError(f"{path}: column '{column}' holds {cells.dtype}. Store it as plain numbers or text.")
    if dtype.is_numeric():
        numbers = to_numbers(table, column, path).fill_nan(None)
        if dtype.is_integer():
            is_too_large = numbers.cast(dtype, strict=False).is_null() | (numbers.abs() >= MAX_WHOLE)
            is_wrong = numbers.is_not_null() & (is_too_large | (numbers != numbers.round()))
            refuse_rows(table, is_wrong, column, path, "is not a whole number of a usable size. Correct that cell.")
        return numbers.cast(dtype)

    text = (cells.fill_nan(None) if cells.dtype.is_float() else cells).cast(pl.String)
    # pandas turns whole numbers into floats as soon as their column has an empty cell.
    if column != "match_id" and text.str.ends_with(".0").all():
        text = text.str.strip_suffix(".0")
    if dtype == pl.Boolean:
        flags = text.str.to_lowercase().replace_strict(TRUTH, default=None, return_dtype=pl.Boolean)
        refuse_rows(
            table, flags.is_null() & text.is_not_null(), column, path, "is not true or false. Correct that cell."
        )
        return flags
    if column == "kind":
        text = text.str.to_lowercase().str.replace_all(r"[\s-]+", "_")
        return text.str.replace_all("_", "").replace_strict(KINDS, default=text, return_dtype=pl.String)
    if column == "length_class":
        text = text.str.to_lowercase()
        refuse_rows(
            table, ~text.is_in(LENGTH_CLASSES), column, path, "is not short, medium or long. Correct that cell."
        )
    return text
