"""Each estimator against a search over its own definition, and against simulated truth."""

import math

import numpy as np
import pytest
from scipy import optimize, stats

import pypolar

CASES = [(0.0, 200, 90), (0.7, 50, 90), (0.7, 400, 90), (5, 120, 90), (-0.1, 300, 90), (1, 30, 6), (300, 500, 9900)]


def minimise(loss, low):
    grid = low + np.geomspace(1e-9, 1e5, 40)
    best = int(np.argmin([loss(alpha) for alpha in grid]))
    return optimize.minimize_scalar(loss, bounds=grid[[max(best - 1, 0), best + 1]], options={"xatol": 1e-10}).x


def counts_so_far(edges, edge_count):
    return np.cumsum(edges[:, None] == np.arange(edge_count), axis=0)


def log_likelihood(alpha, edges, edge_count):
    counts, total = [0] * edge_count, 0.0
    for t, edge in enumerate(edges):
        total += math.log((1 + alpha * counts[edge]) / (edge_count + alpha * t))
        counts[edge] += 1
    return total


def test_multiplicities_count_each_label():
    assert pypolar.multiplicities(list("abaacb")).tolist() == [1, 1, 2, 3, 1, 2]
    assert pypolar.multiplicities([[7, 7, 7], [1, 2, 1]]).tolist() == [[1, 2, 3], [1, 1, 2]]


@pytest.mark.parametrize(("alpha", "pass_count", "edge_count"), CASES)
def test_least_squares_estimates_minimise_their_errors(alpha, pass_count, edge_count):
    edges = pypolar.simulate_edges(alpha, pass_count, 1, edge_count, seed=1)[0]
    counts, tau = counts_so_far(edges, edge_count), np.arange(1, pass_count + 1)
    variance, distinct = counts.var(axis=1), (counts > 0).sum(axis=1)
    by_variance = minimise(lambda a: np.sum((pypolar.expected_variance(tau, a, edge_count) - variance) ** 2), -1)
    by_edges = minimise(lambda a: np.sum((pypolar.expected_distinct_edges(tau, a, edge_count) - distinct) ** 2), -1)
    sequence = pypolar.multiplicities(edges)
    assert pypolar.alpha_var(sequence, edge_count) == pytest.approx(by_variance, rel=1e-6, abs=1e-6)
    assert pypolar.alpha_m(sequence, edge_count) == pytest.approx(by_edges, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize(("alpha", "pass_count", "edge_count"), CASES)
def test_likelihood_peaks_at_the_estimate_and_has_dropped_at_its_limits(alpha, pass_count, edge_count):
    edges = pypolar.simulate_edges(alpha, pass_count, 1, edge_count, seed=2)[0]
    floor = -1 / np.bincount(edges).max()
    estimate, low, high = pypolar.alpha_mle_interval(pypolar.multiplicities(edges), edge_count)
    assert estimate == pytest.approx(minimise(lambda a: -log_likelihood(a, edges, edge_count), floor), 1e-5, 1e-6)
    level = log_likelihood(estimate, edges, edge_count) - stats.chi2.ppf(0.95, 1) / 2
    assert low <= estimate < high
    assert log_likelihood(high, edges, edge_count) == pytest.approx(level, abs=1e-5)
    assert low == floor or log_likelihood(low, edges, edge_count) == pytest.approx(level, abs=1e-5)


def test_no_nearby_value_beats_the_estimates_on_arbitrary_short_sequences():
    rng = np.random.default_rng(3)
    for _ in range(60):
        edge_count, pass_count = int(rng.choice([2, 6, 12, 90])), int(rng.integers(3, 40))
        edges = np.r_[0, rng.choice(edge_count, pass_count - 2, p=rng.dirichlet(np.ones(edge_count))), 1]
        sequence, tau = pypolar.multiplicities(edges), np.arange(1, pass_count + 1)
        estimate = pypolar.alpha_mle(sequence, edge_count)
        others = np.r_[estimate, np.linspace(-1 / sequence.max(), 20, 15)]
        assert np.argmin(np.round([-log_likelihood(a, edges, edge_count) for a in others], 9)) == 0
        others = np.r_[pypolar.alpha_m(sequence, edge_count), np.linspace(-1, 20, 150)]
        curves = pypolar.expected_distinct_edges(tau, others[:, None], edge_count)
        errors = np.sum((curves - np.cumsum(sequence == 1)) ** 2, axis=1)
        assert errors[0] <= errors.min() + 1e-4


@pytest.mark.parametrize("estimator", [pypolar.alpha_var, pypolar.alpha_m, pypolar.alpha_mle])
def test_the_ends_of_the_range(estimator):
    assert estimator([1, 1, 1, 1]) == -1
    assert estimator([1, 2, 3, 4]) == np.inf


def test_one_edge_still_has_a_lower_limit():
    _, low, high = pypolar.alpha_mle_interval([1, 2, 3, 4])
    assert high == np.inf
    assert log_likelihood(low, [0] * 4, 90) == pytest.approx(np.log(1 / 90) - 1.920729, abs=1e-5)


def test_sequences_end_to_end_give_what_each_gives_alone():
    sequences = [pypolar.simulate_multiplicities(0.7, length, 1, seed=length)[0] for length in (20, 300, 75)]
    together = pypolar.alpha_mle(np.concatenate(sequences), lengths=[20, 300, 75])
    assert together.tolist() == [pypolar.alpha_mle(sequence) for sequence in sequences]


def test_a_huge_network_keeps_its_digits():
    # The last of three passes repeats an edge: Eq. (4) and the likelihood can be solved by hand.
    edge_count = 10**16
    assert pypolar.alpha_var([1, 1, 2], edge_count) == pytest.approx((0.3 * edge_count - 1) / 0.7, rel=1e-14)
    assert pypolar.alpha_mle([1, 1, 2], edge_count) == pytest.approx(edge_count / np.sqrt(2), rel=1e-9)


@pytest.mark.parametrize(
    ("sequence", "message"),
    [([], "length"), ([1], "length"), ([3, 0, 3], "multiplicities"), ([1.0, 1.5], "multiplicities"), ([1] * 91, "91")],
)
def test_what_is_no_sequence_is_refused(sequence, message):
    with pytest.raises(ValueError, match=message):
        pypolar.alpha_m(sequence)


def test_at_fifty_passes_alpha_m_is_biased_and_alpha_var_is_not():
    by_variance, by_edges, _ = pypolar.compare_estimators(0.75, 50, 20_000)
    assert by_variance.mean == pytest.approx(0.75, abs=0.015)
    assert by_edges.mean > 0.75 + 0.04


def test_the_likelihood_is_more_precise_and_its_interval_covers():
    by_variance, _, by_likelihood = pypolar.compare_estimators(0.75, 300, 4000)
    assert (by_variance.rmse / by_likelihood.rmse) ** 2 > 1.3
    assert 0.93 < by_likelihood.coverage < 0.97
