"""Trains and scores whatever the warehouse lacks."""

import hashlib
import itertools
from collections.abc import Iterable
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from loaders.errors import UsageError
from loaders.progress import track
from warehouse import quality, schema, state, steps
from warehouse.connection import scalar
from warehouse.inserts import store
from warehouse.scope import loaded_matches, match_filter
from warehouse.steps.seasons import KEY
from warehouse.steps.xpass import forget_everything
from warehouse.xpass import scoring, training
from warehouse.xpass.folds import Fold, make_folds
from warehouse.xpass.passes import CHUNK_MATCHES, Passes, read_passes

LEAST_MATCHES = 5
LEAST_OF_EACH_OUTCOME = 100


class Options(NamedTuple):
    """The options of the last `toolkit xpass`, which later builds keep to."""

    test_seasons: tuple[str, ...] = ()
    grid_search: bool = False
    refits: int = 1


class TooLittleDataError(UsageError):
    def __init__(self) -> None:
        super().__init__(
            f"Too little data to train xPass: it needs {LEAST_MATCHES} matches outside any test season, and "
            f"{LEAST_OF_EACH_OUTCOME} failed and {LEAST_OF_EACH_OUTCOME} completed passes for each model."
        )


def bring_up_to_date(con: DuckDBPyConnection) -> str | None:
    """Any new match retrains every model, so that the result does not depend on the order of the builds."""
    if _unscored(con) or not _has_usable_models(con):
        try:
            train_and_score(con, Options(*state.recall(con, "xpass_options", [])))
        except TooLittleDataError as error:
            return f"{error} α is not affected."
    else:
        scoring.summarise(con)
    return None


def train_and_score(con: DuckDBPyConnection, options: Options) -> None:
    forget_everything(con)
    state.remember(con, "xpass_options", options)
    match_ids, test_ids = loaded_matches(con), _test_matches(con, options)
    if len(match_ids) - len(test_ids) < LEAST_MATCHES:
        raise TooLittleDataError
    folds = make_folds(set(match_ids) - test_ids)
    if min(_rarer_outcome_count(con, fold) for fold in folds.values()) < LEAST_OF_EACH_OUTCOME:
        raise TooLittleDataError
    pool = {match_id for fold in folds.values() for match_id in fold.training}
    chunks = list(_read(con, pool, "Reading training passes"))
    boosters = training.train(con, chunks, folds, options.grid_search, options.refits)
    state.remember(con, "xpass_features", _features_digest())
    rest = _read(con, set(match_ids) - pool, "Scoring passes")
    scored: scoring.Scored = {None: sorted(test_ids), **{number: fold.scored for number, fold in folds.items()}}
    _score(con, itertools.chain(chunks, rest), boosters, scored, test_ids)


def score_with_kept_models(con: DuckDBPyConnection) -> None:
    if not _has_usable_models(con):
        raise UsageError(
            "There are no kept models: none was trained, or a match that trained them has changed. "
            "Run `toolkit xpass` without --keep-models."
        )
    match_ids, test_ids = _unscored(con), _test_matches(con, Options(*state.recall(con, "xpass_options")))
    kept = con.sql("select model_name, fold from _xpass.models order by all").fetchall()
    boosters = {(name, fold): [training.kept_model(con, name, fold)] for name, fold in kept}
    _score(con, _read(con, match_ids, "Scoring passes"), boosters, {None: sorted(match_ids)}, test_ids)


def _score(
    con: DuckDBPyConnection,
    chunks: Iterable[Passes],
    boosters: training.Boosters,
    scored: scoring.Scored,
    test_ids: set[int],
) -> None:
    scoring.score(con, chunks, boosters, scored)
    for fold, match_ids in scored.items():
        if match_ids:
            store(con, "_xpass.matches", match_id=match_ids, fold=fold, is_test=[id_ in test_ids for id_ in match_ids])
            quality.forget(con, match_ids)
            steps.forget(con, match_ids, after="xpass")
    scoring.summarise(con)


def _read(con: DuckDBPyConnection, match_ids: set[int], description: str) -> Iterable[Passes]:
    return track(read_passes(con, match_ids), description, -(-len(match_ids) // CHUNK_MATCHES))


def _rarer_outcome_count(con: DuckDBPyConnection, fold: Fold) -> int:
    rarer = "least(count(*) filter (where is_complete), count(*) filter (where not is_complete))"
    return scalar(con, f"select {rarer} from _xpass.judged_passes where {match_filter(fold.training)}")


def _test_matches(con: DuckDBPyConnection, options: Options) -> set[int]:
    query = f"select match_id from matches where list_contains(cast(? as varchar[]), {KEY})"
    return {match_id for (match_id,) in con.execute(query, [list(options.test_seasons)]).fetchall()}


def _unscored(con: DuckDBPyConnection) -> set[int]:
    return set(loaded_matches(con)) - {row[0] for row in con.sql("select match_id from _xpass.matches").fetchall()}


def _has_usable_models(con: DuckDBPyConnection) -> bool:
    """A model is of no use once a release has changed what its features mean."""
    has_models = scalar(con, "select count(*) > 0 from _xpass.models")
    return has_models and state.recall(con, "xpass_features") == _features_digest()


def _features_digest() -> str:
    paths = sorted((schema.SQL / "xpass" / "features").glob("*.sql"))
    return hashlib.sha256("".join(path.read_text(encoding="utf-8") for path in paths).encode()).hexdigest()
