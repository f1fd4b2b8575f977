"""The ball's flight from its first 0.4 s: gravity and air drag, then rolling (Anzer and Bauer, 3.1)."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numba.extending import register_jitable

from pypolar.parallel import kernel
from pypolar.tracking.track import (
    MAX_BALL_SPEED,
    Bools,
    Floats,
    Ints,
    Track,
    fit_lines,
    frames_around,
    heading,
    length,
)

GRAVITY = 9.81
# ρ C_D A / 2m, with air at 1.22 kg/m³, a drag coefficient of 0.25, and a ball of 0.038 m² and 0.4 kg.
AIR_DRAG = 1.22 * 0.25 * 0.038 / (2 * 0.4)
LAUNCH_SECONDS = 0.4
# Tracked heights below this are noise on a rolling ball.
GROUND_HEIGHT = 0.4
# Vertical over horizontal speed of a lofted pass whose height was not tracked: about 22 degrees.
LOFT = 0.4
TOUCH_METRES = 1.5
TOUCH_HEIGHT = 2.4
TOUCH_SECONDS = 0.24
INTEGRATION_STEP = 0.01
Speed = TypeVar("Speed", float, Floats)


@dataclass(frozen=True)
class Rolling:
    """The grass slows a ball by `drag` times its speed, up to the friction of a skidding ball, in m/s².

    The defaults are fitted on DFL's open data by benchmarks/tracking_physics.py.
    """

    drag: float = 0.53
    skid: float = 5.8


ROLLING = Rolling()


@register_jitable
def _rolling_deceleration(speed: Speed, drag: float, skid: float) -> Speed:
    return np.minimum(drag * speed, skid) + AIR_DRAG * speed**2


@dataclass(frozen=True)
class Launches:
    """How balls were struck, a row each; all NaN where that is not known."""

    origin: Floats  # (balls, 2)
    angle: Floats  # radians from the x axis
    speed: Floats  # along the ground
    climb: Floats  # upwards; zero for a ground pass

    def take(self, rows: Ints | Bools) -> "Launches":
        return Launches(self.origin[rows], self.angle[rows], self.speed[rows], self.climb[rows])


def flight_profiles(speed: Floats, climb: Floats, seconds: Floats, rolling: Rolling = ROLLING) -> tuple[Floats, Floats]:
    """Distance and height, each (balls, times), at increasing `seconds`. A ball that lands stays down."""
    # One signature, so that it is compiled once.
    speed, climb, intervals = (np.array(values, float) for values in (speed, climb, np.diff(seconds, prepend=0.0)))
    return _integrate(speed, climb, intervals, float(rolling.drag), float(rolling.skid))


@kernel
def _integrate(speed: Floats, climb: Floats, intervals: Floats, drag: float, skid: float) -> tuple[Floats, Floats]:
    """The midpoint rule."""

    def accelerations(forward: float, up: float, is_flying: bool) -> tuple[float, float]:
        if not is_flying:
            return -_rolling_deceleration(forward, drag, skid), 0.0
        air = AIR_DRAG * np.hypot(forward, up)
        return -air * forward, -GRAVITY - air * up

    distance, height = np.empty((len(speed), len(intervals))), np.empty((len(speed), len(intervals)))
    for ball in range(len(speed)):
        x, z, forward, up = 0.0, 0.0, speed[ball], climb[ball]
        for column in range(len(intervals)):
            count = max(round(intervals[column] / INTEGRATION_STEP), 1)
            step = intervals[column] / count
            for _ in range(count):
                is_flying = z > 0 or up > 0
                gain, lift = accelerations(forward, up, is_flying)
                mid_forward, mid_up = forward + step / 2 * gain, up + step / 2 * lift
                gain, lift = accelerations(mid_forward, mid_up, is_flying)
                x, z, forward, up = x + step * mid_forward, z + step * mid_up, forward + step * gain, up + step * lift
                if z < 0:
                    z, up = 0.0, 0.0
            distance[ball, column], height[ball, column] = x, z
    return distance, height


def trajectories(launches: Launches, seconds: Floats, rolling: Rolling = ROLLING) -> Floats:
    """x, y and z of each ball at each of `seconds`: (balls, times, 3)."""
    distance, height = flight_profiles(launches.speed, launches.climb, seconds, rolling)
    x = launches.origin[:, :1] + distance * np.cos(launches.angle)[:, None]
    y = launches.origin[:, 1:] + distance * np.sin(launches.angle)[:, None]
    return np.stack([x, y, height], axis=-1)


def first_touches(track: Track, kicks: Ints, passer: Ints, horizon: float = LAUNCH_SECONDS) -> tuple[Floats, Ints]:
    """When another player first touched each ball, and who: infinity and -1 if nobody did within `horizon`.

    A touch is a frame with the ball beside a player, after which it loses half its speed in the direction it had.
    """
    window, times = frames_around(track.seconds, kicks, 1e-3, horizon)
    ball = track.ball[window]
    gaps = np.nan_to_num(length(track.players[window] - ball[:, :, None, :2]), nan=np.inf)
    # Until the ball is clear of the passer, a bend in its track is his own doing, or the tracker's.
    is_clear = gaps[np.arange(len(kicks)), :, passer] > np.maximum(gaps.min(axis=-1), TOUCH_METRES)
    is_clear &= np.isfinite(times) & ~(ball[..., 2] > TOUCH_HEIGHT)
    now = track.seconds[window]
    earlier = np.maximum(now - LAUNCH_SECONDS, track.seconds[kicks, None])
    incoming = (ball[..., :2] - _ball_at(track, earlier)) / np.where(now > earlier, now - earlier, np.nan)[..., None]
    outgoing = (_ball_at(track, now + TOUCH_SECONDS) - ball[..., :2]) / TOUCH_SECONDS
    is_checked = (incoming * outgoing).sum(axis=-1) < (incoming**2).sum(axis=-1) / 2
    is_touch = is_checked & is_clear & (gaps.min(axis=-1) <= TOUCH_METRES)
    # The test looks ahead, so it starts to hold just before the touch: take the closest approach that follows.
    start = np.where(is_touch, times, np.inf).min(axis=1)
    nearest = np.where(is_touch & (times <= start[:, None] + TOUCH_SECONDS), gaps.min(axis=-1), np.inf).argmin(axis=1)
    at = np.arange(len(kicks)), nearest
    return np.where(np.isfinite(start), times[at], np.inf), np.where(np.isfinite(start), gaps[at].argmin(axis=-1), -1)


def fit_launches(track: Track, kicks: Ints, until: Floats, is_high: Bools, rolling: Rolling = ROLLING) -> Launches:
    """Each launch from the 0.4 s after its kick, and from no frame later than `until` seconds, the next touch.

    `is_high`, the event's own flag, stands in where the ball has no tracked height.
    """
    window, times = frames_around(track.seconds, kicks, 0, LAUNCH_SECONDS)
    ball = track.ball[window]
    is_seen = np.isfinite(times + ball[..., 0])
    times = np.where(is_seen & (times <= until[:, None]), times, np.nan)
    # Trackers often pin a hidden ball to the kicker, so the kick's own frame counts only when little else is there.
    times = np.where((times == 0) & (np.isfinite(times).sum(axis=1, keepdims=True) > 3), np.nan, times)
    origin, velocity = fit_lines(times[..., None], ball[..., :2])
    speed = length(velocity)

    heights = np.where(np.isfinite(times), ball[..., 2], np.nan)
    rise = heights + GRAVITY * times**2 / 2
    tracked_climb = np.nansum(rise * times, axis=1) / np.maximum(np.nansum((times + 0 * rise) ** 2, axis=1), 1e-9)
    has_height = np.isfinite(heights).any(axis=1)
    is_lofted = np.where(has_height, (heights > GROUND_HEIGHT).any(axis=1), is_high)
    climb = np.where(is_lofted, np.where(has_height, tracked_climb, LOFT * speed), 0.0)

    # The line's slope is the speed halfway through the window.
    halfway = np.nansum(times, axis=1) / np.maximum(np.isfinite(times).sum(axis=1), 1)
    on_grass = _rolling_deceleration(speed, rolling.drag, rolling.skid)
    slowing = np.where(is_lofted, AIR_DRAG * speed * np.hypot(speed, climb), on_grass)
    # Counted whether or not a touch cuts the fit short: fewer frames are two snapshots, or a broken track.
    is_tracked = is_seen.sum(axis=1) > 2
    known = np.where(is_tracked & (speed > 0) & (speed <= MAX_BALL_SPEED), 1.0, np.nan)
    return Launches(
        origin * known[:, None], heading(velocity) * known, (speed + slowing * halfway) * known, climb * known
    )


def fit_rolling(seconds: Floats, distances: Floats) -> Rolling:
    """The drag that best explains ground passes: `distances` is (balls, times), and NaN once a ball is touched."""
    from scipy.optimize import least_squares

    distances = distances[np.isfinite(distances).sum(axis=1) >= 4]
    if len(distances) < 5:
        raise ValueError("Too few freely rolling balls to fit a drag: it needs at least five.")
    speeds = np.arange(1.0, MAX_BALL_SPEED, 0.05)

    def misses(values: Floats) -> Floats:
        profiles, _ = flight_profiles(speeds, np.zeros_like(speeds), seconds, Rolling(*values))
        # Each ball gets the starting point and speed that suit it best.
        errors = distances[:, None] - profiles
        return np.sqrt(np.nanvar(errors, axis=2).min(axis=1))

    fit = least_squares(misses, [0.3, 3.0], bounds=(0, [3, 15]), loss="cauchy", f_scale=0.05, diff_step=0.02)
    return Rolling(*fit.x.tolist())


def _ball_at(track: Track, seconds: Floats) -> Floats:
    return np.stack([np.interp(seconds, track.seconds, track.ball[:, axis]) for axis in range(2)], axis=-1)
