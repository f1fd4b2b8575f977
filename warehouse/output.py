"""Prints rows as a table, CSV or JSON."""

import csv
import decimal
import enum
import itertools
import json
import math
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

# A spreadsheet runs a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# A table's columns are as wide as its first rows need, so that a long result can stream.
MEASURED_ROWS = 5_000
CONTROL_CHARACTERS = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160))}


class Format(enum.StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


class Rows(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def print_rows(result: Any, style: Format) -> None:
    """Print `Rows`, a DuckDB relation or a Polars frame on standard output."""
    rows = iter(result.rows if isinstance(result, Rows) else result.iter_rows())
    # A query that fails does so here, before any heading is printed.
    first = list(itertools.islice(rows, MEASURED_ROWS))
    columns = list(result.columns)
    if style is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows(map(_csv_cell, row) for row in itertools.chain([columns], first, rows))
    elif style is Format.JSON:
        sys.stdout.writelines(_json_lines(columns, itertools.chain(first, rows)))
    elif sys.stdout.isatty() and 0 < len(first) < MEASURED_ROWS:
        sys.stdout.writelines(_fitted_lines(columns, first, shutil.get_terminal_size().columns))
    else:
        sys.stdout.writelines(_table_lines([columns], first, rows))


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text.translate(CONTROL_CHARACTERS)


def shell_word(path: Path) -> str:
    """A path as it is typed in a command."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


def _csv_cell(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _json_lines(columns: list[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    keys: list[str] = []
    for column in columns:  # A join may give two columns one name; an object would keep only the last.
        candidates = itertools.chain([column], (f"{column}_{number}" for number in itertools.count(1)))
        keys.append(next(key for key in candidates if key not in keys))
    yield "["
    for number, row in enumerate(rows):
        record = json.dumps(dict(zip(keys, map(_json_value, row), strict=True)), ensure_ascii=False, default=str)
        yield f",\n{record}" if number else record
    yield "]\n"


def _json_value(value: Any) -> Any:
    if isinstance(value, float | decimal.Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _json_value(item) for key, item in value.items()}
    return value


def _fitted_lines(columns: list[str], rows: list[Sequence[Any]], width: int) -> list[str]:
    """A table that is too wide says once what all its rows share, and has each word of a heading on its own line."""
    lines = list(_table_lines([columns], rows))
    if len(lines[1]) <= width + 1:
        return lines
    varying = [at for at in range(len(columns)) if any(row[at] != rows[0][at] for row in rows)]
    shared = ((name, value) for at, (name, value) in enumerate(zip(columns, rows[0], strict=True)) if at not in varying)
    lines = [f"{printable(name)}: {_table_cell(value)}".rstrip() + "\n" for name, value in shared]
    if varying:
        words = (re.split("(?<=[^_]_)", columns[at]) for at in varying)
        headings = list(itertools.zip_longest(*words, fillvalue=""))
        lines += ["\n"] * bool(lines) + list(_table_lines(headings, [[row[at] for at in varying] for row in rows]))
    return lines


def _table_lines(
    headings: Sequence[Sequence[str]], first: Sequence[Sequence[Any]], rest: Iterable[Sequence[Any]] = ()
) -> Iterator[str]:
    from rich.cells import cell_len

    heading = [[printable(text) for text in line] for line in headings]
    measured = [[_table_cell(value) for value in row] for row in first]
    widths = [max(map(cell_len, cells)) for cells in zip(*heading, *measured, strict=True)]
    is_number = [any(type(row[at]) in (int, float, decimal.Decimal) for row in first) for at in range(len(widths))]
    later = ([_table_cell(value) for value in row] for row in rest)
    for cells in itertools.chain(heading, [["-" * width for width in widths]], measured, later):
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True))
        padded = (gap + cell if right else cell + gap for cell, gap, right in zip(cells, gaps, is_number, strict=True))
        yield "  ".join(padded).rstrip() + "\n"


def _table_cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e12 else f"{value:.2e}"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(str(value))
