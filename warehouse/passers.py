"""The players who complete most beyond expectation (Anzer and Bauer, Table 6)."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from loaders.errors import UsageError
from warehouse.output import Rows
from warehouse.report.selection import select

NAMES = ("player_name", "team_name", "competition_name", "season_name")
COLUMNS = (*NAMES, "attempts", "completed", "expected", "over_performance", "over_performance_se", "risk", "player_id")


def passers(
    con: DuckDBPyConnection, seasons: Sequence[str] = (), team: str | None = None, min_passes: int = 200, top: int = 20
) -> Rows:
    chosen = select(con, seasons, team)
    players = chosen.rows(
        "player_passing",
        order="over_performance desc, season, team_id, player_id",
        where=f"team_id = {chosen.team.id}" if chosen.team else "true",
    )
    if players.is_empty():
        raise UsageError("These passes are not scored yet. Run `toolkit xpass`.")
    regulars = players.filter(players["attempts"] >= min_passes)
    if regulars.is_empty():
        raise UsageError(f"No player has {min_passes:,} passes in a season. Lower --min-passes.")
    return Rows(COLUMNS, regulars.head(top).select(COLUMNS).rows())
