"""Three estimates of α from an ordered sequence of passes.

Each takes multiplicities: for every pass, how often its edge has been used, that pass included. Give one sequence, a
matrix with a sequence in each row, or sequences end to end with their `lengths` and, if they differ, edge counts.
Estimates run from -1 (no edge was used twice) to infinity (one edge took every pass).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pypolar import solvers
from pypolar.arguments import FOOTBALL_EDGES, Floats, Integers, check_whole
from pypolar.parallel import batches, thread_map


class Interval(NamedTuple):
    """An estimate with its 95% limits."""

    estimate: Floats
    low: Floats
    high: Floats


def multiplicities(edges: ArrayLike) -> Integers:
    """The multiplicities of a sequence of edge labels, or of each row of a matrix: `a b a a` gives `1 1 2 3`."""
    edges = np.asarray(edges)
    order = np.argsort(edges, axis=-1, kind="stable")
    grouped = np.take_along_axis(edges, order, axis=-1)
    place = np.arange(edges.shape[-1])
    first_place = np.maximum.accumulate(np.where(grouped != np.roll(grouped, 1, axis=-1), place, 0), axis=-1)
    result = np.empty(edges.shape, np.uint32)
    np.put_along_axis(result, order, place - first_place + 1, axis=-1)
    return result


def alpha_var(multiplicities: ArrayLike, edge_count: int = FOOTBALL_EDGES) -> Floats:
    """The α whose σ²(τ) is nearest the data's, by least squares. Yamamoto, Eqs. (4) and (5)."""
    values, _, shape = _sequences(multiplicities, edge_count, None)
    pairs = values.reshape(*shape, -1) - 1.0
    weights = pair_weights(pairs.shape[-1])
    return alpha_from_pairs(np.sum(pairs * weights, axis=-1), weights, edge_count)


def pair_weights(pass_count: int) -> Floats:
    """What each pass counts for in Eq. (5): the sum of τ(τ - 1) from that pass to the last."""
    tau = np.arange(float(pass_count), 0, -1)
    return np.cumsum(tau * (tau - 1))[::-1].copy()


def alpha_from_pairs(weighted_pairs: Floats, weights: Floats, edge_count: int) -> Floats:
    """Eq. (4) from Σ weight × (multiplicity - 1): a pass makes a pair with each earlier pass on its edge.

    Two passes share an edge with probability (1 + α) / (M + α). Eqs. (4) and (5) amount to estimating that share and
    solving for α, and in this form nothing cancels when M is large.
    """
    same_edge = weighted_pairs / np.sum(np.arange(len(weights)) * weights)
    with np.errstate(divide="ignore"):
        return (edge_count * same_edge - 1) / np.maximum(1 - same_edge, 0)


def alpha_m(
    multiplicities: ArrayLike, edge_count: ArrayLike = FOOTBALL_EDGES, lengths: ArrayLike | None = None
) -> Floats:
    """The α whose m(τ), Yamamoto's Eq. (1), is nearest the data's count of distinct edges, by least squares."""
    return _solve(solvers.LEAST_SQUARES, 1, multiplicities, edge_count, lengths)[0]


def alpha_mle(
    multiplicities: ArrayLike, edge_count: ArrayLike = FOOTBALL_EDGES, lengths: ArrayLike | None = None
) -> Floats:
    """The α under which the sequence is most probable. It depends on the final counts alone, not on the order."""
    return _solve(solvers.LIKELIHOOD, 1, multiplicities, edge_count, lengths)[0]


def alpha_mle_interval(
    multiplicities: ArrayLike, edge_count: ArrayLike = FOOTBALL_EDGES, lengths: ArrayLike | None = None
) -> Interval:
    """`alpha_mle` with its 95% profile-likelihood interval: every α within 1.92 of the highest log-likelihood."""
    return Interval(*_solve(solvers.LIKELIHOOD, 3, multiplicities, edge_count, lengths))


def searched_estimates(multiplicities: ArrayLike, edge_count: ArrayLike, lengths: ArrayLike) -> dict[str, Floats]:
    """The estimates that have no closed form, under their column names. There may be no sequences at all."""
    names = ("alpha_m", "alpha_mle", "alpha_low", "alpha_high")
    if not np.size(lengths):
        return dict.fromkeys(names, np.empty(0))
    arguments = (multiplicities, edge_count, lengths)
    return dict(zip(names, (alpha_m(*arguments), *alpha_mle_interval(*arguments)), strict=True))


def _solve(
    equation: int, columns: int, sequences: ArrayLike, edge_count: ArrayLike, lengths: ArrayLike | None
) -> Floats:
    values, starts, shape = _sequences(sequences, edge_count, lengths)
    edge_counts = np.full(shape, edge_count, dtype=float).ravel()
    results = np.empty((len(edge_counts), columns))
    thread_map(
        lambda batch: solvers.solve(equation, values, starts[batch.start :], edge_counts[batch], results[batch]),
        batches(len(results), len(values) / len(results)),
    )
    return results.T.reshape(columns, *shape)


def _sequences(
    sequences: ArrayLike, edge_count: ArrayLike, lengths: ArrayLike | None
) -> tuple[Integers, Integers, tuple[int, ...]]:
    """The multiplicities end to end, where each sequence starts (and the last ends), and the shape of a result."""
    check_whole("edge_count", edge_count, 2)
    given = np.atleast_1d(sequences)
    lengths = np.full(given.shape[:-1], given.shape[-1]) if lengths is None else np.asarray(lengths)
    check_whole("the length of a sequence", lengths, 2)
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)
    if not lengths.size or starts[-1] != given.size:
        raise ValueError(f"expected one or more sequences of {starts[-1]} passes in all, not {given.size}")
    values = given.ravel()
    if values.dtype.kind not in "iu" or values.min() < 1 or np.any(values[starts[:-1]] != 1):
        raise ValueError("expected multiplicities, which count from 1: turn edges into them with multiplicities()")
    distinct = np.add.reduceat(values == 1, starts[:-1], dtype=np.int32)
    if np.any(distinct.reshape(lengths.shape) > np.asarray(edge_count)):
        raise ValueError(f"a sequence uses more edges than edge_count allows: the most in one is {distinct.max()}")
    # One array type, so that Numba compiles once.
    return np.require(values, np.uint32, ["C", "W"]), starts, lengths.shape
