"""The paper's numerical experiments, each for one true α and one T."""

from typing import NamedTuple

import numpy as np

from pypolar.arguments import FOOTBALL_EDGES, Floats, Seed, check_whole, substream
from pypolar.estimators import alpha_m, alpha_mle_interval
from pypolar.simulation import MAX_PASSES, run_trials, simulate_alpha_var

PASSES_IN_MEMORY = 10_000_000
DENSITY_POINTS = 256


class Performance(NamedTuple):
    """How one estimator did, over the trials in which it was finite. `coverage` is over all trials."""

    estimator: str
    mean: float | None
    sd: float | None
    rmse: float | None
    coverage: float | None
    finite_trials: int


class ErrorComparison(NamedTuple):
    """ε, the true error of α_var, against ε′, the error simulated at the estimate itself."""

    kl_divergence: float
    true_sd: float
    simulated_sd: float
    errors: Floats
    true_density: Floats
    simulated_density: Floats


def compare_estimators(
    alpha: float, pass_count: int, trials: int = 10_000, edge_count: int = FOOTBALL_EDGES, seed: Seed = 0
) -> list[Performance]:
    """α_var, α_m and alpha_mle on the same simulated sequences. Yamamoto, Fig. 2."""
    check_whole("pass_count", pass_count, 2, MAX_PASSES)
    check_whole("trials", trials, 2)
    size = max(1, PASSES_IN_MEMORY // pass_count)
    parts = []
    for first in range(0, trials, size):
        stream = substream(seed, first)
        drawn = run_trials(alpha, pass_count, min(size, trials - first), edge_count, stream, keep="multiplicities")
        sequences = drawn.multiplicities
        parts.append([drawn.alpha_var, alpha_m(sequences, edge_count), *alpha_mle_interval(sequences, edge_count)])
    by_variance, by_distinct_edges, by_likelihood, low, high = np.concatenate(parts, axis=1)
    return [
        _performance("alpha_var", by_variance, alpha, None),
        _performance("alpha_m", by_distinct_edges, alpha, None),
        _performance("alpha_mle", by_likelihood, alpha, float(np.mean((low <= alpha) & (alpha <= high)))),
    ]


def compare_errors(
    alpha: float, pass_count: int, trials: int = 100_000, edge_count: int = FOOTBALL_EDGES, seed: Seed = 0
) -> ErrorComparison:
    """The densities of ε and ε′ and the Kullback-Leibler divergence between them. Yamamoto, Fig. S-4."""
    estimates = _varied(simulate_alpha_var(alpha, pass_count, trials, edge_count, substream(seed, 1)))
    again = simulate_alpha_var(estimates, pass_count, len(estimates), edge_count, substream(seed, 2))
    true, simulated = estimates - alpha, _varied(again - estimates)
    # Short sequences have rare, huge errors, which would leave the grid too coarse for the rest.
    low, high = np.quantile(np.concatenate([true, simulated]), [0.0005, 0.9995])
    grid, spacing = np.linspace(low - (high - low) / 10, high + (high - low) / 10, DENSITY_POINTS, retstep=True)
    p, q = _smoothed_shares(true, grid), _smoothed_shares(simulated, grid)
    divergence = float(np.sum(p * np.log(p / q)))
    spreads = float(true.std(ddof=1)), float(simulated.std(ddof=1))
    return ErrorComparison(divergence, *spreads, grid, p / spacing, q / spacing)


def _performance(estimator: str, estimates: Floats, alpha: float, coverage: float | None) -> Performance:
    finite = estimates[np.isfinite(estimates)]
    if len(finite) < 2:
        return Performance(estimator, None, None, None, coverage, len(finite))
    rmse = float(np.sqrt(np.mean((finite - alpha) ** 2)))
    return Performance(estimator, float(finite.mean()), float(finite.std(ddof=1)), rmse, coverage, len(finite))


def _varied(values: Floats) -> Floats:
    finite = values[np.isfinite(values)]
    if len(finite) < 2 or np.ptp(np.quantile(finite, [0.001, 0.999])) == 0:
        raise ValueError("the estimates do not vary enough to have a density: use more passes or more trials")
    return finite


def _smoothed_shares(sample: Floats, grid: Floats) -> Floats:
    """A Gaussian kernel density estimate with Scott's bandwidth, as each grid point's share of the sample."""
    spacing = grid[1] - grid[0]
    counts, _ = np.histogram(sample, len(grid), (grid[0] - spacing / 2, grid[-1] + spacing / 2))
    bandwidth = np.clip(sample, grid[0], grid[-1]).std() * len(sample) ** -0.2
    bumps = np.exp(-0.5 * ((grid[:, None] - grid) / bandwidth) ** 2)
    # One more observation, spread over the grid, keeps a stretch that no draw reached from having no density.
    smoothed = bumps @ (counts / bumps.sum(axis=0)) + 1 / len(grid)
    return smoothed / smoothed.sum()
