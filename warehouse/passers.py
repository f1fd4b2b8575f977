"""The players who complete most beyond expectation (Anzer and Bauer, Table 6)."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from loaders.errors import UsageError
from warehouse.output import Rows
from warehouse.report.selection import select
from warehouse.report.wording import NOT_SCORED

# More than any warehouse holds, and few enough for the engine's integers.
PLENTY = 10**18


def passers(
    con: DuckDBPyConnection, seasons: Sequence[str] = (), team: str | None = None, min_passes: int = 200, top: int = 20
) -> Rows:
    chosen = select(con, seasons, team)
    players = chosen.query("season_passers", min_passes=min(min_passes, PLENTY), top=min(top, PLENTY))
    if players.is_empty() and top > 0:
        if chosen.query("season_passers", min_passes=0, top=1).is_empty():
            raise UsageError(f"These passes are not scored yet. {NOT_SCORED}")
        raise UsageError(f"No player has {min_passes:,} passes in a season. Lower --min-passes.")
    return Rows(tuple(players.columns), players.rows())
