"""Trains the models of each fold, and keeps them in the warehouse."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import loky
import numpy as np
from duckdb import DuckDBPyConnection
from xgboost import Booster

from loaders.errors import UsageError
from loaders.progress import track
from pypolar import xpass
from warehouse.inserts import store
from warehouse.xpass.folds import Fold
from warehouse.xpass.passes import Passes, feature_names

# Each holds its own copy of the training passes.
MOST_THREADS = 6
# For a model's name and fold, a booster for each seed. The first is the one that is kept.
Boosters = dict[tuple[str, int], list[Booster]]


class Trained(NamedTuple):
    name: str
    fold: int
    is_complete: np.ndarray
    settings: xpass.Settings
    boosters: list[Booster]


def train(
    con: DuckDBPyConnection, chunks: list[Passes], folds: dict[int, Fold], grid_search: bool, refits: int
) -> Boosters:
    names = feature_names(con)
    # Without it, Ctrl-C would wait for every model that is left.
    stop = threading.Event()

    def fit(job: tuple[str, int]) -> Trained:
        name, fold = job
        features, is_complete, match_ids = _training_arrays(chunks, folds[fold].training, len(names[name]))
        if grid_search:
            settings = xpass.search_grid(features, is_complete, match_ids, stop)
        else:
            settings = xpass.default_settings(len(features))
        seeds = range(refits if name == "xpass" else 1)
        fitted = [xpass.fit(features, is_complete, settings, seed, stop) for seed in seeds]
        return Trained(name, fold, is_complete, settings, fitted)

    jobs = [(name, fold) for name in names for fold in folds]
    boosters: Boosters = {}
    with ThreadPoolExecutor(min(loky.cpu_count(), MOST_THREADS)) as pool:
        try:
            for trained in track(pool.map(fit, jobs), "Training xPass", len(jobs)):
                _keep(con, trained, names[trained.name])
                boosters[trained.name, trained.fold] = trained.boosters
        finally:
            stop.set()
    for number, fold in folds.items():
        store(con, "_xpass.training_matches", fold=number, match_id=fold.training)
    return boosters


def kept_model(con: DuckDBPyConnection, name: str = "xpass", fold: int = 1) -> Booster:
    """A row of `xpass_models` as an XGBoost booster. Its features are columns of the view `_xpass.features`."""
    rows = con.execute("select booster from _xpass.models where model_name = ? and fold = ?", [name, fold]).fetchall()
    if not rows:
        raise UsageError(f"The warehouse keeps no model {name!r} of fold {fold}. `xpass_models` lists those it has.")
    return Booster(model_file=bytearray(rows[0][0]))


def _training_arrays(chunks: list[Passes], match_ids: list[int], width: int) -> tuple[np.ndarray, ...]:
    parts = [chunk.of_matches(match_ids) for chunk in chunks]
    return (
        np.concatenate([part.features[:, :width] for part in parts]),
        np.concatenate([part.rows["is_complete"] for part in parts]),
        np.concatenate([part.rows["match_id"] for part in parts]),
    )


def _keep(con: DuckDBPyConnection, trained: Trained, features: list[str]) -> None:
    booster, is_complete = trained.boosters[0], trained.is_complete
    booster.feature_names = features
    key = {"model_name": trained.name, "fold": trained.fold}
    counts = {"pass_count": len(is_complete), "completed_count": int(is_complete.sum())}
    content = [bytes(booster.save_raw("ubj"))]
    store(con, "_xpass.models", **key, **counts, settings=json.dumps(trained.settings), booster=content)
    store(con, "_xpass.gains", **key, feature=features, gain_share=xpass.gain_shares(booster))
