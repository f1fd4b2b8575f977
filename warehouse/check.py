"""Checks a whole warehouse again."""

from pathlib import Path

from warehouse import edit, quality
from warehouse.connection import DEFAULT_DB, connect
from warehouse.lock import locked
from warehouse.scope import loaded_matches


def check_warehouse(db: str | Path = DEFAULT_DB) -> list[quality.Result]:
    """Run every check on every row, and store the results in `quality_results`, failures included."""
    connect(db).close()
    quality.prepare()
    with locked(db) as path, edit.prepared_draft(path) as con:
        with_events = con.sql("select distinct match_id from _data.events union select match_id from _meta.findings")
        quality.forget(con, {*loaded_matches(con), *(match_id for (match_id,) in with_events.fetchall())})
        return quality.run_checks(con)
