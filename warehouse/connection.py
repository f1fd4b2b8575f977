"""Opens a warehouse, and refuses a file that is not one."""

import os
import tempfile
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from loaders.errors import ToolkitError
from loaders.paths import expanded

DEFAULT_DB = Path("football.duckdb")
DEMO_DB = Path("demo.duckdb")
FORMAT_NAME = "polya-toolkit"
FORMAT_VERSION = 1
RESERVED_CATALOGS = ("main", "memory", "system", "temp", "information_schema", "pg_catalog")


def connect(db: str | Path = DEFAULT_DB) -> DuckDBPyConnection:
    """A read-only connection to the warehouse as it is now. Connect again after a build to see its result."""
    path = expanded(db)
    if not path.is_file():
        demo = f", such as {DEMO_DB}" if DEMO_DB.exists() else ""
        raise ToolkitError(
            f"There is no warehouse at {path}. Run `toolkit build-warehouse`, or name one with --db{demo}."
        )
    con = attach(path, "read_only")
    try:
        _check_format(con, path)
    except BaseException:
        con.close()
        raise
    return con


def attach(path: Path, options: str) -> DuckDBPyConnection:
    # `duckdb.connect(path)` would hand back the database that this process already has open under that path,
    # although a build has since replaced the file.
    spill = Path(tempfile.gettempdir()) / f"polya-{os.urandom(8).hex()}"
    con = duckdb.connect(config={"temp_directory": str(spill)})
    # Named as other clients name it, so that users' views which spell out the catalog work here too.
    name = path.name.lstrip(".").partition(".")[0]
    catalog = identifier("warehouse" if name.lower() in RESERVED_CATALOGS or not name[:1].isalnum() else name)
    try:
        con.execute(f"attach {literal(str(path.resolve()))} as {catalog} (type duckdb, {options}); use {catalog}")
        con.execute("set enable_progress_bar = false")
    except duckdb.Error as error:
        con.close()
        if any(sign in str(error) for sign in ("lock on file", "handle conflict", "another process", "already open")):
            raise ToolkitError(
                f"{path} is open for writing elsewhere. Close it there, or open it read-only."
            ) from error
        raise ToolkitError(f"{path} is not a polya-toolkit warehouse: {error}\nName another file with --db.") from error
    return con


def _check_format(con: DuckDBPyConnection, path: Path) -> None:
    try:
        rows = con.sql("select format_name, format_version from main.warehouse_info").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        rows = []
    if len(rows) != 1 or rows[0][0] != FORMAT_NAME:
        raise ToolkitError(
            f"{path} is not a polya-toolkit warehouse, so it is left alone. Name another file with --db."
        )
    if rows[0][1] > FORMAT_VERSION:
        raise ToolkitError(f"{path} has format {rows[0][1]}, from a newer polya-toolkit. Upgrade the toolkit.")


def scalar(con: DuckDBPyConnection, query: str) -> Any:
    """The one value that a query gives."""
    return con.sql(query).fetchall()[0][0]


def literal(text: str) -> str:
    """Text as a SQL string, for the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
