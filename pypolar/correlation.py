"""Spearman's ρ with a bootstrap interval, and its correction for noise by SIMEX. Yamamoto, Table 2 and S-III.

A bootstrap resample is a column of weights: how often each network was picked. That lets one sort of the values serve
every resample, so SIMEX can be repeated in full inside each.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pypolar.arguments import Floats, Integers, Seed, check_whole, substream
from pypolar.parallel import kernel, thread_map

ZETAS = np.array([0, 0.5, 1, 1.5, 2])
RESAMPLES = 2000
# Values times resamples: few enough that a task's ranks stay in the processor's cache.
RANKS_PER_TASK = 200_000
# Ranks are summed over the draws in 32 bits.
MAX_ERRORS = 10**9


class Correlation(NamedTuple):
    """ρ and its 95% percentile-bootstrap interval. NaN where a variable is constant."""

    rho: float
    low: float
    high: float


class Simex(NamedTuple):
    """`curve` is ρ(ζ) at `ZETAS`; `quadratic` is fitted to it, constant first; `corrected` is its value at ζ = -1."""

    observed: Correlation
    corrected: Correlation
    curve: Floats
    quadratic: Floats


def spearman(x: ArrayLike, y: ArrayLike, resamples: int = RESAMPLES, seed: Seed = 0) -> Correlation:
    """Spearman's rank correlation, with ties at their mean rank."""
    return simex(x, y, None, None, resamples, seed).observed


def simex(
    x: ArrayLike,
    y: ArrayLike,
    x_errors: ArrayLike | None,
    y_errors: ArrayLike | None = None,
    resamples: int = RESAMPLES,
    seed: Seed = 0,
) -> Simex:
    """Spearman's ρ as it would be if x and y were measured without error.

    A matrix of errors has a row of draws for each value, as from `estimation_errors`; None means no error. ρ(ζ) is the
    mean correlation with √ζ times a draw added. The errors of x must be independent of those of y.
    """
    return simex_each(x, x_errors, [(y, y_errors)], resamples, seed)[0]


def simex_each(
    x: ArrayLike,
    x_errors: ArrayLike | None,
    measures: Sequence[tuple[ArrayLike, ArrayLike | None]],
    resamples: int = RESAMPLES,
    seed: Seed = 0,
) -> list[Simex]:
    """`simex` of x with each (y, y_errors) of `measures`, ranking x only once."""
    check_whole("resamples", resamples, 1)
    count = np.size(x)
    x_orders = _noisy_orders(x, x_errors, count)
    y_orders = [_noisy_orders(y, y_errors, count) for y, y_errors in measures]
    picks = np.random.default_rng(substream(seed)).multinomial(count, np.full(count, 1 / count), resamples)
    # The first column, all ones, is the sample itself.
    weights = np.vstack([np.ones(count, int), picks], dtype=np.int32).T
    width = 64 * int(np.clip(RANKS_PER_TASK // (64 * count), 1, 4))

    def curves(first: int) -> list[Floats]:
        some = np.ascontiguousarray(weights[:, first : first + width])
        x_scores = some * _scores(x_orders, some)
        # Independent errors make the mean of a product of ranks the product of their means.
        rhos = [np.sum(x_scores * _scores(orders, some), axis=1) for orders in y_orders]
        return [np.broadcast_to(rho, (len(ZETAS), some.shape[1])) for rho in rhos]

    parts = thread_map(curves, range(0, 1 + resamples, width))
    return [_extrapolate(np.hstack(curve)) for curve in zip(*parts, strict=True)]


def enough_draws(count: int) -> int:
    """Draws per value that keep SIMEX within about 0.002 between seeds.

    Its noise falls with values times draws, but the ranks of a few values move in coarser steps and need more.
    """
    return int(np.clip(80_000 / count * max(1, 60 / count), 100, 12_000))


def normal_errors(standard_errors: ArrayLike, draws: int, seed: Seed = 0) -> Floats:
    """A matrix of errors for `simex`, centred, for values whose standard errors are known."""
    standard_errors = np.asarray(standard_errors, dtype=float)
    errors = np.random.default_rng(substream(seed)).standard_normal((len(standard_errors), draws))
    return standard_errors[:, None] * (errors - errors.mean(axis=1, keepdims=True))


def _extrapolate(curves: Floats) -> Simex:
    quadratics = np.linalg.pinv(np.vander(ZETAS, 3, increasing=True)) @ curves
    corrected = np.array([1, -1, 1]) @ quadratics
    return Simex(_with_interval(curves[0]), _with_interval(corrected), curves[:, 0], quadratics[:, 0])


def _with_interval(rhos: Floats) -> Correlation:
    # Extrapolation can overshoot what a correlation can be, and a resample of a few tied values has none.
    rhos = np.clip(rhos, -1, 1)
    resampled = rhos[1:][np.isfinite(rhos[1:])]
    low, high = np.quantile(resampled, [0.025, 0.975]) if len(resampled) else (np.nan, np.nan)
    return Correlation(float(rhos[0]), float(low), float(high))


def _noisy_orders(values: ArrayLike, errors: ArrayLike | None, count: int) -> list[tuple[Integers, Floats]]:
    """For each ζ, every draw's sorting order and sorted values. Without errors, ζ = 0 stands for all."""
    values = np.asarray(values, dtype=float)
    if values.shape != (count,) or count < 3 or not np.isfinite(values).all():
        raise ValueError("x and y must be finite and of one length, at least 3")
    noisy = [values[None, :]]
    if errors is not None:
        errors = np.asarray(errors, dtype=float)
        if errors.ndim != 2 or len(errors) != len(values) or not errors.size or not np.isfinite(errors).all():
            raise ValueError(f"errors must be a finite matrix with a row for each of the {len(values)} values")
        check_whole("the number of errors", errors.size, 1, MAX_ERRORS)
        noisy += [np.ascontiguousarray(values + np.sqrt(zeta) * errors.T) for zeta in ZETAS[1:]]
    return [(np.argsort(draws).astype(np.uint32), np.sort(draws)) for draws in noisy]


def _scores(orders: list[tuple[Integers, Floats]], weights: Integers) -> Floats:
    """Mean ranks over the draws, centred and scaled so that their weighted product is ρ: by ζ, value and resample."""
    count = len(weights)
    scores = np.empty((len(orders), *weights.shape))
    cubes = np.sum(np.square(weights, dtype=float) * weights, axis=0)
    for score, (order, ordered) in zip(scores, orders, strict=True):
        ranks, tie_cubes = np.zeros_like(weights), np.zeros(weights.shape[1])
        below, tied = np.zeros_like(weights[:2])
        _add_ranks(order, ordered, weights, ranks, below, tied, tie_cubes)
        spread = np.sqrt((count**3 - cubes - tie_cubes / len(order)) / 12)
        score[:] = (ranks / (2 * len(order)) - count / 2) / np.where(spread > 0, spread, np.nan)
    return scores


@kernel
def _add_ranks(
    order: Integers,
    ordered: Floats,
    weights: Integers,
    ranks: Integers,
    below: Integers,
    tied: Integers,
    tie_cubes: Floats,
) -> None:
    """Sum twice each value's mid-rank over the draws, in every resample at once.

    A value picked w times ties with itself, which takes w³ from the ranks' spread. `tie_cubes` sums what more is taken
    by ties between values.
    """
    draws, count = order.shape
    resamples = weights.shape[1]
    for draw in range(draws):
        for column in range(resamples):
            below[column] = 0
        start = 0
        for end in range(count):
            if end + 1 < count and ordered[draw, end + 1] == ordered[draw, end]:
                continue
            if start == end:
                row = order[draw, end]
                for column in range(resamples):
                    weight, before = weights[row, column], below[column]
                    ranks[row, column] += 2 * before + weight
                    below[column] = before + weight
            else:
                for place in range(start, end + 1):
                    for column in range(resamples):
                        weight = weights[order[draw, place], column]
                        tie_cubes[column] += 3.0 * tied[column] * weight * (tied[column] + weight)
                        tied[column] += weight
                for place in range(start, end + 1):
                    for column in range(resamples):
                        ranks[order[draw, place], column] += 2 * below[column] + tied[column]
                for column in range(resamples):
                    below[column] += tied[column]
                    tied[column] = 0
            start = end + 1
