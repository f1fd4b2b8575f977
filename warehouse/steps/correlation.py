"""What α goes with, season by season: Spearman's ρ, its bootstrap interval and its SIMEX correction."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from loaders.errors import UsageError
from loaders.progress import track
from warehouse import state
from warehouse.connection import DEFAULT_DB, scalar
from warehouse.inserts import store
from warehouse.steps import estimates
from warehouse.steps.seasons import MAX_SEED, Season, forget_seasons, networks_in, seasons_without

if TYPE_CHECKING:
    from polars import DataFrame

    from pypolar.arguments import Floats
    from pypolar.correlation import Simex

RESULTS, CURVES = "_correlation.results", "_correlation.curves"
ESTIMATORS = ("alpha_var", "alpha_mle")
MEASURES = ("pass_accuracy", "mean_difficulty", "balanced_difficulty")
# With fewer, the interval is about as wide as the whole range of ρ.
LEAST_NETWORKS = 20


def correlate(db: str | Path = DEFAULT_DB, seed: int = 0) -> str | None:
    """Work out `correlations` and `simex_curves` afresh. Later builds keep to this seed. May return a note."""
    from warehouse.edit import editing

    if not 0 <= seed <= MAX_SEED:
        raise UsageError(f"--seed must be from 0 to {MAX_SEED:,}, not {seed}.")
    with editing(db) as con:
        state.remember(con, "correlation_seed", seed)
        con.execute(f"delete from {RESULTS}; delete from {CURVES}")
        estimates.run(con)
        return run(con)


def results(con: DuckDBPyConnection) -> DuckDBPyRelation:
    """What `toolkit correlate` prints."""
    return con.sql("""
        select * exclude (draws, resamples, seed) from correlations
        order by competition_name, season_name, estimator desc, measure desc
    """)


def forget(con: DuckDBPyConnection, match_ids: Collection[int]) -> None:
    forget_seasons(con, [RESULTS, CURVES], match_ids)


def run(con: DuckDBPyConnection) -> str | None:
    seed = state.recall(con, "correlation_seed", 0)
    for season in track(seasons_without(con, RESULTS, LEAST_NETWORKS), "Correlating"):
        _store_season(con, season, networks_in(con, season), seed)
    small = scalar(con, f"select count(*) from league_alpha where network_count < {LEAST_NETWORKS}")
    return f"Seasons with too few networks to correlate (under {LEAST_NETWORKS}): {small}." if small else None


def correlate_networks(networks: "DataFrame", draws: int, seed: int) -> Iterator[tuple[str, str, int, "Simex"]]:
    """For rows of `match_alpha`: each estimator and measure, how many networks have both, and their correlation."""
    from pypolar.correlation import normal_errors, simex_each

    measure_errors = {}
    if networks["difficulty_se"].count():
        measure_errors["mean_difficulty"] = normal_errors(networks["difficulty_se"].fill_null(0), draws, (seed, 1))
    # Measures that are known for the same networks share one ranking of α, which is most of the work.
    groups: dict[tuple[int, ...], list[str]] = {}
    for measure in MEASURES:
        if networks[measure].count() >= LEAST_NETWORKS:
            groups.setdefault(tuple(networks[measure].is_not_null().arg_true()), []).append(measure)
    for estimator in ESTIMATORS:
        errors = _urn_errors(networks, estimator, draws, seed)
        for known, measures in groups.items():
            rows = list(known)
            measured = [
                (networks[measure][rows], measure_errors[measure][rows] if measure in measure_errors else None)
                for measure in measures
            ]
            results = simex_each(networks[estimator][rows], errors[rows], measured, seed=seed)
            for measure, result in zip(measures, results, strict=True):
                yield estimator, measure, len(rows), result


def _urn_errors(networks: "DataFrame", estimator: str, draws: int, seed: int) -> "Floats":
    """Errors drawn at each network's own α and T, from a stream named by its own ids."""
    import numpy as np

    from pypolar import estimation_errors
    from pypolar.parallel import thread_map

    def draw(network: tuple) -> "Floats":
        match_id, team_id, pass_count, alpha = network
        return estimation_errors(alpha, pass_count, draws, seed=(match_id, team_id, 3, seed), estimator=estimator)

    return np.array(thread_map(draw, networks.select("match_id", "team_id", "pass_count", estimator).rows()))


def _store_season(con: DuckDBPyConnection, season: Season, networks: "DataFrame", seed: int) -> None:
    import numpy as np

    from pypolar.correlation import RESAMPLES, ZETAS, enough_draws

    draws = enough_draws(len(networks))
    zetas = np.arange(-1, 2.25, 0.25)
    for estimator, measure, network_count, result in correlate_networks(networks, draws, seed):
        names = {**season.ids, "estimator": estimator, "measure": measure}
        columns = ("rho", "rho_low", "rho_high", "simex_rho", "simex_low", "simex_high")
        values = dict(zip(columns, (*result.observed, *result.corrected), strict=True))
        store(con, RESULTS, **names, **values, network_count=network_count, draws=draws, resamples=RESAMPLES, seed=seed)
        simulated = np.full(len(zetas), np.nan)
        simulated[np.isin(zetas, ZETAS)] = result.curve
        fitted = np.polynomial.polynomial.polyval(zetas, result.quadratic)
        store(con, CURVES, **names, zeta=zetas, rho=simulated, fitted_rho=fitted)
