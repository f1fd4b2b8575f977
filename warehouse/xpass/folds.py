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


def make_folds(match_ids: Collection[int], test_ids: Collection[int]) -> dict[int, Fold]:
    """Fold 0, where there are test matches, scores them. The other matches are scored by each other."""
    # Shuffled by a hash, so that the folds mix the seasons and do not depend on the order of loading.
    others = sorted(set(match_ids) - set(test_ids), key=lambda id_: (zlib.crc32(str(id_).encode()), id_))
    pool = others[:MOST_TRAINING_MATCHES]
    folds = [Fold(sorted(pool), sorted(test_ids))] if test_ids else []
    count = min(5 if len(others) <= FEW_MATCHES else 3, len(others))
    for number in range(count):
        scored = others[number::count]
        folds.append(Fold(sorted(set(pool) - set(scored)), sorted(scored)))
    return dict(enumerate(folds))
