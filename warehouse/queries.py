"""The rows that the read-only commands print."""

import enum
import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from loaders.errors import UsageError
from warehouse.output import Rows

if TYPE_CHECKING:
    from loaders.statsbomb.schema import Season


class Level(enum.StrEnum):
    TEAM = "team"
    MATCH = "match"
    LEAGUE = "league"


def run_query(con: DuckDBPyConnection, query: str) -> Rows:
    """The rows of the query's last statement. They stream, where a relation would hold them all in memory."""
    try:
        started = con.execute(query)
    except duckdb.Error as error:
        raise UsageError(str(error)) from error
    if started is None:
        raise UsageError('The query is empty. Try: toolkit sql "select * from team_alpha"')
    columns = [name for name, *_ in started.description]
    return Rows(columns, itertools.chain.from_iterable(iter(lambda: con.fetchmany(2048), [])))


def interruptibly(con: DuckDBPyConnection, work: Callable[[], None]) -> None:
    """DuckDB can miss Ctrl-C for as long as a query runs, so this thread only waits for it."""
    with ThreadPoolExecutor(1) as pool:
        try:
            pool.submit(work).result()
        except KeyboardInterrupt:
            con.interrupt()
            raise


def alpha(con: DuckDBPyConnection, by: Level, seasons: Sequence[str] = (), team: str | None = None) -> DuckDBPyRelation:
    from warehouse.schema import run

    season_ids = team_id = None
    if seasons or team is not None:
        from warehouse.report.selection import select

        chosen = select(con, seasons, team)
        season_ids, team_id = [season.id for season in chosen.seasons], chosen.team and chosen.team.id
    return run(con, f"commands/alpha_by_{by}", seasons=season_ids, team_id=team_id)


def xpass_scores(con: DuckDBPyConnection) -> DuckDBPyRelation:
    """The scores on the test seasons or, without any, on all matches."""
    return con.sql("""
        select * exclude (competition_id, competition_name, season_id, season_name) from xpass_scores
        where scope = (select max(scope) from xpass_scores where scope in ('all', 'test'))
        order by subset, model_name
    """)


def loaded_seasons(con: DuckDBPyConnection, names: Sequence[str]) -> list["Season"]:
    """The warehouse's season for each `COMPETITION/SEASON`, by id or by name."""
    from loaders.statsbomb.schema import Season
    from loaders.statsbomb.seasons import choose_seasons

    held = con.sql("select competition_id, season_id, competition_name, season_name from competitions order by all")
    return choose_seasons([Season(*row) for row in held.fetchall()], [names] if isinstance(names, str) else names)


def demo_alpha(con: DuckDBPyConnection) -> Rows:
    """α by team, beside the value that the team was simulated with."""
    from loaders.statsbomb.simulated import TEAM_ALPHAS

    teams = con.sql("select team_id, team_name, network_count, mean_alpha from team_alpha order by mean_alpha desc")
    rows = [(*row, TEAM_ALPHAS.get(team_id)) for team_id, *row in teams.fetchall()]
    return Rows([*teams.columns[1:], "true_alpha"], rows)


def seasons(source: str | Path | None, api: bool) -> Rows:
    """What a source lists. `season` is what to give to --season."""
    from loaders.statsbomb.seasons import PAPER_SEASONS
    from loaders.statsbomb.sources import open_source
    from loaders.statsbomb.survey import list_seasons

    listed = list_seasons(open_source(source, api)) or []
    columns = "season competition_id season_id competition_name season_name country_name gender has_360 is_in_paper"
    rows = [
        (
            f"{season.competition_id}/{season.season_id}",
            season.competition_id,
            season.season_id,
            season.competition_name,
            season.season_name,
            season.country_name,
            season.competition_gender,
            season.match_available_360 is not None,
            (season.competition_id, season.season_id) in PAPER_SEASONS,
        )
        for season in sorted(listed, key=lambda season: (season.competition_name or "", season.season_name or ""))
    ]
    return Rows(columns.split(), rows)
