"""Spearman, the bootstrap and SIMEX against SciPy, plain loops and simulated truth."""

import numpy as np
import pytest
from scipy import stats

import pypolar
from pypolar.correlation import ZETAS, enough_draws, normal_errors


def simulated_league(seed, count=300):
    rng = np.random.default_rng(seed)
    style = rng.standard_normal(count)
    true_alpha, accuracy = 0.65 * np.exp(0.45 * style), 0.6 * style + 0.8 * rng.standard_normal(count)
    return true_alpha, pypolar.simulate_alpha_var(true_alpha, 170, count, seed=seed), accuracy


def urn_errors(alphas, draws, seed):
    return [pypolar.estimation_errors(alpha, 170, draws, seed=(seed, index)) for index, alpha in enumerate(alphas)]


@pytest.mark.parametrize("levels", [3, 10, 10**6])
def test_rho_is_scipys_with_and_without_ties(levels):
    x, noise = np.random.default_rng(levels).integers(levels, size=(2, 80))
    assert pypolar.spearman(x, x + noise, 10).rho == pytest.approx(stats.spearmanr(x, x + noise).statistic, abs=1e-12)


def test_the_interval_is_a_percentile_bootstrap():
    rng = np.random.default_rng(0)
    x = rng.integers(12, size=60)
    y = x + rng.normal(0, 5, 60)
    picks = rng.integers(60, size=(8000, 60))
    rhos = stats.pearsonr(stats.rankdata(x[picks], axis=1), stats.rankdata(y[picks], axis=1), axis=1).statistic
    assert pypolar.spearman(x, y, 8000)[1:] == pytest.approx(np.quantile(rhos, [0.025, 0.975]), abs=0.015)


def test_a_resamples_ranks_are_those_of_its_values_repeated():
    rng = np.random.default_rng(5)
    x, y = rng.integers(4, size=(2, 12))
    (picks,) = np.random.default_rng([9]).multinomial(12, np.full(12, 1 / 12), 1)
    expected = stats.spearmanr(x.repeat(picks), y.repeat(picks)).statistic
    assert pypolar.spearman(x, y, resamples=1, seed=9)[1:] == pytest.approx((expected, expected))


def test_the_curve_is_the_mean_rho_over_draws_and_is_extrapolated_by_a_quadratic():
    rng = np.random.default_rng(1)
    x, x_errors, y_errors = rng.standard_normal(40), rng.standard_normal((40, 5)), rng.standard_normal((40, 3))
    y = x + rng.standard_normal(40)
    curve = [
        np.mean([stats.spearmanr(x + scale * dx, y + scale * dy).statistic for dx in x_errors.T for dy in y_errors.T])
        for scale in np.sqrt(ZETAS)
    ]
    found = pypolar.simex(x, y, x_errors, y_errors, resamples=10)
    assert found.curve == pytest.approx(curve, abs=1e-12)
    assert found.corrected.rho == pytest.approx(np.polyval(np.polyfit(ZETAS, curve, 2), -1))


def test_no_error_means_no_correction():
    x, y = np.random.default_rng(2).standard_normal((2, 50))
    found = pypolar.simex(x, y, np.zeros((50, 4)), normal_errors(np.zeros(50), 4), resamples=100)
    assert found.corrected == pytest.approx(found.observed)


def test_simex_removes_over_half_of_the_attenuation():
    results = []
    for seed in range(8):
        true_alpha, alpha, accuracy = simulated_league(seed)
        found = pypolar.simex(alpha, accuracy, urn_errors(alpha, 100, seed), resamples=1)
        results.append([stats.spearmanr(true_alpha, accuracy).statistic, found.observed.rho, found.corrected.rho])
    true, observed, corrected = np.mean(results, axis=0)
    assert 0.5 < (corrected - observed) / (true - observed) < 1.1


def test_seeds_hardly_matter():
    _, alpha, accuracy = simulated_league(0, 150)
    draws = enough_draws(len(alpha))
    rhos = [
        pypolar.simex(alpha, accuracy, urn_errors(alpha, draws, seed), resamples=1).corrected.rho for seed in range(6)
    ]
    assert 0 < np.std(rhos, ddof=1) < 0.004


def test_a_constant_has_no_correlation():
    assert np.isnan(pypolar.spearman([1, 2, 3, 4], [5, 5, 5, 5], 20)).all()


@pytest.mark.parametrize(
    ("x", "y", "errors"),
    [([1, 2], [1, 2], None), ([1, 2, 3], [1, 2], None), ([1, 2, np.nan], [1, 2, 3], None), ([1, 2, 3], [1, 2, 3], [1])],
)
def test_unusable_input_is_refused(x, y, errors):
    with pytest.raises(ValueError, match="finite"):
        pypolar.simex(x, y, errors)
