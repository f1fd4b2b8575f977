"""What the steps that work a season at a time share. Bare event files, whose ids are NULL, are one season."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from duckdb import DuckDBPyConnection

from warehouse.scope import match_filter

if TYPE_CHECKING:
    from polars import DataFrame

# Unlike the pair of ids, this equals itself when they are NULL.
KEY = "concat(competition_id, '/', season_id)"
# A seed is stored beside its results, as a BIGINT.
MAX_SEED = 10**18


class Season(NamedTuple):
    key: str
    ids: dict[str, int | None]


def seasons_without(con: DuckDBPyConnection, results: str, least_networks: int = 1) -> list[Season]:
    """The seasons with enough networks that have no row in the table `results`."""
    rows = con.sql(f"""
        select competition_id, season_id, {KEY} from league_alpha
        where network_count >= {least_networks} and {KEY} not in (select {KEY} from {results})
        order by all
    """)
    return [
        Season(key, {"competition_id": competition, "season_id": season})
        for competition, season, key in rows.fetchall()
    ]


def forget_seasons(con: DuckDBPyConnection, tables: Iterable[str], match_ids: Collection[int]) -> None:
    """Delete the rows of the seasons that these matches are in."""
    seasons = f"select {KEY} from team_matches where {match_filter(match_ids)}"
    for table in tables:
        con.execute(f"delete from {table} where {KEY} in ({seasons})")


def networks_in(con: DuckDBPyConnection, season: Season) -> "DataFrame":
    """The season's rows of `match_alpha`, in an order that does not depend on how they were loaded."""
    return con.sql(f"from match_alpha where {KEY} = '{season.key}' order by match_id, team_id").pl()
