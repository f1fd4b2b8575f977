"""Gives every judged pass its two chances of completion. The work is in `warehouse.xpass`."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from warehouse.connection import scalar
from warehouse.scope import delete_matches, match_filter
from warehouse.steps.seasons import forget_seasons

MATCH_TABLES = ("_xpass.matches", "_xpass.passes", "_xpass.refits", "_xpass.network_difficulty")
OTHER_TABLES = ("_xpass.models", "_xpass.training_matches", "_xpass.gains", "_xpass.passers", "_xpass.deciles")


def forget(con: DuckDBPyConnection, match_ids: Collection[int]) -> None:
    if scalar(con, f"select count(*) from _xpass.training_matches where {match_filter(match_ids)}"):
        forget_everything(con)
    else:
        delete_matches(con, MATCH_TABLES, match_ids)
        forget_seasons(con, ["_xpass.passers"], match_ids)
        con.execute("delete from _xpass.deciles")


def forget_everything(con: DuckDBPyConnection) -> None:
    """Remove the models, and so every score and all that is built on the scores."""
    from warehouse import steps

    scored = [match_id for (match_id,) in con.sql("select match_id from _xpass.matches").fetchall()]
    steps.forget(con, scored, after="xpass")
    for table in (*MATCH_TABLES, *OTHER_TABLES):
        con.execute(f"delete from {table}")


def run(con: DuckDBPyConnection) -> str | None:
    from warehouse.xpass.update import bring_up_to_date

    return bring_up_to_date(con)
