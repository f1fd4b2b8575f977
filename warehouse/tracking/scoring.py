"""Scores every stored pass and option, each with a model that has not seen it."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from loaders.errors import UsageError
from loaders.progress import track
from pypolar.parallel import THREADS
from pypolar.tracking.model import Columns
from pypolar.tracking.xpass import FEATURE_GROUPS, MAX_FOLDS, XPass, ablations, assign_folds, fit_xpass
from warehouse import schema
from warehouse.connection import scalar
from warehouse.tracking.kept import KeptModel, Training
from warehouse.tracking.store import insert

RESULT_TABLES = ("_tracking.scores", "_tracking.scorings", "_tracking.choices", "tracked_importance")
# SHAP values are slow, and their mean settles long before this many passes of a fold.
EXPLAINED_PASSES = 2_000


def score_passes(con: DuckDBPyConnection, kept: KeptModel | None = None) -> None:
    """Replace all scores. `kept` scores the matches that it was not trained on; the rest are scored out of fold."""
    for table in RESULT_TABLES:
        con.execute(f"delete from {table}")
    passes = _training_passes(con)
    if passes.is_empty():
        return
    passes = passes.with_columns(
        fold=assign_folds(passes["match_id"].to_numpy()),
        is_new=~pl.col("match_id").is_in(kept.training.match_ids) if kept else False,
    )
    out_of_fold = "other matches" if passes["match_id"].n_unique() > 1 else "other minutes"
    groups = passes.sort("fold", "is_new", maintain_order=True).partition_by("fold", "is_new")

    def learn(test: pl.DataFrame) -> tuple[XPass, pl.DataFrame, np.ndarray]:
        train = _columns(passes.filter(pl.col("fold") != test["fold"][0]))
        if kept and test["is_new"][0]:
            model, scored_by, training_count = kept.model, "kept model", kept.training.pass_count
        else:
            model, scored_by, training_count = fit_xpass(train), out_of_fold, len(train["fold"])
        scorings = test.with_columns(
            scored_by=pl.lit(scored_by),
            training_count=training_count,
            is_blocking_learned=model.is_blocking_learned,
            **ablations(train, _columns(test)),
        )
        sample = test.gather_every(1 + test.height // EXPLAINED_PASSES)
        return model, scorings, abs(model.completion.contributions(_columns(sample))).mean(axis=0)

    importances = []
    pool = ThreadPoolExecutor(min(THREADS, MAX_FOLDS))
    try:
        for model, scorings, importance in track(pool.map(learn, groups), "Scoring", len(groups)):
            insert(con, "_tracking.scorings", scorings)
            _score_candidates(con, model, scorings)
            importances.append(importance)
    finally:
        pool.shutdown(cancel_futures=True)
    con.execute(f"insert into _tracking.choices by name {schema.statement('tracking/queries/choices')}")

    features = [(feature.name, group) for group, members in FEATURE_GROUPS.items() for feature in members]
    shap = np.average(importances, axis=0, weights=[test.height for test in groups])
    rows = pl.DataFrame(features, ["feature", "feature_group"], orient="row").with_columns(mean_abs_shap=shap)
    insert(con, "tracked_importance", rows.sort("mean_abs_shap", descending=True, maintain_order=True))


def train_on_all(con: DuckDBPyConnection) -> KeptModel:
    passes = _training_passes(con)
    if passes.is_empty():
        raise UsageError("No tracked pass could be scored, so there is no model to save. See tracked_passes.reason.")
    is_simulated = scalar(con, "select is_simulated from warehouse_info")
    training = Training(sorted(passes["match_id"].unique()), passes.height, is_simulated)
    return KeptModel(fit_xpass(_columns(passes)), training)


def _score_candidates(con: DuckDBPyConnection, model: XPass, passes: pl.DataFrame) -> None:
    """A match at a time: a season has millions of candidates."""
    for (match_id,), chosen in passes.group_by("match_id", maintain_order=True):
        rows = con.sql("from _tracking.candidates where match_id = ?", params=[match_id]).pl()
        rows = rows.filter(pl.col("pass_id").is_in(chosen["pass_id"].implode()))
        block_probability, xpass = model.score(_columns(rows))
        insert(con, "_tracking.scores", rows.with_columns(block_probability=block_probability, xpass=xpass))


def _training_passes(con: DuckDBPyConnection) -> pl.DataFrame:
    return con.sql(schema.statement("tracking/queries/training_passes")).pl()


def _columns(rows: pl.DataFrame) -> Columns:
    return {column.name: column.to_numpy() for column in rows if column.dtype != pl.String}
