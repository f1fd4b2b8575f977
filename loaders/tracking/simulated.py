"""Simulated matches whose kick frames, targets and blocks are known.

The game shares no physics with the models that it tests: its ball curls, bounces and slows exponentially, and its
players steer with a limited acceleration after a delay. Points on the pitch are complex numbers.
"""

import cmath
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from loaders.tracking.tables import LENGTH_CLASSES, Match, make_match

TEAMS = ("Simulated Reds", "Simulated Blues", "Simulated Greens", "Simulated Golds")
# A goalkeeper and 4-4-2, attacking to the right.
FORMATION = np.array(
    [-47, -26 - 22j, -29 - 8j, -29 + 8j, -26 + 22j, -6 - 23j, -11 - 7j, -11 + 7j, -6 + 23j, 10 - 8j, 10 + 8j]
)
SIDE = np.repeat([0, 1], 11)
SPRINT, JOG, ACCELERATION = 7.5, 3.5, 5.0
REACTION_SECONDS = 0.3
BALL_NOISE, PLAYER_NOISE, CLOCK_NOISE, CLOCK_OFFSET = 0.05, 0.02, 0.6, 0.4


@dataclass
class Play:
    """The state of one period, and the record of its frames."""

    rng: np.random.Generator
    step: float
    home: np.ndarray
    position: np.ndarray
    velocity: np.ndarray = field(default_factory=lambda: np.zeros(22, complex))
    whim: np.ndarray = field(default_factory=lambda: np.zeros(22, complex))
    frames: list[tuple[np.ndarray, complex, float]] = field(default_factory=list)

    def advance(self, ball: complex, height: float, runs: dict[int, complex]) -> None:
        """Record one frame, in which the players of `runs` sprint to their spots and the rest keep their shape."""
        wish = self.home + self.whim + 0.45 * ball.real + 0.2j * ball.imag - self.position
        wish[::11] = self.home[::11] + 0.1 * ball - self.position[::11]
        wish *= JOG / np.maximum(abs(wish), 2 * JOG)
        for player, spot in runs.items():
            way = spot - self.position[player]
            wish[player] = way * SPRINT / max(abs(way), SPRINT / 2)
        change = wish - self.velocity
        self.velocity += change / np.maximum(abs(change) / (ACCELERATION * self.step), 1)
        self.position = self.position + self.velocity * self.step
        self.frames.append((self.position, ball, height))


def match_id(seed: int) -> str:
    return f"simulated-{seed}"


def simulate_match(
    seed: int = 0, minutes: float = 45, periods: int = 2, frame_rate: float = 25
) -> tuple[Match, pl.DataFrame]:
    """A match with `minutes` in each period, and its truth: `pass_id`, `kick_frame`, `target_id` and `is_blocked`."""
    rng = np.random.default_rng(seed)
    teams = [TEAMS[(2 * seed + side) % len(TEAMS)] for side in SIDE]
    ids = pl.Series([f"{team.split()[-1].lower()}-{number % 11 + 1}" for number, team in enumerate(teams)])
    players = pl.DataFrame(
        {"player_id": ids, "team_name": teams, "is_goalkeeper": np.arange(22) % 11 == 0}
    ).with_columns(
        team_id=pl.col("player_id").str.split("-").list.first(),
        player_name=pl.col("player_id").str.replace("-", " ").str.to_titlecase(),
        is_simulated=True,
    )
    count = round(minutes * 60 * frame_rate)
    frames, passes = [], []
    for period in range(1, periods + 1):
        home = np.concatenate([FORMATION, -FORMATION]) * (1 if period % 2 else -1)
        play = Play(rng, 1 / frame_rate, home, home.copy())
        clock = {"period": pl.lit(period), "seconds": pl.col("frame") / frame_rate}
        numbered = pl.col("frame") + (period - 1) * count
        passes.append(pl.DataFrame(_play_period(play, count)).with_columns(numbered, **clock))
        frames.append(_frames_table(play, count, ids).with_columns(numbered, **clock))

    events = pl.concat(passes, how="vertical_relaxed").with_row_index("pass_id", offset=1)
    events = events.with_columns(
        pl.col("pass_id").cast(pl.String),
        *(
            ids.gather(events[column].cast(pl.Int64)).alias(column)
            for column in ("player_id", "recipient_id", "target_id")
        ),
        seconds=events["seconds"] + rng.normal(CLOCK_OFFSET, CLOCK_NOISE, events.height),
    )
    # Operators are late or early, but they log passes in the order of play.
    events = events.with_columns(pl.col("seconds").sort().over("period"))
    truth = events.select("pass_id", "target_id", "is_blocked", kick_frame="frame")
    return make_match(match_id(seed), players, pl.concat(frames), events.drop("frame", "target_id"), "simulator"), truth


def _play_period(play: Play, count: int) -> list[dict]:
    passes = []
    holder, kind = 6, "kick_off"
    ball = complex(play.position[holder])
    while len(play.frames) < count:
        ball = _carry(play, holder, ball)
        kick = len(play.frames) - 1
        target = _choose_target(play, holder)
        reach = abs(play.position[target] - ball)
        is_high = reach > 32 or kind == "throw_in"
        taker, end = _fly(play, holder, target, ball, is_high)
        is_complete = taker is not None and SIDE[taker] == SIDE[holder]
        if len(play.frames) < count:
            passes.append(
                {
                    "frame": kick,
                    "player_id": holder,
                    "target_id": target,
                    "recipient_id": taker if is_complete else None,
                    "is_complete": bool(is_complete),
                    "is_blocked": bool(
                        not is_complete and taker is not None and (len(play.frames) - 1 - kick) * play.step <= 0.4001
                    ),
                    "x": ball.real + play.rng.normal(0, 2),
                    "y": ball.imag + play.rng.normal(0, 2),
                    "kind": kind,
                    "is_high": bool(is_high),
                    "length_class": LENGTH_CLASSES[int(reach > 10) + int(reach > 30)],
                }
            )
        ball, kind = end, "open_play"
        if taker is None:
            taker = _nearest_opponent(play, holder, ball)
            kind = "throw_in" if abs(ball.imag) > 34 else "goal_kick"
            ball = complex(np.clip(ball.real, -47, 47), np.clip(ball.imag, -33, 33))
            while abs(play.position[taker] - ball) > 1:
                play.advance(ball, 0, {taker: ball})
        holder = taker
    return passes


def _carry(play: Play, holder: int, ball: complex) -> complex:
    """The holder keeps the ball at his feet for a while, and the nearest opponent closes him down."""
    play.whim = play.rng.normal(0, 4, 22) + 1j * play.rng.normal(0, 3, 22)
    presser = _nearest_opponent(play, holder, ball)
    # He stands off, on the side of his own goal.
    stance = play.home[presser // 11 * 11] - ball
    stance *= play.rng.uniform(2, 8) / abs(stance)
    foot = cmath.rect(0.5, play.rng.uniform(0, 2 * np.pi))
    for _ in range(round(play.rng.uniform(0.8, 7.5) / play.step)):
        ball += (play.position[holder] + foot - ball) * min(10 * play.step, 1) + play.velocity[holder] * play.step
        play.advance(ball, 0, {presser: ball + stance})
    return complex(ball)


def _choose_target(play: Play, holder: int) -> int:
    """Team-mates who are near, unmarked and further forward are favourites."""
    mates = np.flatnonzero((SIDE[holder] == SIDE) & (np.arange(22) != holder))
    space = abs(play.position[mates, None] - play.position[SIDE[holder] != SIDE]).min(axis=1)
    way = play.position[mates] - play.position[holder]
    appeal = (
        np.minimum(space, 10) / 4 - abs(abs(way) - 14) / 6 - np.sign(play.home[holder // 11 * 11].real) * way.real / 10
    )
    return int(mates[(appeal + play.rng.gumbel(size=10)).argmax()])


def _fly(play: Play, passer: int, target: int, ball: complex, is_high: bool) -> tuple[int | None, complex]:
    """Play the pass out: who took it, or None if it left the pitch, and where."""
    way = play.position[target] + 0.8 * play.velocity[target] - ball
    hang = 0.9 + abs(way) / 30
    speed, climb = (abs(way) / hang * 1.15, 4.9 * hang) if is_high else (7 + 0.55 * abs(way), 0.0)
    velocity = cmath.rect(speed * play.rng.lognormal(0, 0.1), cmath.phase(way) + play.rng.normal(0, 0.05))
    curl, height = play.rng.normal(0, 0.04), 0.0
    for frame in range(1, round(30 / play.step)):
        start, ball = ball, ball + velocity * play.step
        velocity *= cmath.exp((-(0.2 if height > 0.1 else 0.55) + 1j * curl) * play.step)
        height, climb = height + climb * play.step - 4.9 * play.step**2, climb - 9.8 * play.step
        if height <= 0:
            height, climb = 0.0, -0.35 * climb * (climb < -3)
        # How far along the ball's line each player stands, in frames of its travel, and how far off it.
        ahead = (play.position - start) / (ball - start)
        gaps = abs(ahead - ahead.real.clip(0, 1)) * abs(ball - start)
        gaps[passer] = np.inf
        runs = {}
        if frame * play.step > REACTION_SECONDS:
            spots = ball + velocity * (ahead.real * play.step).clip(0.1, 1.5)
            chaser = _nearest_opponent(play, passer, ball + velocity * 0.8)
            runs = {chaser: spots[chaser], target: spots[target]}
        taker = int(gaps.argmin())
        # The target is ready for the ball; anyone else may let it slip by.
        is_taken = gaps[taker] < 1.0 and height < 2 and (taker == target or play.rng.random() < 6 * play.step)
        play.advance(ball, height, runs)
        if is_taken:
            return taker, ball
        if abs(ball.real) > 52.5 or abs(ball.imag) > 34:
            break
    return None, ball


def _nearest_opponent(play: Play, player: int, spot: complex) -> int:
    return int(np.where(SIDE[player] != SIDE, abs(play.position - spot), np.inf).argmin())


def _frames_table(play: Play, count: int, ids: pl.Series) -> pl.DataFrame:
    players, ball, height = (np.array(column[:count]) for column in zip(*play.frames, strict=True))
    points = np.column_stack([players, ball])
    noise = np.append(np.full(22, PLAYER_NOISE), BALL_NOISE)
    heights = np.column_stack([np.full(players.shape, np.nan), abs(play.rng.normal(height, BALL_NOISE))])
    return pl.DataFrame(
        {
            "frame": np.repeat(np.arange(count), 23),
            "player_id": ids.extend_constant(None, 1).gather(np.tile(np.arange(23), count)),
            "x": play.rng.normal(points.real, noise).round(2).ravel(),
            "y": play.rng.normal(points.imag, noise).round(2).ravel(),
            "z": heights.round(2).ravel(),
        }
    )
