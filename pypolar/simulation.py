"""Seeded simulation of the urn. A trial depends on the seed and its own number alone, never on the thread count.

`alpha` is one value, or one for each trial. With α < 0 an edge's weight 1 + αk stops at zero, and an urn that has run
out (under 1% of one edge's first weight is left) is filled again as at the start.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pypolar import draws
from pypolar.arguments import FOOTBALL_EDGES, Floats, Integers, Seed, check_alpha, check_whole
from pypolar.estimators import alpha_from_pairs, alpha_mle, pair_weights
from pypolar.parallel import batches, thread_map

MAX_EDGES = 10**7
MAX_PASSES = 10**7
# Past this every pass follows the first, and the urn's total weight would overflow.
LARGEST_ALPHA = 1e100


class Trials(NamedTuple):
    edges: Integers
    multiplicities: Integers
    alpha_var: Floats


def simulate_edges(
    alpha: ArrayLike, pass_count: int, trials: int, edge_count: int = FOOTBALL_EDGES, seed: Seed = 0
) -> Integers:
    """A matrix of edges from 0 to M - 1, one trial a row."""
    return run_trials(alpha, pass_count, trials, edge_count, seed, keep="edges").edges


def simulate_multiplicities(
    alpha: ArrayLike, pass_count: int, trials: int, edge_count: int = FOOTBALL_EDGES, seed: Seed = 0
) -> Integers:
    """The multiplicities of the same trials as `simulate_edges`, ready for the estimators."""
    return run_trials(alpha, pass_count, trials, edge_count, seed, keep="multiplicities").multiplicities


def simulate_alpha_var(
    alpha: ArrayLike, pass_count: int, trials: int, edge_count: int = FOOTBALL_EDGES, seed: Seed = 0
) -> Floats:
    """α_var of the same trials as `simulate_edges`, without keeping the passes."""
    return run_trials(alpha, pass_count, trials, edge_count, seed).alpha_var


def estimation_errors(
    alpha: float,
    pass_count: int,
    trials: int,
    edge_count: int = FOOTBALL_EDGES,
    seed: Seed = 0,
    estimator: str = "alpha_var",
) -> Floats:
    """Draws of an estimator's error about its mean, for a network with this α and T: Yamamoto's ε′ (S-III), centred.

    Their standard deviation is the estimate's standard error (Fig. S-6b). A trial with all its passes on one edge has
    no finite estimate; it takes the errors of the other trials in turn.
    """
    if estimator == "alpha_var":
        estimates = simulate_alpha_var(alpha, pass_count, trials, edge_count, seed)
    elif estimator == "alpha_mle":
        estimates = alpha_mle(simulate_multiplicities(alpha, pass_count, trials, edge_count, seed), edge_count)
    else:
        raise ValueError(f"estimator must be 'alpha_var' or 'alpha_mle', not '{estimator}'")
    estimates = np.resize(estimates[np.isfinite(estimates)], trials)
    return estimates - estimates.mean()


def run_trials(
    alpha: ArrayLike,
    pass_count: int,
    trials: int,
    edge_count: int,
    seed: Seed,
    keep: Literal["edges", "multiplicities"] | None = None,
) -> Trials:
    """Every trial's α_var, and the matrix that `keep` names. The other matrices are empty."""
    check_alpha(alpha)
    check_whole("pass_count", pass_count, 2, MAX_PASSES)
    check_whole("trials", trials, 1)
    check_whole("edge_count", edge_count, 2, MAX_EDGES)
    pass_count, trials, edge_count = int(pass_count), int(trials), int(edge_count)
    alphas = np.full(trials, np.minimum(alpha, LARGEST_ALPHA), dtype=float)
    key = draws.stream_key(seed)
    edges = np.empty((trials if keep == "edges" else 0, pass_count), np.uint32)
    multiplicities = np.empty((trials if keep == "multiplicities" else 0, pass_count), np.uint32)
    weights, weighted_pairs = pair_weights(pass_count), np.empty(trials)

    def run(batch: slice) -> None:
        urn = np.arange(edge_count + pass_count, dtype=np.uint32)
        counts = np.empty(edge_count, np.uint32)
        counted = multiplicities[batch] if len(multiplicities) else np.empty((1, pass_count), np.uint32)
        draws.draw(key, batch.start, alphas[batch], weights, urn, counts, edges[batch], counted, weighted_pairs[batch])

    thread_map(run, batches(trials, pass_count))
    return Trials(edges, multiplicities, alpha_from_pairs(weighted_pairs, weights, edge_count))
