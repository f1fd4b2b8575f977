"""Does the order of the passes matter? Under the urn every order of the same passes is equally likely."""

import numpy as np
from numpy.typing import ArrayLike

from pypolar import draws
from pypolar.arguments import FOOTBALL_EDGES, Floats, Seed, check_whole
from pypolar.estimators import alpha_from_pairs, pair_weights


def shuffled_alpha_var(
    edges: ArrayLike, shuffles: int = 999, edge_count: int = FOOTBALL_EDGES, seed: Seed = 0
) -> Floats:
    """α_var of one sequence of edge labels: first as played, then in each of `shuffles` random orders."""
    labels, codes = np.unique(edges, return_inverse=True)
    if codes.ndim != 1:
        raise ValueError("expected one sequence, with one label for each pass's edge")
    check_whole("the length of a sequence", len(codes), 2)
    check_whole("shuffles", shuffles, 1)
    check_whole("edge_count", edge_count, max(2, len(labels)))
    weights, weighted_pairs = pair_weights(len(codes)), np.empty(1 + shuffles)
    counts, scratch = np.empty(len(labels), np.uint32), np.empty(len(codes), np.uint32)
    draws.shuffle(draws.stream_key(seed), codes.astype(np.uint32), weights, counts, scratch, weighted_pairs)
    return alpha_from_pairs(weighted_pairs, weights, edge_count)


def order_p_value(alphas: ArrayLike) -> Floats:
    """The two-sided permutation p-value of `shuffled_alpha_var`'s result, or of each row of several.

    To pool networks, pass the mean of their results.
    """
    alphas = np.asarray(alphas)
    played = alphas[..., :1]
    return np.minimum(1.0, 2 * np.minimum(np.mean(alphas >= played, axis=-1), np.mean(alphas <= played, axis=-1)))
