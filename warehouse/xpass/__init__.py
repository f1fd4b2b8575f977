"""Expected passes from event data: what `toolkit xpass` does. `warehouse.steps.xpass` does the same in a build."""

from collections.abc import Sequence
from pathlib import Path

from loaders.errors import UsageError
from warehouse import edit, steps
from warehouse.connection import DEFAULT_DB
from warehouse.queries import loaded_seasons
from warehouse.xpass.training import kept_model
from warehouse.xpass.update import Options, score_with_kept_models, train_and_score

__all__ = ["kept_model", "score_passes"]

MOST_REFITS = 200


def score_passes(
    db: str | Path = DEFAULT_DB,
    *,
    test_seasons: Sequence[str] = (),
    grid_search: bool = False,
    refits: int = 1,
    keep_models: bool = False,
) -> list[str]:
    """Train both models and score every pass. The options are those of `toolkit xpass`. Returns any notes."""
    if not 1 <= refits <= MOST_REFITS:
        raise UsageError(f"--refits must be from 1 to {MOST_REFITS}, not {refits}.")
    if keep_models and (test_seasons or grid_search or refits > 1):
        raise UsageError("--keep-models trains nothing: leave out --test-season, --grid-search and --refits.")
    with edit.editing(db) as con:
        if keep_models:
            score_with_kept_models(con)
        else:
            held_out = tuple(f"{each.competition_id}/{each.season_id}" for each in loaded_seasons(con, test_seasons))
            train_and_score(con, Options(held_out, grid_search, refits))
        # The correlations with difficulty went with the old scores.
        return steps.run(con, done="xpass")
