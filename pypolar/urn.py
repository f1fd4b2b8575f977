"""What the Pólya urn predicts after τ passes over M edges: Yamamoto, Eqs. (1) to (3).

The paper writes these with gamma functions of 1/α, which fail at α = 0 and cancel badly for large M or τ. Here they
are the finite sums that those functions stand for, each in a closed form that keeps its digits. For α < 0 they are
exact until an edge's weight, 1 + αk, would turn negative. `tau`, `k` and `alpha` broadcast.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaln, digamma, gammaln, xlog1py

from pypolar.arguments import FOOTBALL_EDGES, Floats, check_alpha, check_whole

# From here on, four terms of Stirling's series are exact in double precision.
STIRLING_FROM = 30


def expected_distinct_edges(tau: ArrayLike, alpha: ArrayLike, edge_count: int = FOOTBALL_EDGES) -> Floats:
    """m(τ), the mean number of edges used. Yamamoto, Eq. (1)."""
    tau, alpha = _checked(tau, alpha, edge_count)
    # An edge stays unused with probability Π (M - 1 + αt) / (M + αt). The log of each factor is the integral of
    # -1 / (u + αt) over u from M - 1 to M, and integrating avoids a difference of two nearly equal logs.
    smallest_weight = edge_count - 1 + np.minimum(alpha, 0) * np.maximum(tau - 1, 0)
    nodes, weights = np.polynomial.legendre.leggauss(16)
    with np.errstate(all="ignore"):
        log_unused = -sum(
            weight / 2 * _reciprocal_sum(smallest_weight + (node + 1) / 2, np.abs(alpha), tau)
            for node, weight in zip(nodes, weights, strict=True)
        )
        return np.where(smallest_weight > 0, -np.expm1(log_unused), 1.0)[()] * edge_count


def multiplicity_probability(
    k: ArrayLike, tau: ArrayLike, alpha: ArrayLike, edge_count: int = FOOTBALL_EDGES
) -> Floats:
    """P(k; τ), the beta-binomial probability that a given edge is used k times. Yamamoto, Eq. (2)."""
    tau, alpha = _checked(tau, alpha, edge_count)
    check_whole("k", k, 0)
    if np.any(edge_count + np.minimum(alpha, 0) * (tau - 1) <= 0):
        raise ValueError("the urn is empty before tau passes: a negative alpha needs tau < 1 + edge_count / -alpha")
    k = np.asarray(k, dtype=float)
    others = tau - k
    drain = np.minimum(alpha, 0)
    possible = (others >= 0) & (1 + drain * (k - 1) > 0) & (edge_count - 1 + drain * (others - 1) > 0)
    with np.errstate(all="ignore"):
        log_choices = -np.log1p(tau) - betaln(k + 1, others + 1)
        log_binomial = log_choices - k * np.log(float(edge_count)) + xlog1py(others, -1 / edge_count)
        log_reinforcement = (
            _log_growth(alpha, k) + _log_growth(alpha / (edge_count - 1), others) - _log_growth(alpha / edge_count, tau)
        )
        return np.where(possible, np.exp(log_binomial + log_reinforcement), 0.0)[()]


def expected_variance(tau: ArrayLike, alpha: ArrayLike, edge_count: int = FOOTBALL_EDGES) -> Floats:
    """σ²(τ), the variance of the edges' multiplicities. Yamamoto, Eq. (3)."""
    tau, alpha = _checked(tau, alpha, edge_count)
    edges = float(edge_count)
    return (edges - 1) / edges**2 * tau * (alpha * tau + edges) / (edges + alpha)


def _checked(tau: ArrayLike, alpha: ArrayLike, edge_count: int) -> tuple[Floats, Floats]:
    check_whole("tau", tau, 0)
    check_alpha(alpha)
    check_whole("edge_count", edge_count, 2)
    return np.asarray(tau, dtype=float), np.asarray(alpha, dtype=float)


def _reciprocal_sum(first: Floats, step: Floats, count: Floats) -> Floats:
    """Σ 1 / (first + step t) over t < count, for step ≥ 0."""

    def tail(inverse: Floats) -> Floats:
        return inverse / 2 + inverse**2 / 12 - inverse**4 / 120 + inverse**6 / 252 - inverse**8 / 240

    start = first / step
    series = np.log1p(count / start) + tail(1 / start) - tail(1 / (start + count))
    difference = np.where(start < STIRLING_FROM, digamma(start + count) - digamma(start), series)
    return np.where(np.isfinite(start), difference / step, count / first)


def _log_growth(rate: Floats, count: Floats) -> Floats:
    """Σ log(1 + rate t) over t < count."""

    def tail(inverse: Floats) -> Floats:
        return inverse / 12 - inverse**3 / 360 + inverse**5 / 1260 - inverse**7 / 1680

    # A falling sequence is a rising one read from its other end.
    smallest = 1 + np.minimum(rate, 0) * np.maximum(count - 1, 0)
    start = smallest / np.abs(rate)
    series = (start + count - 0.5) * np.log1p(count / start) - count + tail(1 / (start + count)) - tail(1 / start)
    rising = np.where(start < STIRLING_FROM, gammaln(start + count) - gammaln(start) - count * np.log(start), series)
    return np.where(np.isfinite(start), count * np.log(smallest) + rising, 0.0)
