"""Everyone's place and velocity at the moment of each kick."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from pypolar.tracking.track import Bools, Floats, Ints, Track, frames_around, length, player_velocities

ON_BALL_METRES = 2.5
MAX_ON_BALL_SECONDS = 5.0
# A ball further than this from its kicker is not where the tracker says.
STRAY_METRES = 8.0


@dataclass(frozen=True)
class Scenes:
    """A row for each kick. A player who is not in view is neither a team-mate nor an opponent, nor is the passer."""

    ball: Floats  # (kicks, 2)
    position: Floats  # (kicks, players, 2)
    velocity: Floats
    passer: Ints
    is_mate: Bools  # (kicks, players)
    is_opponent: Bools
    attack: Floats  # 1 if the passer's team plays towards positive x, else -1

    def __len__(self) -> int:
        return len(self.ball)

    def take(self, rows: Ints | Bools) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def of(self, player: Ints) -> tuple[Floats, Floats]:
        """The position and velocity of one player in each scene."""
        rows = np.arange(len(self))
        return self.position[rows, player], self.velocity[rows, player]


def scenes_at(track: Track, kicks: Ints, passer: Ints, team: Ints | Bools, attack: Floats) -> Scenes:
    """`team` and `attack` have an entry for each of the track's players. A lost ball is put at the passer's feet."""
    position = track.players[kicks].astype(float)
    is_other = np.isfinite(position[..., 0]) & (np.arange(len(team)) != passer[:, None])
    is_same_team = team == team[passer, None]
    ball, feet = track.ball[kicks, :2], track.players[kicks, passer]
    is_lost = np.isnan(ball[:, 0]) | (length(ball - feet) > STRAY_METRES)
    return Scenes(
        ball=np.where(is_lost[:, None], feet, ball).astype(float),
        position=position,
        velocity=player_velocities(track, kicks),
        passer=passer,
        is_mate=is_other & is_same_team,
        is_opponent=is_other & ~is_same_team,
        attack=attack[passer],
    )


def seconds_on_ball(track: Track, kicks: Ints, passer: Ints) -> Floats:
    """How long the ball had been with the passer, up to 5 s; NaN if the frames before the kick are missing."""
    window, times = frames_around(track.seconds, kicks, -MAX_ON_BALL_SECONDS, -1e-3)
    gap = length(track.ball[window, :2] - track.players[window, passer[:, None]])
    since_away = np.where((gap > ON_BALL_METRES) & np.isfinite(times), -times, MAX_ON_BALL_SECONDS).min(axis=1)
    return np.where((np.isfinite(gap) & (times > -0.25)).any(axis=1), since_away, np.nan)
