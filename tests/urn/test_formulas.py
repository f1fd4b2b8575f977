"""Eqs. (1) to (3) against exact arithmetic, SciPy and their limits."""

import subprocess
import sys
from decimal import Decimal, localcontext

import numpy as np
import pytest
from scipy import stats

import pypolar

ALPHAS = [-0.2, 0, 1e-300, 1e-12, 1e-4, 0.7, 3, 1e4]


@pytest.mark.parametrize("edge_count", [90, 10**4, 10**10, 10**18])
@pytest.mark.parametrize("alpha", ALPHAS)
def test_distinct_edges_match_the_product_in_sixty_digits(alpha, edge_count):
    with localcontext(prec=60):
        unused, expected = Decimal(1), [0.0]
        for t in range(300):
            unused *= 1 - 1 / (edge_count + Decimal(alpha) * t)
            expected.append(float(edge_count * (1 - unused)))
    assert pypolar.expected_distinct_edges(np.arange(301), alpha, edge_count) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("edge_count", [2, 90, 10**10])
def test_distinct_edges_of_a_very_long_sequence(edge_count):
    # At α = 1 the product telescopes.
    expected = edge_count * 10**13 / (edge_count - 1 + 10**13)
    assert pypolar.expected_distinct_edges(10**13, 1, edge_count) == pytest.approx(expected, rel=1e-13)


def test_without_replacement_every_pass_is_new_until_none_is_left():
    assert pypolar.expected_distinct_edges([1, 40, 89, 90, 500], -1) == pytest.approx([1, 40, 89, 90, 90])


@pytest.mark.parametrize(
    ("alpha", "reference"),
    [
        (0, stats.binom(150, 1 / 90)),
        (1e-13, stats.binom(150, 1 / 90)),
        (0.7, stats.betabinom(150, 1 / 0.7, 89 / 0.7)),
        (0.01, stats.betabinom(150, 100, 8900)),
        (-0.25, stats.hypergeom(360, 4, 150)),
    ],
)
def test_probabilities_are_the_known_distributions(alpha, reference):
    k = np.arange(153)
    assert pypolar.multiplicity_probability(k, 150, alpha) == pytest.approx(reference.pmf(k), rel=1e-7)


@pytest.mark.parametrize(("tau", "edge_count"), [(0, 90), (7, 6), (100_000, 90), (100_000, 10**10)])
@pytest.mark.parametrize("alpha", [0, 1e-9, 0.7, 40])
def test_the_three_equations_agree(alpha, tau, edge_count):
    k = np.arange(tau + 1)
    p = pypolar.multiplicity_probability(k, tau, alpha, edge_count)
    assert p.sum() == pytest.approx(1, rel=1e-8)
    assert p @ (k - tau / edge_count) ** 2 == pytest.approx(pypolar.expected_variance(tau, alpha, edge_count), rel=1e-8)
    assert edge_count * p[1:].sum() == pytest.approx(pypolar.expected_distinct_edges(tau, alpha, edge_count), rel=1e-8)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((-1, 0.5), "tau"), ((2.5, 0.5), "tau"), ((5, -2), "alpha"), ((5, np.nan), "alpha"), ((5, 1, 1), "edge_count")],
)
def test_arguments_out_of_range_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        pypolar.expected_variance(*arguments)


def test_probabilities_stop_where_the_urn_is_empty():
    with pytest.raises(ValueError, match="empty"):
        pypolar.multiplicity_probability(1, 91, -1)


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, pypolar; print(sorted({'numba', 'numpy', 'scipy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_exists_and_is_documented():
    assert all(getattr(pypolar, name).__doc__ for name in pypolar.__all__)
