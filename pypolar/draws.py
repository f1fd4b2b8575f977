"""Compiled loops that draw and shuffle pass sequences.

Every random number is a hash of its key, trial and position (SplitMix64), so a trial is the same whichever thread
runs it. The kernels share a file because Numba's cache does not notice a change in another one.
"""

import numpy as np

from pypolar.arguments import Floats, Integers, Seed, substream
from pypolar.parallel import kernel, summing_kernel

STRIDE = np.uint64(0x9E3779B97F4A7C15)
# With α < 0 the urn is refilled below this total weight, which also bounds the rejections a draw can take.
EMPTY_WEIGHT = 0.01


def stream_key(seed: Seed) -> np.uint64:
    return np.random.SeedSequence(substream(seed)).generate_state(1, np.uint64)[0]


@kernel
def _hash(key: np.uint64, position: int) -> np.uint64:
    bits = key + np.uint64(position) * STRIDE
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def _uniform(key: np.uint64, position: int) -> float:
    return np.int64(_hash(key, position) >> np.uint64(11)) * 2.0**-53


@kernel
def _draw_reinforced(key: np.uint64, alpha: float, urn: Integers, counts: Integers, multiplicities: Integers) -> None:
    """Of the total weight M + αt, M picks an edge evenly and αt copies an earlier pass.

    `urn` lists the M edges and then the passes so far, so both cases are one look-up. The places are found first,
    in a loop that vectorises, and wait in `multiplicities`.
    """
    edge_count, per_alpha = len(counts), 1 / max(alpha, 1e-300)
    for t in range(len(multiplicities)):
        point = _uniform(key, t) * (edge_count + alpha * t)
        place = point if point < edge_count else edge_count + (point - edge_count) * per_alpha
        multiplicities[t] = np.int32(min(place, edge_count + t - 1.0))
    for edge in range(edge_count):
        counts[edge] = 0
    for t in range(len(multiplicities)):
        edge = urn[np.uint64(edge_count + t)] = urn[multiplicities[t]]
        counts[edge] = multiplicities[t] = counts[edge] + 1


@kernel
def _draw_depleted(key: np.uint64, alpha: float, counts: Integers, edges: Integers) -> None:
    """Propose edges evenly and accept each with its weight, max(0, 1 + αk)."""
    total = 0.0
    position = 0
    for t in range(len(edges)):
        if total < EMPTY_WEIGHT:
            for edge in range(len(counts)):
                counts[edge] = 0
            total = float(len(counts))
        while True:
            point = _uniform(key, position) * len(counts)
            position += 1
            edge = int(point)
            weight = 1 + alpha * counts[edge]
            if point - edge < weight:
                break
        total -= min(weight, -alpha)
        counts[edge] += 1
        edges[t] = edge


@kernel
def _tally(edges: Integers, counts: Integers, multiplicities: Integers) -> None:
    for edge in range(len(counts)):
        counts[edge] = 0
    for t in range(len(edges)):
        counts[edges[t]] = multiplicities[t] = counts[edges[t]] + 1


@summing_kernel
def _weigh_pairs(multiplicities: Integers, weights: Floats) -> float:
    """The pairs that each pass makes with earlier ones on its edge, weighed by `estimators.pair_weights`."""
    total = 0.0
    for t in range(len(multiplicities)):
        total += (multiplicities[t] - 1.0) * weights[t]
    return total


@kernel
def draw(
    key: np.uint64,
    first_trial: int,
    alphas: Floats,
    weights: Floats,
    urn: Integers,
    counts: Integers,
    edges: Integers,
    multiplicities: Integers,
    weighted_pairs: Floats,
) -> None:
    """One trial per α. `edges` may have no rows, and `multiplicities` just one, as scratch space."""
    drawn = urn[len(counts) :]
    for trial in range(len(alphas)):
        trial_key = _hash(key, first_trial + trial)
        counted = multiplicities[min(trial, len(multiplicities) - 1)]
        if alphas[trial] >= 0:
            _draw_reinforced(trial_key, alphas[trial], urn, counts, counted)
        else:
            _draw_depleted(trial_key, alphas[trial], counts, drawn)
            _tally(drawn, counts, counted)
        weighted_pairs[trial] = _weigh_pairs(counted, weights)
        if len(edges):
            for t in range(len(drawn)):
                edges[trial, t] = drawn[t]


@kernel
def shuffle(
    key: np.uint64, edges: Integers, weights: Floats, counts: Integers, scratch: Integers, weighted_pairs: Floats
) -> None:
    """The weighted pairs of `edges` as given, and then after each of a run of Fisher-Yates shuffles."""
    for trial in range(len(weighted_pairs)):
        _tally(edges, counts, scratch)
        weighted_pairs[trial] = _weigh_pairs(scratch, weights)
        trial_key = _hash(key, trial)
        for t in range(len(edges)):
            scratch[t] = np.int32(_uniform(trial_key, t) * (t + 1))
        for t in range(len(edges)):
            edges[t], edges[scratch[t]] = edges[scratch[t]], edges[t]
