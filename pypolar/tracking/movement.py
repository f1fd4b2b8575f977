"""Where a player can get to: a circle that drifts with his velocity and grows (Anzer and Bauer, 3.2)."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pypolar.tracking.track import (
    MAX_PLAYER_SPEED,
    Floats,
    Track,
    frame_step,
    heading,
    length,
    player_velocities,
    turned,
)

HORIZONS = (0.4, 0.8, 1.2, 1.6, 2.0, 2.4, 2.8)
SPEED_BIN = 0.5
MIN_BIN_SIZE = 200
# The paper takes the convex hull, which one tracking error can stretch without limit.
COVERAGE = 0.995


@dataclass(frozen=True)
class Movement:
    """The defaults are fitted on DFL's open data by benchmarks/tracking_physics.py."""

    inertia_seconds: float = 2.32
    standing_pace: float = 4.62
    acceleration_seconds: float = 0.76
    # A player who is already running covers more ground in every direction than one who stands.
    speed_gain: float = 0.38

    def drift(self, seconds: Floats) -> Floats:
        """How far the circle's centre has moved, for each m/s of the player's velocity."""
        return _fading(seconds, self.inertia_seconds)

    def growth(self, seconds: Floats) -> Floats:
        """The circle's radius, for each m/s of `pace`."""
        return seconds - _fading(seconds, self.acceleration_seconds)

    def pace(self, speed: Floats) -> Floats:
        """The rate at which the circle of a player now moving at `speed` comes to grow."""
        return self.standing_pace + self.speed_gain * speed


MOVEMENT = Movement()


def _fading(seconds: Floats, time_constant: float) -> Floats:
    """The distance covered by a speed of 1 m/s that dies away."""
    return -time_constant * np.expm1(-seconds / time_constant)


def reach_circles(
    position: Floats, velocity: Floats, seconds: Floats, movement: Movement = MOVEMENT
) -> tuple[Floats, Floats]:
    """The centres (..., times, 2) and radii (..., times) of the ground that players can reach in each of `seconds`."""
    centre = position[..., None, :] + velocity[..., None, :] * movement.drift(seconds)[:, None]
    return centre, movement.pace(length(velocity))[..., None] * movement.growth(seconds)


def observed_circles(tracks: Iterable[Track]) -> Floats:
    """Rows of speed, seconds, centre, radius and count: the circle that held players of one speed by then."""
    runs = np.concatenate([run for track in tracks for run in _runs(track)])
    circles = []
    for horizon in HORIZONS:
        speed, _, ahead, aside = runs[runs[:, 1] == horizon].T
        bins, counts = np.unique(speed // SPEED_BIN, return_counts=True)
        for speed_bin in bins[counts >= MIN_BIN_SIZE]:
            chosen = speed // SPEED_BIN == speed_bin
            centre = np.quantile(ahead[chosen], [1 - COVERAGE, COVERAGE]).mean()
            radius = np.quantile(np.hypot(ahead[chosen] - centre, aside[chosen]), COVERAGE)
            circles.append((speed[chosen].mean(), horizon, centre, radius, chosen.sum()))
    return np.array(circles).reshape(-1, 5)


def fit_movement(tracks: Iterable[Track]) -> Movement:
    """The model closest to the observed circles, each speed counting alike."""
    from scipy.optimize import least_squares

    speed, seconds, centre, radius, _ = observed_circles(tracks).T
    if len(speed) < len(HORIZONS):
        raise ValueError("Too little continuous tracking to fit a movement model: it needs a few minutes of play.")

    def misses(values: Floats) -> Floats:
        model = Movement(*values)
        return np.concatenate(
            [speed * model.drift(seconds) - centre, model.pace(speed) * model.growth(seconds) - radius]
        )

    fit = least_squares(
        misses, [1.0, 7.0, 1.0, 0.1], bounds=([0.05, 0, 0.05, -1], [10, MAX_PLAYER_SPEED, 10, 1]), loss="soft_l1"
    )
    return Movement(*fit.x.tolist())


def _runs(track: Track) -> Iterable[Floats]:
    """For each horizon, rows of speed, horizon, and the metres moved along and across the starting velocity."""
    step = frame_step(track.seconds)
    starts = np.arange(0, len(track.seconds), max(round(HORIZONS[0] / step), 1))
    velocity = player_velocities(track, starts)
    speed, angle = length(velocity), heading(velocity)
    for horizon in HORIZONS:
        ends = np.searchsorted(track.seconds, track.seconds[starts] + horizon - step / 2).clip(
            max=len(track.seconds) - 1
        )
        moved = turned(track.players[ends] - track.players[starts], angle)
        is_on_time = abs(track.seconds[ends] - track.seconds[starts] - horizon) <= step / 2
        kept = is_on_time[:, None] & (abs(moved) <= MAX_PLAYER_SPEED * horizon)
        yield np.column_stack([speed[kept], np.full(kept.sum(), horizon), moved.real[kept], moved.imag[kept]])
