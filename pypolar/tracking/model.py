"""A classifier that works on a hundred passes and on a million: a physical prior, a logistic fit, then XGBoost.

The logistic weights start from stated values and move only as far as the data insist. Trees, more of them the more
data there is, learn what is left. Both obey each feature's direction, such as "more space never hurts".
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.special import expit

from pypolar.tracking.track import Bools, Floats

if TYPE_CHECKING:
    import xgboost

Columns = Mapping[str, np.ndarray]
# How far a weight, in log odds for one `scale`, is expected to lie from its prior.
WEIGHT_SPREAD = 0.15
INTERCEPT_SPREAD = 1.0
PASSES_PER_TREE = 25
MAX_TREES = 300
TREES = {"objective": "binary:logistic", "eta": 0.05, "max_depth": 4, "min_child_weight": 10, "lambda": 20}


class Feature(NamedTuple):
    """`typical` also stands in for a missing value. `direction` is 1 or -1 if the effect can only go one way."""

    name: str
    typical: float
    scale: float
    direction: int = 0
    prior: float = 0.0


@dataclass(frozen=True)
class Model:
    features: tuple[Feature, ...]
    intercept: float
    weights: Floats
    trees: "xgboost.Booster"

    def probability(self, columns: Columns) -> Floats:
        values = _standardised(self.features, columns)
        margin = self.intercept + _product(values, self.weights)
        if len(values) and self.trees.num_boosted_rounds():
            margin = self.trees.inplace_predict(values, base_margin=margin, predict_type="margin")
        return expit(margin.astype(float))

    def contributions(self, columns: Columns) -> Floats:
        """SHAP values in log odds, (rows, features), of the logistic part and the trees together."""
        import xgboost

        values = _standardised(self.features, columns)
        shares = (values - values.mean(axis=0)) * self.weights
        if self.trees.num_boosted_rounds():
            shares += self.trees.predict(xgboost.DMatrix(values, nthread=1), pred_contribs=True)[:, :-1]
        return shares


def fit_model(features: tuple[Feature, ...], prior_intercept: float, columns: Columns, outcome: Bools) -> Model:
    """With no rows, the result is the prior itself."""
    import xgboost
    from scipy.optimize import minimize

    values = _standardised(features, columns)
    design = np.column_stack([np.ones(len(values)), values])
    prior = np.array([prior_intercept, *(feature.prior for feature in features)])
    precision = np.array([INTERCEPT_SPREAD, *[WEIGHT_SPREAD] * len(features)]) ** -2.0

    def cost(weights: Floats) -> tuple[float, Floats]:
        margin, pull = _product(design, weights), precision * (weights - prior)
        loss = (np.logaddexp(0, margin) - outcome * margin).sum() + pull @ (weights - prior) / 2
        return loss, _product(design.T, expit(margin) - outcome) + pull

    bounds = [(0 if way > 0 else None, 0 if way < 0 else None) for way in (0, *(each.direction for each in features))]
    weights = minimize(cost, prior, jac=True, bounds=bounds, method="L-BFGS-B").x

    # One thread, so that the sums, and so the trees, are the same on every machine.
    settings = TREES | {"monotone_constraints": tuple(each.direction for each in features), "nthread": 1}
    rounds = min(len(values) // PASSES_PER_TREE, MAX_TREES)
    given = (values, outcome) if rounds else (prior[None, 1:],)
    rows = xgboost.DMatrix(*given, base_margin=_product(design, weights) if rounds else None, nthread=1)
    return Model(features, float(weights[0]), weights[1:], xgboost.train(settings, rows, rounds))


def dump_model(model: Model, notes: Mapping[str, object]) -> bytes:
    """XGBoost's own JSON, with the logistic part and the caller's notes as attributes."""
    linear = {"features": model.features, "intercept": model.intercept, "weights": model.weights.tolist()}
    model.trees.set_attr(linear=json.dumps(linear), notes=json.dumps(notes))
    return bytes(model.trees.save_raw("json"))


def parse_model(content: bytes, features: tuple[Feature, ...]) -> tuple[Model, dict]:
    """A model that `dump_model` gave for these same features, and its notes."""
    import xgboost

    try:
        # XGBoost's own reader can abort the process on a file that is not JSON at all.
        attributes = json.loads(content)["learner"]["attributes"]
        linear, notes = json.loads(attributes["linear"]), json.loads(attributes["notes"])
        trained_on = tuple(Feature(*feature) for feature in linear["features"])
        weights = np.array([linear["intercept"], *linear["weights"]], float)
        trees = xgboost.Booster({"nthread": 1}, model_file=bytearray(content))
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError("it is not a model of tracked passes") from error
    if trained_on != features:
        raise ValueError("it was trained on other features, by another version of the toolkit")
    if weights.shape != (1 + len(features),) or not np.isfinite(weights).all():
        raise ValueError("its weights are damaged")
    return Model(features, float(weights[0]), weights[1:], trees), notes


def _product(matrix: Floats, vector: Floats) -> Floats:
    # Without BLAS, whose threads would change the order of addition and fight those that train the folds.
    return np.einsum("ij,j->i", matrix, vector)


def _standardised(features: tuple[Feature, ...], columns: Columns) -> Floats:
    values = np.column_stack([(columns[each.name].astype(float) - each.typical) / each.scale for each in features])
    # The clip keeps one wild value from ruling the logistic part.
    return np.nan_to_num(values).clip(-4, 4)
