"""The estimates of α that need more than SQL: for each network, each team and each season."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from loaders.progress import track
from warehouse.connection import DEFAULT_DB
from warehouse.inserts import store
from warehouse.scope import delete_matches, match_filters
from warehouse.steps.seasons import Season, forget_seasons, networks_in, seasons_without

if TYPE_CHECKING:
    from polars import DataFrame

NETWORKS, TEAMS, LEAGUES = "_estimates.networks", "_estimates.teams", "_estimates.leagues"
# Gives a standard error to within about 2%.
ERROR_TRIALS = 2000
SHUFFLES = 999


def estimate(db: str | Path = DEFAULT_DB) -> None:
    """Add the intervals, shrunk estimates and tests that a warehouse lacks, as after a build without models."""
    from warehouse.edit import editing

    with editing(db) as con:
        run(con)


def forget(con: DuckDBPyConnection, match_ids: Collection[int]) -> None:
    forget_seasons(con, [TEAMS, LEAGUES], match_ids)
    delete_matches(con, [NETWORKS], match_ids)


def run(con: DuckDBPyConnection) -> None:
    for season in track(seasons_without(con, LEAGUES), "Estimating α"):
        _estimate_season(con, season)


def _estimate_season(con: DuckDBPyConnection, season: Season) -> None:
    import numpy as np

    from pypolar import compare_teams, estimation_errors, order_p_value, shuffled_alpha_var
    from pypolar.arguments import FOOTBALL_EDGES
    from pypolar.estimators import searched_estimates
    from pypolar.parallel import thread_map

    networks = networks_in(con, season).select("match_id", "team_id", "pass_count", "alpha_var")
    match_ids = set(networks["match_id"])
    # The pooled order test needs every network's shuffles, so a season is always done whole.
    forget(con, match_ids)
    passes = _passes(con, match_ids)
    edges = np.split(passes["edge"].to_numpy(), networks["pass_count"].cum_sum().to_numpy()[:-1])

    def simulate(index: int) -> tuple[float, np.ndarray]:
        # Seeded by its own ids, a network gets the same result whatever else is loaded.
        match_id, team_id, pass_count, alpha = networks.row(index)
        errors = estimation_errors(alpha, pass_count, ERROR_TRIALS, seed=(match_id, team_id, 1))
        return errors.std(ddof=1), shuffled_alpha_var(edges[index], SHUFFLES, seed=(match_id, team_id, 2))

    standard_errors, orders = map(np.array, zip(*thread_map(simulate, range(len(networks))), strict=True))
    store(
        con,
        NETWORKS,
        match_id=networks["match_id"],
        team_id=networks["team_id"],
        alpha_var_se=standard_errors,
        shuffled_alpha=orders[:, 1:].mean(axis=1),
        order_p_value=order_p_value(orders),
        **searched_estimates(passes["multiplicity"], FOOTBALL_EDGES, networks["pass_count"]),
    )
    teams = compare_teams(networks["alpha_var"], networks["team_id"])
    store(
        con,
        TEAMS,
        **season.ids,
        team_id=teams.teams,
        alpha_low=teams.low,
        alpha_high=teams.high,
        shrunk_alpha=teams.shrunk,
        shrunk_low=teams.shrunk_low,
        shrunk_high=teams.shrunk_high,
    )
    pooled = order_p_value(orders.mean(axis=0))
    store(
        con, LEAGUES, **season.ids, teams_statistic=teams.statistic, teams_p_value=teams.p_value, order_p_value=pooled
    )


def _passes(con: DuckDBPyConnection, match_ids: Collection[int]) -> "DataFrame":
    """The matches' networks end to end, with a number for each pass's edge."""
    import polars as pl

    return pl.concat(
        con.sql(f"""
            select multiplicity, cast(player_id as bigint) * 4294967296 + recipient_id as edge
            from edge_multiplicities where {condition} order by match_id, team_id, tau
        """).pl()
        for condition in match_filters(match_ids)
    )
