"""Writes the public relations as Parquet or CSV files."""

import json
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import duckdb
import msgspec
from duckdb import DuckDBPyConnection

from loaders.errors import ToolkitError, UsageError
from loaders.paths import expanded
from loaders.progress import track
from warehouse import describe, page_cache, state
from warehouse.connection import DEFAULT_DB, connect, identifier, literal, scalar
from warehouse.lock import locked, workspace
from warehouse.output import FORMULA_STARTS
from warehouse.publish import MEMORY_LIMIT
from warehouse.scope import loaded_matches, match_filters

# Spark and Hive pass over a name that starts with an underscore.
MANIFEST = "_export.json"
# Without it, Excel reads UTF-8 in the system's code page and garbles every accent.
BYTE_ORDER_MARK = "\ufeff"
# Each holds a row group of the widest view, and all must fit in the memory limit.
MOST_THREADS = 4
# Joined for all matches at once, these would spill to disk.
SELF_JOINED = ("related_events",)


def export(
    out: str | Path, db: str | Path = DEFAULT_DB, file_format: str = "parquet", relations: Sequence[str] = ()
) -> list[Path]:
    """One file in the folder `out` for each of `relations`, by default all of the toolkit's public ones.

    Only files of an earlier export are replaced, and none before all are written.
    """
    if file_format not in ("parquet", "csv"):
        raise UsageError(f"Cannot export as {file_format!r}. Choose parquet or csv.")
    folder = expanded(out)
    with connect(db) as con:
        threads = min(MOST_THREADS, scalar(con, "select current_setting('threads')"))
        con.execute(f"set memory_limit = '{MEMORY_LIMIT}'; set threads = {threads}")
        files = {f"{quote(name, safe='')}.{file_format}": name for name in _chosen(con, relations)}
        manifest = _earlier_manifest(folder)
        if foreign := [file for file in files if _is_foreign(folder / file, manifest)]:
            raise UsageError(f"{folder / foreign[0]} is not as an export left it. Move it, or name another --out.")
        origin = _origin(con)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with locked(folder / MANIFEST) as manifest_path:
                draft = workspace(manifest_path)
                for file, name in track(files.items(), "Exporting"):
                    with page_cache.bypassed(draft / file):
                        row_count = _copy(con, name, draft / file, origin)
                    size = (draft / file).stat().st_size
                    manifest[file] = {"relation": name, "row_count": row_count, "bytes": size, **origin}
                (draft / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
                for file in (MANIFEST, *files):
                    (draft / file).replace(folder / file)
        except (OSError, duckdb.IOException) as error:
            raise ToolkitError(f"Could not export to {folder}: {error}\nName another folder with --out.") from error
    return [folder / file for file in files]


def _chosen(con: DuckDBPyConnection, wanted: Sequence[str]) -> list[str]:
    names = [name for name, (kind, _) in describe.relations(con).items() if kind != "macro"]
    named = [wanted] if isinstance(wanted, str) else wanted
    ours = state.recall(con, "objects", [])
    return [describe.find_relation(names, name) for name in named] or [name for name in names if name in ours]


def _origin(con: DuckDBPyConnection) -> dict:
    query = "select is_simulated, built_at, exists (from sources) from warehouse_info"
    ((is_simulated, built_at, has_events),) = con.sql(query).fetchall()
    credit = {"event_data": "StatsBomb"} if has_events and not is_simulated else {}
    return {"is_simulated": bool(is_simulated), "built_at": str(built_at), **credit}


def _earlier_manifest(folder: Path) -> dict[str, dict]:
    path = folder / MANIFEST
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, dict]) if path.exists() else {}
    except msgspec.DecodeError:
        raise UsageError(f"{path} is not the list of an earlier export. Name another folder with --out.") from None


def _is_foreign(path: Path, manifest: dict[str, dict]) -> bool:
    """Whether the file is the user's own, or an exported one that has been edited to another size."""
    return path.exists() and path.stat().st_size != manifest.get(path.name, {}).get("bytes")


def _copy(con: DuckDBPyConnection, name: str, path: Path, origin: dict) -> int:
    source = f"main.{identifier(name)}"
    if name in SELF_JOINED and (conditions := list(match_filters(loaded_matches(con)))):
        source = "(" + " union all ".join(f"from {source} where {condition}" for condition in conditions) + ")"
    if path.suffix == ".csv":
        columns, options = _spreadsheet_columns(con.sql(f"from {source}")), "format csv, header"
    else:
        columns, options = "*", f"format parquet, kv_metadata {{polya_toolkit: {literal(json.dumps(origin))}}}"
    return con.execute(f"copy (select {columns} from {source}) to {literal(str(path))} ({options})").fetchall()[0][0]


def _spreadsheet_columns(relation: duckdb.DuckDBPyRelation) -> str:
    """A select list in which text that a spreadsheet would run has an apostrophe in front."""
    starts = ", ".join(str(ord(start)) for start in FORMULA_STARTS)
    columns: list[str] = []
    for name, kind in zip(relation.columns, relation.types, strict=True):
        value = identifier(name)
        if str(kind).startswith(("VARCHAR", "ENUM")):
            text = f"cast({value} as varchar)"
            value = f"case when unicode({text}) in ({starts}) then '''' || {text} else {text} end"
        heading = f"'{name}" if name.startswith(FORMULA_STARTS) else name
        columns.append(f"{value} as {identifier(heading if columns else BYTE_ORDER_MARK + heading)}")
    return ", ".join(columns)
