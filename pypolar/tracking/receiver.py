"""Whom a pass was meant for (Anzer and Bauer, 3.3). No rule here is told who received it."""

import numpy as np

from pypolar.tracking.flight import ROLLING, Launches, Rolling, flight_profiles, trajectories
from pypolar.tracking.movement import MOVEMENT, Movement, reach_circles
from pypolar.tracking.race import REACH_HEIGHT, TIMES, race
from pypolar.tracking.scene import Scenes
from pypolar.tracking.track import Floats, Ints, length, turned


def meeting_steps(gap: Floats, height: Floats) -> tuple[Ints, Floats]:
    """The step at which a player first reaches the ball, or else comes closest, and the metres that he lacks then.

    `gap` is the ball's distance outside his circle, with TIMES as its last axis.
    """
    shortfall = np.where(height < REACH_HEIGHT, gap.clip(min=0), np.inf)
    return shortfall.argmin(axis=-1), shortfall.min(axis=-1)


def first_to_reach(
    scenes: Scenes, launches: Launches, movement: Movement = MOVEMENT, rolling: Rolling = ROLLING
) -> Ints:
    """The paper's rule: the first team-mate who can reach the ball below 1.5 m; if none can, the closest to it."""
    ball = trajectories(launches, TIMES, rolling)[:, None]
    centre, radius = reach_circles(scenes.position, scenes.velocity, TIMES, movement)
    step, shortfall = meeting_steps(np.nan_to_num(length(ball[..., :2] - centre) - radius, nan=np.inf), ball[..., 2])
    rank = np.where(shortfall > 0, len(TIMES) + np.minimum(shortfall, 1e6), step)
    return np.where(scenes.is_mate, rank, np.inf).argmin(axis=1)


def nearest_to_line(scenes: Scenes, launches: Launches) -> Ints:
    """A baseline with no physics: the team-mate who stands closest to the ball's line of travel."""
    seen = turned(scenes.position - launches.origin[:, None], launches.angle[:, None])
    return np.where(scenes.is_mate, np.where(seen.real > 0, abs(seen.imag), abs(seen)), np.inf).argmin(axis=1)


def most_likely_target(
    scenes: Scenes, launches: Launches, movement: Movement = MOVEMENT, rolling: Rolling = ROLLING
) -> tuple[Ints, Floats]:
    """The team-mate most likely to control the ball if no opponent did, and that probability.

    Unlike the paper's rule, it passes over a bystander whose circle a fast ball only clips.
    """
    target = first_to_reach(scenes, launches, movement, rolling)
    confidence = np.zeros(len(scenes))
    distance, height = flight_profiles(launches.speed, launches.climb, TIMES, rolling)
    for row, is_mate in enumerate(scenes.is_mate):
        circles = reach_circles(scenes.position[row, is_mate], scenes.velocity[row, is_mate], TIMES, movement)
        result = race(
            launches.origin[row], launches.angle[[row]], distance[[row]], height[[row]], *circles, is_mate[is_mate]
        )
        chance = result.chance[0, :, 0]
        if chance.max() > 0:
            target[row], confidence[row] = np.flatnonzero(is_mate)[chance.argmax()], min(chance.max(), 1)
    return target, confidence
