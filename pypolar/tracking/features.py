"""What describes a pass: its passer, its receiver, the players around it, and its physics (Anzer and Bauer, 4)."""

import numpy as np

from pypolar.tracking.flight import LAUNCH_SECONDS, ROLLING, TOUCH_HEIGHT, Launches, Rolling, trajectories
from pypolar.tracking.movement import MOVEMENT, Movement, reach_circles
from pypolar.tracking.race import TIMES
from pypolar.tracking.receiver import meeting_steps
from pypolar.tracking.scene import Scenes
from pypolar.tracking.search import Candidates
from pypolar.tracking.track import HALF_LENGTH, HALF_WIDTH, Floats, heading, length, turned

# Space beyond this makes a pass no easier.
OPEN_METRES = 15.0
# The paper's radius within which a pass can be blocked.
BLOCK_METRES = 5.0
DETOUR_METRES = 2.0


def pressure(position: Floats, opponents: Floats, goal: Floats) -> Floats:
    """Andrienko et al. (2017): the summed pressure on a player, from an oval that is longest towards the goal.

    `position` and `goal` are (rows, 2); `opponents` is (rows, players, 2), NaN for all who are not.
    """
    offset, threat = opponents - position[:, None], (goal - position)[:, None]
    distance = length(offset)
    z = (1 + _cosine(offset, threat)) / 2
    limit = 3 + 6 * (z**3 + 0.3 * z) / 1.3
    return np.nansum(100 * (1 - distance / limit).clip(min=0) ** 1.75, axis=1)


def pass_features(
    scenes: Scenes, candidates: Candidates, movement: Movement = MOVEMENT, rolling: Rolling = ROLLING
) -> dict[str, Floats]:
    """Columns with a row for each candidate. Places are turned so that the passer's team plays towards positive x.

    The exceptions are `meeting_x` and `meeting_y`, where the target first gets to the ball, which are for drawing.
    """
    scenes = scenes.take(candidates.scene)
    opponents = np.where(scenes.is_opponent[..., None], scenes.position, np.nan)
    goal = np.outer(scenes.attack, [HALF_LENGTH, 0])
    columns: dict[str, Floats] = {}
    for role, player in ("passer", scenes.passer), ("target", candidates.target):
        position, velocity = scenes.of(player)
        columns |= {
            f"{role}_x": position[:, 0] * scenes.attack,
            f"{role}_sideline_distance": HALF_WIDTH - abs(position[:, 1]),
            f"{role}_goal_distance": length(goal - position),
            f"{role}_speed": length(velocity),
            f"{role}_space": _least(length(opponents - position[:, None]), OPEN_METRES),
            f"{role}_pressure": pressure(position, opponents, goal),
        }

    passer, _ = scenes.of(scenes.passer)
    target, target_velocity = scenes.of(candidates.target)
    distance, bearing = length(target - scenes.ball), heading(target - scenes.ball)
    # Opponents as seen from the ball: the real part runs towards the target.
    seen = turned(opponents - scenes.ball[:, None], bearing[:, None])
    is_between = (seen.real > 0) & (seen.real < distance[:, None])
    # How much longer the ball's way would be by each opponent: little for a marker, a presser or a man in the lane.
    detour = abs(seen) + abs(seen - distance[:, None]) - distance[:, None]
    depths = opponents[..., 0] * scenes.attack[:, None]
    ball_depth = scenes.ball[:, 0] * scenes.attack
    second_last = np.sort(np.nan_to_num(depths, nan=-np.inf), axis=1)[:, -2]
    # With few opponents in view, the last line is likely to be among the unseen.
    offside_line = np.where(scenes.is_opponent.sum(axis=1) >= 10, second_last, np.inf)
    columns |= {
        "distance": distance,
        # A target who runs across the line must be led, so the ball's pace matters as much as its direction.
        "target_cross_speed": abs(turned(target_velocity, bearing).imag),
        "forwardness": np.cos(bearing) * scenes.attack,
        "lane_angle": np.degrees(_least(np.where(is_between, abs(np.angle(seen)), np.nan), np.pi / 4)),
        "lane_crowding": np.log(0.03 + np.nansum(np.exp(-detour / DETOUR_METRES), axis=1)),
        "ball_ahead": _cosine(scenes.ball - passer, target - passer),
        "bypassed_opponents": ((depths > ball_depth[:, None]) & (depths < columns["target_x"][:, None])).sum(axis=1),
        "offside_metres": (columns["target_x"] - np.maximum(offside_line, ball_depth).clip(min=0)).clip(0, 3),
    }

    launches = Launches(scenes.ball, candidates.angle, candidates.speed, candidates.climb)
    ball = trajectories(launches, TIMES, rolling)
    centre, radius = reach_circles(target, target_velocity, TIMES, movement)
    step, _ = meeting_steps(length(ball[..., :2] - centre) - radius, ball[..., 2])
    meeting = ball[np.arange(len(ball)), step]
    return columns | {
        "ball_speed": np.hypot(candidates.speed, candidates.climb),
        "ball_height": ball[..., 2].max(axis=1),
        "launch_odds": _log_odds(candidates.launch_chance),
        "aimed_odds": _log_odds(candidates.aimed_chance),
        "best_odds": _log_odds(candidates.best_chance),
        "direction_window": np.degrees(candidates.direction_window),
        "speed_window": 100 * candidates.speed_window,
        "block_gap": _block_gap(scenes, opponents, candidates.angle, ball),
        "meeting_seconds": TIMES[step],
        "meeting_x": meeting[:, 0],
        "meeting_y": meeting[:, 1],
    }


def _block_gap(scenes: Scenes, opponents: Floats, angle: Floats, ball: Floats) -> Floats:
    """How close the ball comes to an opponent in its first 0.4 s; NaN if none stands ahead of it within 5 m."""
    seen = turned(opponents - scenes.ball[:, None], angle[:, None])
    row, player = np.nonzero((seen.real > 0) & (abs(seen) <= BLOCK_METRES))
    is_early = TIMES <= LAUNCH_SECONDS + 1e-6
    body = opponents[row, player, None] + scenes.velocity[row, player, None] * TIMES[is_early, None]
    early = ball[:, is_early][row]
    gaps = np.hypot(length(early[..., :2] - body), (early[..., 2] - TOUCH_HEIGHT / 2).clip(min=0))
    gap = np.full(len(scenes), np.nan)
    np.fmin.at(gap, row, gaps.min(axis=1))
    return gap


def _cosine(first: Floats, second: Floats) -> Floats:
    """Of the angle between two vectors; 0 if either has no length."""
    return (first * second).sum(axis=-1) / np.maximum(length(first) * length(second), 1e-9)


def _least(values: Floats, cap: float) -> Floats:
    return np.fmin.reduce(values, axis=1, initial=cap)


def _log_odds(chance: Floats) -> Floats:
    # The race is a rough model: it is never trusted to be surer than 50 to 1.
    return np.log((chance + 0.02) / (1.02 - chance))
