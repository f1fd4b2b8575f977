"""Expected passes: P(complete | not blocked) × P(not blocked) (Anzer and Bauer, 4 and 5)."""

from dataclasses import dataclass

import numpy as np

from pypolar.tracking.model import Columns, Feature, Model, fit_model
from pypolar.tracking.track import Bools, Floats, Ints

EVENT = (
    Feature("passer_x", 0, 25),
    Feature("passer_sideline_distance", 17, 10),
    Feature("passer_goal_distance", 57, 25),
    Feature("is_set_piece", 0, 1),
    Feature("is_high", 0, 0.5, -1),
    Feature("length_class", 1, 1),
)
PASSER = (
    Feature("passer_speed", 2.5, 1.5),
    Feature("passer_space", 5, 4, 1),
    Feature("passer_pressure", 25, 30, -1),
    Feature("seconds_on_ball", 1.5, 1.5),
)
RECEIVER = (
    Feature("target_x", 0, 25),
    Feature("target_sideline_distance", 17, 10),
    Feature("target_goal_distance", 57, 25),
    Feature("target_speed", 2.5, 1.5),
    Feature("target_cross_speed", 1.5, 1.3, -1, -0.2),
    Feature("target_space", 7, 4, 1, 0.3),
    Feature("target_pressure", 15, 25, -1),
)
CONTEXT = (
    Feature("distance", 18, 10, 0, -0.2),
    Feature("forwardness", 0, 0.7, -1, -0.3),
    Feature("lane_angle", 25, 15, 1),
    Feature("lane_crowding", -1, 1.2, -1, -0.5),
    Feature("ball_ahead", 0.3, 0.7, 1),
    Feature("bypassed_opponents", 1, 2, -1),
    Feature("offside_metres", 0, 1, -1, -0.5),
)
PHYSICS = (
    Feature("is_flight_observed", 1, 0.5),
    Feature("ball_speed", 15, 5),
    Feature("ball_height", 0, 2, -1, -0.2),
    Feature("launch_odds", 2.5, 2, 1, 0.6),
    Feature("aimed_odds", 1.5, 2, 1, 0.4),
    Feature("best_odds", 2.5, 2, 1, 0.3),
    Feature("direction_window", 40, 25, 1, 0.1),
    Feature("speed_window", 100, 60, 1, 0.1),
)
FEATURE_GROUPS = {"event": EVENT, "passer": PASSER, "receiver": RECEIVER, "context": CONTEXT, "physics": PHYSICS}
# The rows of the paper's Table 3, apart from the constant.
FEATURE_SETS = {
    "full": sum(FEATURE_GROUPS.values(), ()),
    "receiver_agnostic": EVENT + PASSER,
    "event_only": EVENT,
}
# A typical pass is completed nine times in ten.
COMPLETION_INTERCEPT = 2.2

# The physical estimate: a ball aimed through an opponent is blocked one time in three, and the odds fall by a factor
# of e with each 0.4 m that it clears him by.
BLOCKING = (
    Feature("block_gap", 1, 0.8, -1, -2.0),
    *EVENT,
    *PASSER,
    Feature("distance", 18, 10),
)
BLOCKING_INTERCEPT = -3.2
MIN_BLOCKS = 30
MAX_FOLDS = 5


@dataclass(frozen=True)
class XPass:
    completion: Model
    blocking: Model
    is_blocking_learned: bool

    def score(self, columns: Columns) -> tuple[Floats, Floats]:
        """The probability of a block, and xPass."""
        blocked = np.where(np.isnan(columns["block_gap"]), 0.0, self.blocking.probability(columns))
        completed = self.completion.probability(columns)
        # Without a flight a block cannot be seen, so there the completion model has learnt from blocked passes too.
        return blocked, np.where(
            columns["is_flight_observed"], completed * (1 - blocked), np.minimum(completed, 1 - blocked)
        )


def rows_of(columns: Columns, rows: Bools) -> Columns:
    return {name: values[rows] for name, values in columns.items()}


def fit_xpass(passes: Columns) -> XPass:
    """Fit both models on passes that have the features, `is_complete` and `is_blocked`."""
    is_blocked = passes["is_blocked"]
    completion = fit_model(
        FEATURE_SETS["full"], COMPLETION_INTERCEPT, rows_of(passes, ~is_blocked), passes["is_complete"][~is_blocked]
    )
    at_risk = np.isfinite(passes["block_gap"]) & passes["is_flight_observed"]
    is_learned = bool(is_blocked[at_risk].sum() >= MIN_BLOCKS)
    at_risk &= is_learned
    return XPass(
        completion, fit_model(BLOCKING, BLOCKING_INTERCEPT, rows_of(passes, at_risk), is_blocked[at_risk]), is_learned
    )


def ablations(train: Columns, test: Columns) -> dict[str, Floats]:
    """The test passes' probabilities under each of the paper's simpler models."""
    outcome = train["is_complete"]
    simpler = {
        name: fit_model(features, COMPLETION_INTERCEPT, train, outcome).probability(test)
        for name, features in FEATURE_SETS.items()
        if name != "full"
    }
    return simpler | {"constant": np.full(len(test["is_complete"]), (outcome.sum() + 1) / (len(outcome) + 2))}


def assign_folds(match: np.ndarray) -> Ints:
    """Whole matches make a fold; a lone match, its passes in order of time, is cut into consecutive blocks."""
    names, number = np.unique(match, return_inverse=True)
    return number % MAX_FOLDS if len(names) > 1 else np.arange(len(match)) * MAX_FOLDS // max(len(match), 1)
