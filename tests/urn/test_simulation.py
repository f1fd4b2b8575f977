"""The simulator against the urn's exact probabilities."""

import itertools

import numpy as np
import pytest
from scipy import stats

import pypolar
from pypolar import parallel


def sequence_probability(sequence, alpha, edge_count):
    counts, probability = np.zeros(edge_count), 1.0
    for edge in sequence:
        weights = np.maximum(0, 1 + alpha * counts)
        probability *= weights[edge] / weights.sum()
        counts[edge] += 1
    return probability


@pytest.mark.parametrize("alpha", [-0.7, -0.3, 0, 0.7, 4])
def test_every_short_sequence_comes_as_often_as_it_should(alpha):
    expected = np.array([sequence_probability(each, alpha, 3) for each in itertools.product(range(3), repeat=4)])
    seen = np.bincount(pypolar.simulate_edges(alpha, 4, 100_000, 3) @ [27, 9, 3, 1], minlength=81)
    assert not seen[expected == 0].any()
    assert stats.chisquare(seen[expected > 0], 100_000 * expected[expected > 0]).pvalue > 0.001


def test_long_sequences_follow_the_papers_curves():
    sequences = pypolar.simulate_multiplicities(0.7, 300, 5000)
    squares = (2 * sequences - 1).sum(axis=1)
    assert (sequences == 1).sum(axis=1).mean() == pytest.approx(pypolar.expected_distinct_edges(300, 0.7), rel=0.003)
    assert squares.mean() / 90 - (300 / 90) ** 2 == pytest.approx(pypolar.expected_variance(300, 0.7), rel=0.015)


def test_an_empty_urn_is_filled_again():
    rounds = pypolar.simulate_edges(-0.5, 36, 20, 6).reshape(-1, 12)
    assert (np.sort(rounds) == np.repeat(np.arange(6), 2)).all()


def test_the_three_views_show_the_same_trials():
    arguments = (np.linspace(-0.5, 3, 50), 120, 50)
    sequences = pypolar.multiplicities(pypolar.simulate_edges(*arguments))
    assert (sequences == pypolar.simulate_multiplicities(*arguments)).all()
    assert pypolar.simulate_alpha_var(*arguments) == pytest.approx(pypolar.alpha_var(sequences), rel=1e-12)


@pytest.mark.parametrize("threads", [1, 5])
def test_results_depend_on_the_seed_alone(monkeypatch, threads):
    expected = pypolar.simulate_edges(0.7, 100, 300, seed=4)
    monkeypatch.setattr(parallel, "THREADS", threads)
    monkeypatch.setattr(parallel, "PASSES_WORTH_THREADS", 700)
    assert (pypolar.simulate_edges(0.7, 100, 500, seed=4)[:300] == expected).all()
    assert (pypolar.simulate_edges(0.7, 100, 300, seed=5) != expected).mean() > 0.9


@pytest.mark.parametrize("estimator", ["alpha_var", "alpha_mle"])
def test_errors_are_finite_and_centred_even_for_two_passes(estimator):
    errors = pypolar.estimation_errors(0.7, 2, 1000, estimator=estimator)
    assert errors.shape == (1000,)
    assert errors.mean() == pytest.approx(0)


def test_simulated_errors_resemble_true_ones_more_as_sequences_grow():
    short, long = (pypolar.compare_errors(1, length, 20_000) for length in (50, 500))
    assert 0 < long.kl_divergence < short.kl_divergence < 0.05
    assert np.trapezoid(long.true_density, long.errors) == pytest.approx(1, abs=0.001)
    variance = np.trapezoid(long.true_density * long.errors**2, long.errors)
    assert np.sqrt(variance) == pytest.approx(pypolar.estimation_errors(1, 500, 20_000).std(), rel=0.04)


def test_shuffles_reach_every_order_evenly():
    orders = [pypolar.multiplicities(order) for order in itertools.permutations("aabc")]
    values, ways = np.unique(pypolar.alpha_var(orders).round(9), return_counts=True)
    alphas = pypolar.shuffled_alpha_var(list("abca"), 24_000)
    seen_values, seen = np.unique(alphas[1:].round(9), return_counts=True)
    assert alphas[0] == pytest.approx(pypolar.alpha_var([1, 1, 1, 2]))
    assert seen_values == pytest.approx(values)
    assert stats.chisquare(seen, 1000 * ways).pvalue > 0.001


def test_the_order_test_is_quiet_under_the_urn_and_sees_passes_that_come_in_runs():
    sequences = pypolar.simulate_edges(0.7, 150, 400)
    alphas = [pypolar.shuffled_alpha_var(edges, 199, seed=index) for index, edges in enumerate(sequences)]
    assert 0.02 < np.mean(pypolar.order_p_value(alphas) <= 0.05) < 0.08
    assert pypolar.order_p_value(pypolar.shuffled_alpha_var(np.sort(sequences[0]), 199)) == 0.01
