"""Writes a plan's StatsBomb files into a draft."""

from collections import defaultdict
from collections.abc import Iterable

import pyarrow as pa
from duckdb import DuckDBPyConnection

from loaders.progress import track
from loaders.statsbomb.fixtures import fixture_row, manager_rows, season_row
from loaders.statsbomb.matches import BATCH_MATCHES, Batch, MatchFile
from loaders.statsbomb.survey import Problem, Survey
from warehouse import quality, steps
from warehouse.inserts import append, insert
from warehouse.plan import Plan
from warehouse.scope import delete_matches

PART_TABLES = {
    "events": ("events", "related_events", "tactics", "shot_freeze_frames", "event_names"),
    "lineups": ("lineups", "lineup_positions", "lineup_cards"),
    "three-sixty": ("frames_360", "frame_players_360"),
}
# One thread that writes whole row groups compresses each row once. Otherwise DuckDB repacks them, at twice the cost.
ROW_GROUP = 122_880


def load(con: DuckDBPyConnection, survey: Survey, plan: Plan, batches: Iterable[Batch]) -> set[int]:
    """Returns the loaded matches that are new or changed. Files that cannot be used go to `survey.problems`."""
    read: dict[MatchFile, str] = {}
    lots: defaultdict[str, list[pa.Table]] = defaultdict(list)
    con.execute("set threads = 1")
    batch_count = -(-len(plan.to_read) // BATCH_MATCHES)
    for batch in track(batches, "Loading matches", batch_count):
        for file, cause in batch.failures.items():
            survey.report(file.match_id, file.part, cause, is_error=True)
            survey.source.discard(file.path)
        read |= batch.digests
        replaced = [file for file, digest in batch.digests.items() if digest != file.loaded_digest]
        for part, names in PART_TABLES.items():
            old = {file.match_id for file in replaced if file.part == part} & plan.loaded
            delete_matches(con, [f"_data.{name}" for name in names], old)
        for name, table in batch.tables.items():
            lots[name].append(table)
            if whole := sum(map(len, lots[name])) // ROW_GROUP * ROW_GROUP:
                lot = _joined(lots[name])
                insert(con, f"_data.{name}", lot.slice(0, whole))
                lots[name] = [lot.slice(whole)]
    quality.prepare()
    for name, tables in lots.items():
        insert(con, f"_data.{name}", _joined(tables))
    con.execute("reset threads")

    # A match that is skipped keeps its earlier version whole, listing included.
    failed = {problem.match_id for problem in survey.problems if problem.is_error and "three-sixty" not in problem.path}
    relisted = plan.relisted.keys() - (failed & plan.loaded)
    changed = {
        file.match_id for file, digest in read.items() if digest != file.loaded_digest and file.part != "three-sixty"
    }
    changed |= relisted & plan.loaded
    # Before and after, since a listing may move a match from one season to another.
    steps.forget(con, changed & plan.loaded)
    _record_files(con, survey, read)
    _record_listings(con, survey, {match_id: plan.relisted[match_id] for match_id in sorted(relisted)})
    _record_problems(con, survey, plan)
    return changed


def _record_files(con: DuckDBPyConnection, survey: Survey, read: dict[MatchFile, str]) -> None:
    for part in PART_TABLES:
        match_ids = [file.match_id for file in read if file.part == part]
        con.execute("delete from _data.files where part = ? and match_id in (select unnest(?))", [part, match_ids])
    location = survey.source.location
    rows = (
        {"match_id": file.match_id, "part": file.part, "source": location, "stamp": file.stamp, "digest": digest}
        for file, digest in read.items()
    )
    append(con, "_data.files", rows)


def _record_listings(con: DuckDBPyConnection, survey: Survey, digests: dict[int, str]) -> None:
    listed = [survey.fixtures[match_id] for match_id in digests]
    delete_matches(con, ["_data.fixtures", "_data.managers"], digests)
    rows = (fixture_row(season, fixture) | {"digest": digests[fixture.match_id]} for season, fixture in listed)
    append(con, "_data.fixtures", rows)
    append(con, "_data.managers", (row for _, fixture in listed for row in manager_rows(fixture)))
    seasons = list(dict.fromkeys(season for season, _ in listed))
    for season in seasons:
        key = [season.competition_id, season.season_id]
        con.execute("delete from _data.seasons where competition_id = ? and season_id = ?", key)
    append(con, "_data.seasons", map(season_row, seasons))


def _record_problems(con: DuckDBPyConnection, survey: Survey, plan: Plan) -> None:
    rows = [*plan.other_problems, *((*problem, survey.source.location) for problem in survey.problems)]
    con.execute("delete from load_problems")
    columns = (*Problem._fields, "source")
    append(con, "load_problems", (dict(zip(columns, row, strict=True)) for row in dict.fromkeys(rows)))


def _joined(pieces: list[pa.Table]) -> pa.Table:
    return pa.concat_tables(pieces, promote_options="default")
