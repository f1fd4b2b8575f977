"""SIMEX on simulated leagues with a known correlation: its time, what it recovers, and how much the seed matters.

Usage: python benchmarks/correlation.py
"""

import time

import numpy as np
import polars as pl
from scipy import stats

import pypolar
from pypolar.correlation import enough_draws
from warehouse.steps.correlation import correlate_networks

LEAGUES, SEEDS = 30, 20
# Observed α then has mean 0.7 and a spread that runs over the range of the paper's Table S-II.
LOG_SPREADS = (0.2, 0.3, 0.4, 0.55)


def simulate_league(count: int, log_spread: float, seed: int) -> pl.DataFrame:
    """Rows like those of `match_alpha`, with each network's true α beside them."""
    rng = np.random.default_rng(seed)
    style, *noise = rng.standard_normal((3, count))
    true_alpha = 0.7 * np.exp(log_spread * style - log_spread**2 / 2)
    lengths = rng.gamma(8, 170 / 8, count).astype(int).clip(30)
    sequences = [pypolar.simulate_multiplicities(true_alpha[i], lengths[i], 1, seed=(seed, i))[0] for i in range(count)]
    difficulty = 0.15 - 0.03 * (0.6 * style + 0.8 * noise[1])
    return pl.DataFrame(
        {
            "match_id": np.arange(count) // 2,
            "team_id": np.arange(count) % 2,
            "pass_count": lengths,
            "true_alpha": true_alpha,
            "alpha_var": [pypolar.alpha_var(sequence) for sequence in sequences],
            "alpha_mle": pypolar.alpha_mle(np.concatenate(sequences), lengths=lengths),
            "pass_accuracy": 0.77 + 0.05 * (0.5 * style + 0.866 * noise[0]),
            "mean_difficulty": difficulty,
            "balanced_difficulty": 2 * difficulty,
            "difficulty_se": 0.006 * difficulty,
        }
    )


def corrected(league: pl.DataFrame, estimator: str, seed: int) -> tuple[float, float]:
    """ρ with accuracy before and after SIMEX, with the default number of draws and no intervals."""
    errors = [
        pypolar.estimation_errors(alpha, length, enough_draws(len(league)), seed=(seed, i, 1), estimator=estimator)
        for i, (alpha, length) in enumerate(league[estimator, "pass_count"].rows())
    ]
    found = pypolar.simex(league[estimator], league["pass_accuracy"], errors, resamples=1)
    return found.observed.rho, found.corrected.rho


def time_a_season() -> None:
    league = simulate_league(680, 0.4, 0)
    started = time.perf_counter()
    results = list(correlate_networks(league, enough_draws(len(league)), 0))
    print(
        f"680 networks, {len(results)} correlations with intervals: {time.perf_counter() - started:.1f} s (target 5 s)"
    )


def measure_recovery(log_spread: float) -> None:
    leagues = [simulate_league(680, log_spread, seed) for seed in range(LEAGUES)]
    true = np.mean([stats.spearmanr(league["true_alpha"], league["pass_accuracy"]).statistic for league in leagues])
    for estimator in ("alpha_var", "alpha_mle"):
        before, after = np.mean([corrected(league, estimator, seed) for seed, league in enumerate(leagues)], axis=0)
        print(
            f"{estimator} with sd {pl.concat(leagues)[estimator].std():.2f}: true ρ {true:.3f}, observed {before:.3f}, "
            f"SIMEX {after:.3f}; {(after - before) / (true - before):.0%} of the attenuation removed (target 50%)"
        )


def measure_seed_noise(count: int) -> None:
    league = simulate_league(count, 0.4, 0)
    spread = np.std([corrected(league, "alpha_var", seed)[1] for seed in range(SEEDS)], ddof=1)
    print(f"{count} networks: SIMEX's sd between {SEEDS} seeds is {spread:.4f} (target 0.004)")


if __name__ == "__main__":
    time_a_season()
    for count in (30, 190, 680):
        measure_seed_noise(count)
    for log_spread in LOG_SPREADS:
        measure_recovery(log_spread)
