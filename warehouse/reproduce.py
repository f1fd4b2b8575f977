"""Yamamoto's published figures beside a warehouse's own."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from loaders.statsbomb.seasons import PAPER_SEASONS
from warehouse.connection import scalar


def reproduce(con: DuckDBPyConnection) -> DuckDBPyRelation:
    """Tables 2 and S-II, figure by figure, for those of the paper's six seasons that are loaded."""
    return con.sql("""
        select * exclude (competition_id, season_id, position, our_low, our_high) from paper_comparison
        order by competition_name, season_name, position
    """)


def notes(con: DuckDBPyConnection) -> list[str]:
    """Why the comparison is incomplete, if it is, and what to do about it."""
    found = []
    loaded = con.sql("""
        select competition_id, season_id, competition_name, match_count from league_alpha
        semi join paper_comparison using (competition_id, season_id) order by competition_name
    """).fetchall()
    if len(loaded) < len(PAPER_SEASONS):
        found.append(
            f"{len(loaded)} of the paper's {len(PAPER_SEASONS)} seasons loaded. "
            "`toolkit build-warehouse --paper` loads them all."
        )
    for competition_id, season_id, name, match_count in loaded:
        if match_count != (published := PAPER_SEASONS[competition_id, season_id]):
            found.append(f"{name} has {match_count} matches here, and {published} in the paper.")
    if scalar(con, "select count(*) from paper_comparison where our_value is null"):
        found.append("Figures left empty need the models, and enough matches: build again without --no-models.")
    return found
