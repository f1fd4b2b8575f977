"""The chance that a pass is completed, from features of event data: gradient-boosted trees (Yamamoto, S-IV)."""

import itertools
from concurrent.futures import CancelledError
from threading import Event
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from xgboost import Booster

Settings = dict[str, Any]

# Bin edges are taken from this many passes; taking them from all would be a fifth of the training time.
SKETCHED_PASSES = 50_000
LEAST_PROBABILITY = 1e-4


def default_settings(pass_count: int) -> Settings:
    """Trees that grow with the data, so that a few matches are not overfitted and the probabilities stay calibrated."""

    def between(small: int, large: int) -> int:
        return round(np.interp(pass_count, (15_000, 280_000), (small, large)))

    return {
        "tree_count": between(85, 140),
        "max_leaves": between(8, 128),
        "min_child_weight": between(5, 15),
        "reg_lambda": between(15, 40),
        "eta": 0.1,
        "grow_policy": "lossguide",
        "max_depth": 0,
        "colsample_bynode": 0.3,
        "max_bin": 128,
        "objective": "binary:logistic",
    }


def fit(
    features: np.ndarray, is_complete: np.ndarray, settings: Settings, seed: int = 0, stop: Event | None = None
) -> "Booster":
    """One row of features per pass; NaN is missing. Another thread can cancel it by setting `stop`.

    It uses one thread, so that the trees do not depend on the number of cores.
    """
    import xgboost

    class Cancellation(xgboost.callback.TrainingCallback):
        def before_iteration(self, *_: Any, **__: Any) -> bool:
            if stop and stop.is_set():
                raise CancelledError
            return False

    binning = {"max_bin": settings["max_bin"], "nthread": 1}
    edges = xgboost.QuantileDMatrix(features[:: len(features) // SKETCHED_PASSES + 1], **binning)
    passes = xgboost.QuantileDMatrix(features, is_complete, ref=edges, **binning)
    parameters = settings | binning | {"seed": seed}
    return xgboost.train(parameters, passes, parameters.pop("tree_count"), callbacks=[Cancellation()])


def predict(booster: "Booster", features: np.ndarray) -> np.ndarray:
    """The chance of completion. No pass is certain."""
    chances = booster.inplace_predict(features, validate_features=False)
    return chances.astype(float).clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)


def search_grid(
    features: np.ndarray, is_complete: np.ndarray, match_ids: np.ndarray, stop: Event | None = None
) -> Settings:
    """The settings around the default with the least log loss on every fourth match, after training on the others."""
    is_held = np.isin(match_ids, np.unique(match_ids)[::4])
    training, held = (features[~is_held], is_complete[~is_held]), features[is_held]
    default = default_settings(len(features))

    def log_loss(settings: Settings) -> float:
        chances = predict(fit(*training, settings, stop=stop), held)
        return -np.log(np.where(is_complete[is_held], chances, 1 - chances)).mean()

    grid = (
        default | {"max_leaves": int(default["max_leaves"] * size), "eta": eta, "min_child_weight": weight}
        for size, eta, weight in itertools.product((0.5, 1, 2), (0.05, 0.1, 0.2), (5, 15))
    )
    return min(grid, key=log_loss)


def gain_shares(booster: "Booster") -> np.ndarray:
    """Each feature's share of what the splits gained."""
    gains = booster.get_score(importance_type="total_gain")
    names = booster.feature_names or [f"f{column}" for column in range(booster.num_features())]
    totals = np.array([gains.get(name, 0) for name in names], float)
    return totals / (totals.sum() or 1)
