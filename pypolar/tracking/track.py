"""One period of tracking data as arrays, and what is read straight off it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
# Frames further apart than this are not one movement: it allows one lost frame at 10 Hz.
MAX_GAP_SECONDS = 0.21
SMOOTHING_SECONDS = 0.2
MAX_PLAYER_SPEED = 11.0
# No kick is this fast, so a faster step is the tracker finding the ball somewhere else.
MAX_BALL_SPEED = 45.0


@dataclass(frozen=True)
class Track:
    """Metres from the centre spot, in order of time. Whatever was not seen is NaN."""

    seconds: Floats  # (frames,)
    ball: Floats  # (frames, 3)
    players: Floats  # (frames, players, 2)
    velocities: Floats | None = None  # like players, where the provider gives them


def length(vectors: Floats) -> Floats:
    """The length on the ground of each vector in the last axis."""
    return np.hypot(vectors[..., 0], vectors[..., 1])


def turned(vectors: Floats, angle: Floats) -> NDArray[np.complexfloating]:
    """Each vector in the last axis as a complex number: its real part runs along `angle`, and the other across it."""
    return (vectors[..., 0] + 1j * vectors[..., 1]) * np.exp(-1j * angle)


def heading(vectors: Floats) -> Floats:
    """The angle from the x axis of each vector in the last axis."""
    return np.arctan2(vectors[..., 1], vectors[..., 0])


def frame_step(seconds: Floats) -> float:
    """The usual time between frames, or the longest allowed gap if the frames are lone snapshots."""
    return min(float(np.median(np.diff(seconds))), MAX_GAP_SECONDS) if len(seconds) > 1 else MAX_GAP_SECONDS


def frames_around(seconds: Floats, frames: Ints, start: float, end: float) -> tuple[Ints, Floats]:
    """For each frame, the frames from `start` to `end` seconds after it, and their times counted from it.

    Rows have one length, so some cells are padding: their time is NaN.
    """
    step = frame_step(seconds)
    wanted = frames[:, None] + np.arange(int(np.floor(start / step)), int(np.ceil(end / step)) + 1)
    window = wanted.clip(0, len(seconds) - 1)
    times = seconds[window] - seconds[frames, None]
    is_inside = (window == wanted) & (times >= start - 1e-6) & (times <= end + 1e-6)
    return window, np.where(is_inside, times, np.nan)


def fit_lines(times: Floats, values: Floats) -> tuple[Floats, Floats]:
    """Least-squares intercepts and slopes along axis 1, skipping NaN. Under two points give NaN."""
    is_seen = np.isfinite(times + values)
    times, values = np.where(is_seen, times, 0.0), np.where(is_seen, values, 0.0)
    count = np.where(is_seen.sum(axis=1) > 1, is_seen.sum(axis=1), np.nan)
    mean_time, mean_value = times.sum(axis=1) / count, values.sum(axis=1) / count
    slope = ((times * values).sum(axis=1) / count - mean_time * mean_value) / (
        (times**2).sum(axis=1) / count - mean_time**2
    )
    return mean_value - slope * mean_time, slope


def player_velocities(track: Track, frames: Ints) -> Floats:
    """Each player's velocity at the frames: the provider's, else a line through 0.2 s either side, else zero."""
    window, times = frames_around(track.seconds, frames, -SMOOTHING_SECONDS, SMOOTHING_SECONDS)
    _, velocity = fit_lines(times[:, :, None, None], track.players[window])
    if track.velocities is not None:
        velocity = np.where(np.isnan(track.velocities[frames]), velocity, track.velocities[frames])
    velocity = np.nan_to_num(velocity)
    return velocity * (MAX_PLAYER_SPEED / np.maximum(length(velocity), MAX_PLAYER_SPEED))[..., None]


def attack_directions(track: Track, is_first_team: Bools, is_goalkeeper: Bools) -> Floats:
    """For each player, 1 if his team attacks towards positive x in this period, else -1.

    Goalkeepers stand at the end they defend. If neither is seen, the team that is further left defends the left.
    """
    x = track.players[:, :, 0]
    counts, sums = np.isfinite(x).sum(axis=0), np.nansum(x, axis=0, dtype=float)

    def lead(chosen: Bools) -> float:
        first, second = (
            sums[chosen & team].sum() / max(counts[chosen & team].sum(), 1) for team in (is_first_team, ~is_first_team)
        )
        return float(second - first)

    first_direction = 1.0 if (lead(is_goalkeeper) or lead(counts > 0)) >= 0 else -1.0
    return np.where(is_first_team, first_direction, -first_direction)
