"""Decides which matches train which models, so that no match is scored by a model that saw it."""

import zlib
from collections.abc import Collection
from typing import NamedTuple

# More training matches add little, and this bounds the time and memory of training.
MOST_TRAINING_MATCHES = 1500
# Small warehouses get five folds, to leave out less. Large ones can spare a third, which trains sooner.
FEW_MATCHES = 260


class Fold(NamedTuple):
    training: list[int]
    scored: list[int]


def make_folds(match_ids: Collection[int]) -> dict[int, Fold]:
    """Each fold's matches are scored by models that were trained on the other folds."""
    # Shuffled by a hash, so that the folds mix the seasons and do not depend on the order of loading.
    shuffled = sorted(match_ids, key=lambda id_: (zlib.crc32(str(id_).encode()), id_))
    pool = set(shuffled[:MOST_TRAINING_MATCHES])
    count = 5 if len(shuffled) <= FEW_MATCHES else 3
    parts = [set(shuffled[start::count]) for start in range(count)]
    return {number: Fold(sorted(pool - part), sorted(part)) for number, part in enumerate(parts, 1)}
