"""Every sensible pass from one spot: the windows of a target, and the best pass to him (Anzer and Bauer, 3.4 and 7)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from pypolar.parallel import thread_map
from pypolar.tracking.flight import ROLLING, Launches, Rolling, flight_profiles
from pypolar.tracking.movement import MOVEMENT, Movement, reach_circles
from pypolar.tracking.race import TIMES, race
from pypolar.tracking.scene import Scenes
from pypolar.tracking.track import Floats, Ints, heading

ANGLE_STEP = np.radians(2)
ANGLES = np.arange(-90, 90) * ANGLE_STEP
# Ground passes, driven passes and high ones. LOFTS is vertical over horizontal speed.
SPEEDS = np.concatenate([np.geomspace(6, 28, 16), np.geomspace(13, 30, 8), np.geomspace(8, 24, 8)])
LOFTS = np.repeat([0.0, 0.3, 0.6], [16, 8, 8])
SPEED_CELLS = np.concatenate([np.gradient(SPEEDS[loft == LOFTS]) for loft in np.unique(LOFTS)])
# How far a kick strays from the intention. Without it the best pass is always one through the eye of a needle.
ANGLE_ERROR = np.radians(4)
SPEED_ERROR = 0.12
STYLES = ("played", "ground", "lofted")
_ERRORS = np.where(LOFTS[:, None] == LOFTS, abs(np.log(SPEEDS[:, None] / SPEEDS)) / SPEED_ERROR, np.inf)
_WEIGHTS = np.where(_ERRORS < 4, np.exp(-(_ERRORS**2) / 2), 0)
# Row: the flight that is meant. Column: the chance of each flight that is struck.
SPEED_BLUR = (_WEIGHTS / _WEIGHTS.sum(axis=1, keepdims=True)).astype(np.float32)


@dataclass(frozen=True)
class Candidates:
    """A row for the pass as played, and for the best ground pass and the best lofted pass to each team-mate."""

    scene: Ints
    target: Ints
    style: Ints  # into STYLES
    angle: Floats
    speed: Floats
    climb: Floats
    # The probability that any team-mate gets this very ball.
    launch_chance: Floats
    # The probability that the target gets a ball that is meant like this one, and the best that he offers.
    aimed_chance: Floats
    best_chance: Floats
    # The directions, in radians and anticlockwise, in which some flight gets to the target first.
    direction_start: Floats
    direction_window: Floats
    # The span of speeds that get to him first in this direction, as a share of this speed.
    speed_window: Floats


def search_passes(
    scenes: Scenes, played: Launches, target: Ints, movement: Movement = MOVEMENT, rolling: Rolling = ROLLING
) -> Candidates:
    """Search each scene. Its played pass gets a row if its launch is known and its `target` is not -1."""
    grid = flight_profiles(SPEEDS, SPEEDS * LOFTS, TIMES, rolling)
    distance, height = flight_profiles(played.speed, played.climb, TIMES, rolling)

    def search(row: int) -> list[np.ndarray]:
        players = np.flatnonzero(scenes.is_mate[row] | scenes.is_opponent[row])
        is_mate = scenes.is_mate[row, players]
        mates = players[is_mate]
        circles = reach_circles(scenes.position[row, players], scenes.velocity[row, players], TIMES, movement)
        result = race(scenes.ball[row], ANGLES, *grid, *circles, is_mate)
        chance = result.chance[:, is_mate]
        # Not one large matrix product: BLAS would use threads, which cost tenfold when another program is running.
        aimed = gaussian_filter1d(chance, ANGLE_ERROR / ANGLE_STEP, axis=0, mode="wrap") @ SPEED_BLUR.T

        mate, style, angle, flight = np.concatenate(list(_best_cells(aimed, scenes, row, mates)), axis=1)
        launch = np.stack(
            [ANGLES[angle], SPEEDS[flight], (SPEEDS * LOFTS)[flight], chance[angle, :, flight].sum(axis=1)]
        )
        if target[row] >= 0 and np.isfinite(played.speed[row]):
            exact = race(played.origin[row], played.angle[[row]], distance[[row]], height[[row]], *circles, is_mate)
            struck = played.angle[row], played.speed[row], played.climb[row]
            launch = np.column_stack([launch, [*struck, exact.chance[0, is_mate, 0].sum()]])
            cell = np.searchsorted(mates, target[row]), 0, *_nearest_cell(*struck)
            mate, style, angle, flight = np.column_stack([[mate, style, angle, flight], cell])

        is_first = np.append(players, -1)[result.first] == mates[:, None, None]
        speeds = is_first[mate, angle] & (LOFTS[flight, None] == LOFTS)
        return [
            np.full(len(mate), row),
            mates[mate],
            style,
            *launch,
            aimed[angle, mate, flight],
            aimed.max(axis=0).max(axis=1)[mate],
            *direction_windows(is_first.any(axis=2)[mate], angle),
            speeds @ SPEED_CELLS / launch[1],
        ]

    parts = thread_map(search, range(len(scenes)))
    return Candidates(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def direction_windows(is_open: np.ndarray, angle: Ints) -> tuple[Floats, Floats]:
    """The start and width of the unbroken run of open ANGLES that is nearest to `angle`, for each row of `is_open`."""
    count = len(ANGLES)
    turns = abs((np.arange(count) - angle[:, None] + count // 2) % count - count // 2)
    seed = np.where(is_open, turns, count).argmin(axis=1)
    is_open = np.take_along_axis(is_open, (seed[:, None] + np.arange(count)) % count, axis=1)
    onwards = np.cumprod(is_open, axis=1).sum(axis=1)
    backwards = np.minimum(np.cumprod(is_open[:, ::-1], axis=1).sum(axis=1), count - onwards)
    start = np.where(onwards > 0, ANGLES[seed] - (backwards + 0.5) * ANGLE_STEP, np.nan)
    return start, (onwards + backwards) * ANGLE_STEP


def _best_cells(aimed: Floats, scenes: Scenes, row: int, mates: Ints) -> Iterator[Ints]:
    """For ground and for lofted passes: the rows mate, style, angle and flight of each team-mate's best."""
    bearing = heading(scenes.position[row, mates] - scenes.ball[row])
    # A team-mate whom no pass reaches still gets a plausible one: the tie goes to a hard ball straight at him.
    towards = 1e-6 * np.cos(ANGLES - bearing[:, None])[..., None] * SPEEDS
    merit = aimed.transpose(1, 0, 2) + towards.astype(np.float32)
    for style, flights in enumerate((np.flatnonzero(LOFTS == 0), np.flatnonzero(LOFTS > 0)), start=1):
        best = merit[:, :, flights[0] : flights[-1] + 1].reshape(len(mates), -1).argmax(axis=1)
        yield np.stack(
            [np.arange(len(mates)), np.full(len(mates), style), best // len(flights), flights[best % len(flights)]]
        )


def _nearest_cell(angle: float, speed: float, climb: float) -> tuple[int, int]:
    unlike = 100 * abs(LOFTS - climb / speed) + abs(np.log(SPEEDS / speed))
    return round((angle - ANGLES[0]) / ANGLE_STEP) % len(ANGLES), int(unlike.argmin())
