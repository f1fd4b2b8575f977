"""Who gets to a ball first: modelled flights against the players' reach circles (Anzer and Bauer, 3.3)."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from pypolar.tracking.track import HALF_LENGTH, HALF_WIDTH, Bools, Floats, Ints

# Fine steps while the ball is fast and the circles small, so that it cannot jump a player.
TIMES = np.concatenate([np.arange(1, 16) * 0.04, 0.6 + np.arange(1, 21) * 0.08, 2.2 + np.arange(1, 16) * 0.2])
STEPS = np.diff(TIMES, prepend=0.0).astype(np.float32)
REACH_HEIGHT = 1.5
# The paper's circle has a hard edge. For chances, a player takes the ball at a rate that rises from nothing, a lunge
# outside his circle, to CONTROL_RATE a second well inside it, and that fades between chest height and a jump.
CONTROL_RATE = 12.0
EDGE_METRES = 0.5
EDGE_SHARE = 0.5
JUMP_HEIGHT = 2.6
# A team-mate must get behind the ball and tame it, while a toe to it will do for an opponent.
MATE_LUNGE = 1.5
OPPONENT_LUNGE = 2.0
TAME_SPEED = 10.0
# The pitch's true size is not in the input.
OUT_MARGIN = 1.0


@dataclass(frozen=True)
class Race:
    """The result for each direction and flight."""

    first: Ints  # (angles, flights): the first player whose circle holds the ball below 1.5 m, or -1
    chance: Floats  # (angles, players, flights): the probability that this player is the one who controls it


def race(
    origin: Floats, angles: Floats, distance: Floats, height: Floats, centre: Floats, radius: Floats, is_mate: Bools
) -> Race:
    """Play each flight in each direction from `origin`, until the ball is taken or out of play.

    `distance` and `height` are (flights, TIMES); `centre` and `radius` are the players' reach circles at TIMES.
    """
    heading = np.column_stack([np.cos(angles), np.sin(angles)])
    to_line = (np.array([HALF_LENGTH, HALF_WIDTH]) + OUT_MARGIN - np.sign(heading) * origin).clip(min=OUT_MARGIN)
    room = (to_line / np.maximum(abs(heading), 1e-9)).min(axis=1)
    rate = CONTROL_RATE * STEPS * ((JUMP_HEIGHT - height) / (JUMP_HEIGHT - REACH_HEIGHT)).clip(0, 1)
    tame = (TAME_SPEED / np.maximum(np.diff(distance, prepend=0) / STEPS, TAME_SPEED)) ** 2
    arrays = heading, room, distance.T, height.T, [rate.T, (rate * tame).T], centre - origin, radius
    return Race(*_race(is_mate.astype(np.int32), *(np.ascontiguousarray(array, np.float32) for array in arrays)))


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _race(
    side: Ints,
    heading: Floats,
    room: Floats,
    distance: Floats,
    height: Floats,
    rate: Floats,
    centre: Floats,
    radius: Floats,
) -> tuple[Ints, Floats]:
    # Flights are the innermost loop, in single precision and without branches, so that it compiles to vector code.
    zero, one = np.float32(0), np.float32(1)
    players, flights = radius.shape[0], distance.shape[1]
    first = np.empty((len(heading), flights), np.int32)
    chance = np.zeros((len(heading), players, flights), np.float32)
    hazard = np.empty((players, flights), np.float32)
    near = np.empty(players, np.int32)
    free, total = np.empty(flights, np.float32), np.empty(flights, np.float32)
    in_play, depth = np.empty(flights, np.float32), np.empty(flights, np.float32)
    for angle in range(len(heading)):
        for flight in range(flights):
            free[flight], first[angle, flight] = one, -1
        for step in range(len(STEPS)):
            is_open = False
            for flight in range(flights):
                is_in = distance[step, flight] <= room[angle]
                in_play[flight] = np.float32(is_in)
                is_unclaimed = is_in & (first[angle, flight] < 0)
                depth[flight] = zero if is_unclaimed & (height[step, flight] < REACH_HEIGHT) else np.float32(1e9)
                total[flight] = np.float32(1e-9)
                is_open |= is_unclaimed | (is_in & (free[flight] > 1e-3))
            if not is_open:
                break
            count = 0
            for player in range(players):
                x, y, size = centre[player, step, 0], centre[player, step, 1], radius[player, step]
                along, across = (
                    x * heading[angle, 0] + y * heading[angle, 1],
                    y * heading[angle, 0] - x * heading[angle, 1],
                )
                lunge = np.float32(MATE_LUNGE if side[player] else OPPONENT_LUNGE)
                if abs(across) >= size + lunge or along <= -size - lunge:
                    continue
                edge = lunge + np.float32(EDGE_METRES) + np.float32(EDGE_SHARE) * size
                player_rate = rate[side[player], step]
                for flight in range(flights):
                    ahead = along - distance[step, flight]
                    inside = size - np.sqrt(ahead * ahead + across * across)
                    is_first = inside > depth[flight]
                    first[angle, flight] = player if is_first else first[angle, flight]
                    depth[flight] = max(inside, depth[flight])
                    ease = min(max((inside + lunge) / edge, zero), one)
                    hazard[count, flight] = player_rate[flight] * in_play[flight] * ease * ease
                    total[flight] += hazard[count, flight]
                near[count] = player
                count += 1
            for flight in range(flights):
                # A rational stand-in for exp(-total), which would not vectorise.
                left = free[flight] / (one + total[flight] + total[flight] * total[flight] / np.float32(2))
                total[flight] = (free[flight] - left) / total[flight]
                free[flight] = max(left, np.float32(1e-9))
            for slot in range(count):
                for flight in range(flights):
                    chance[angle, near[slot], flight] += hazard[slot, flight] * total[flight]
    return first, chance
