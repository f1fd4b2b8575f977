"""Keeps what is worked out from the loaded matches in step with them."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from warehouse.scope import delete_matches, match_filters

# Each table holds the rows of a view, in the order that they depend on each other.
STORED_VIEWS = {"_networks.screened": "_networks.screening", "_networks.fitted": "_networks.fitting"}


def store_views(con: DuckDBPyConnection, match_ids: Collection[int]) -> None:
    con.execute("delete from _data.names; insert into _data.names from _data.chosen_names order by kind, id")
    delete_matches(con, STORED_VIEWS, match_ids)
    for table, view in STORED_VIEWS.items():
        for condition in match_filters(match_ids):
            con.execute(f"insert into {table} by name from {view} where {condition} order by match_id, team_id")
