"""A user's CSV or Parquet file as a Polars frame."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import polars as pl

from loaders.errors import ToolkitError

# Each row's number as a spreadsheet shows it, for messages. Headers are lower-cased, so no column can clash with it.
ROW = "File row"
SEPARATORS = ",;\t|"
HEADER_SEARCH_LINES = 50
HEADER_SEARCH_CHARACTERS = 2**20
SHOWN_CHARACTERS = 200
CSV_REMEDY = "Save it as .parquet, or as UTF-8 CSV with paired quotes and no more cells in a row than in the header."
PARQUET_REMEDY = "Write it again with plain text and number columns, or as UTF-8 CSV."
# How R, pandas, spreadsheets and databases write an empty cell.
EMPTY_CELLS = ("NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None", "\\N")


def column_key(name: str) -> str:
    """The name under which `read_table` returns a column."""
    return name.strip().lower()


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    labels: Sequence[str] = (),
    most_rows: int | None = None,
) -> pl.DataFrame:
    """The `required` columns of a file, those of `optional` that it has, and `ROW`.

    CSV cells stay text, so that `007` is not 7; Parquet keeps its types. Text is trimmed, an empty cell is null and
    a blank row is dropped. Text in the `labels` columns becomes one categorical type as it is read, which takes far
    less memory. A file with over `most_rows` rows is refused before its cells are read.
    """
    with reading(path):
        rows = scan_table(path, required, optional, most_rows)
        text = pl.selectors.string() & pl.selectors.by_name(labels)
        return rows.with_columns(text.cast(pl.Categorical(pl.Categories.random()))).collect()


def scan_table(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), most_rows: int | None = None
) -> pl.LazyFrame:
    """The same rows, not yet read. Call it and read them inside `reading`."""
    required = [column_key(name) for name in required]
    # The header is read first and then the whole file again, which would lose the start of a pipe.
    if path.exists() and not path.is_file():
        raise ToolkitError(f"{path}: is a folder or a pipe. Name a CSV or Parquet file.")
    if str(path).encode(errors="replace").decode() != str(path):
        raise ToolkitError(f"{path}: its name is not UTF-8 text. Rename the file.")
    scan = _scan_parquet if _is_parquet(path) else _scan_csv
    rows = scan(path, required)
    if most_rows and (count := rows.select(pl.len()).collect().item()) > most_rows:
        raise ToolkitError(f"{path}: has {count:,} rows, and the limit is {most_rows:,}. Split the file.")
    headers = rows.collect_schema().names()[1:]
    wanted = dict.fromkeys([*required, *map(column_key, optional)])
    chosen = [header for header in headers if column_key(header) in wanted]
    _check_unambiguous(path, headers, chosen)
    text = pl.selectors.by_dtype(pl.String) | pl.selectors.categorical() | pl.selectors.enum()
    return (
        rows.with_columns(text.cast(pl.String).str.strip_chars().replace("", None))
        .filter(pl.any_horizontal(pl.exclude(ROW).is_not_null()))
        .select(ROW, *(pl.nth(1 + headers.index(header)).alias(column_key(header)) for header in chosen))
    )


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns a failure to read the file into an error that names it."""
    try:
        yield
    except OSError as error:
        raise ToolkitError(f"{path}: cannot be read ({error.strerror or error}). Check the path.") from error
    except (UnicodeError, csv.Error, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        remedy = PARQUET_REMEDY if _is_parquet(path) else CSV_REMEDY
        cause = shown(str(error).partition("\n")[0])
        raise ToolkitError(f"{path}: cannot be read as a table ({cause}). {remedy}") from error


def to_numbers(table: pl.DataFrame, column: str, path: Path) -> pl.Series:
    """A column of `read_table`'s frame as floats, with a decimal point or a decimal comma. Empty cells stay null."""
    cells = table[column]
    if cells.dtype.is_numeric():
        return cells.cast(pl.Float64)
    cells = cells.cast(pl.String)
    numbers = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    is_unread = numbers.is_null() & cells.is_not_null()
    refuse_rows(table, is_unread, column, path, "is not a number. Write it without units or thousands separators.")
    has_comma = cells.str.contains(",", literal=True)
    # Beside 999, a cell such as 1,234 is as likely to be a thousand and more as one and a bit.
    if (
        has_comma.any()
        and not has_comma.all()
        and cells.filter(has_comma).str.contains(r"^-?[1-9]\d{0,2},\d{3}$").all()
    ):
        refuse_rows(table, has_comma, column, path, "is ambiguous. Use a decimal point and no thousands separator.")
    return numbers


def refuse_rows(table: pl.DataFrame, is_wrong: pl.Series | pl.Expr, column: str, path: Path, problem: str) -> None:
    """Stop at the first row where `is_wrong` holds, naming the row, the column and its value before `problem`."""
    wrong = table.filter(is_wrong)
    if wrong.height:
        value = wrong[column][0]
        cell = f"'{column}'" if value is None else f"'{column}' value '{shown(value)}'"
        others = f" Rows like it: {wrong.height:,}." if wrong.height > 1 else ""
        raise ToolkitError(f"{path}, row {wrong[ROW][0]}: {cell} {problem}{others}")


def shown(value: object) -> str:
    """A file's text for a message: short, with invisible characters spelled out so that none can steer a terminal."""
    text = str(value)
    start = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text[:SHOWN_CHARACTERS])
    return start + "…" * (len(text) > SHOWN_CHARACTERS)


def _is_parquet(path: Path) -> bool:
    return path.suffix.lower() in (".parquet", ".pq")


def _scan_parquet(path: Path, required: list[str]) -> pl.LazyFrame:
    rows = pl.scan_parquet(path, glob=False)
    headers = rows.collect_schema().names()
    if not set(required) <= set(map(column_key, headers)):
        raise _missing_columns(path, required, headers)
    return rows.with_row_index(ROW, offset=1)


def _scan_csv(path: Path, required: list[str]) -> pl.LazyFrame:
    """The header is the first line that names the required columns, which also settles the separator."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = list(islice(io.StringIO(file.read(HEADER_SEARCH_CHARACTERS), newline=""), HEADER_SEARCH_LINES))
    # A long cell, such as the body of an e-mail, would pass the csv module's limit.
    candidates = [
        (skipped, separator, next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator)))
        for skipped, line in enumerate(lines)
        for separator in SEPARATORS
    ]
    for skipped, separator, headers in candidates:
        if set(required) <= set(map(column_key, headers)):
            _check_unambiguous(path, headers, required)
            return pl.scan_csv(
                path,
                separator=separator,
                skip_lines=skipped,
                eol_char="\r" if lines[skipped].endswith("\r") else "\n",
                infer_schema=False,
                glob=False,
            ).with_row_index(ROW, offset=skipped + 2)
    raise _missing_columns(path, required, max((headers for _, _, headers in candidates), key=len, default=[]))


def _check_unambiguous(path: Path, headers: list[str], names: list[str]) -> None:
    keys = [column_key(header) for header in headers]
    for name in map(column_key, names):
        if keys.count(name) > 1:
            raise ToolkitError(f"{path}: more than one column is named '{name}'. Rename all but one.")


def _missing_columns(path: Path, required: list[str], headers: list[str]) -> ToolkitError:
    missing = ", ".join(f"'{name}'" for name in required if name not in map(column_key, headers))
    found = f"Its header reads: {shown(', '.join(headers))}" if headers else "The file is empty"
    return ToolkitError(f"{path}: no column named {missing}. {found}. It needs a header with {', '.join(required)}.")
