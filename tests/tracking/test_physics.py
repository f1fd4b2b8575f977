"""The ball, the players and the race between them, against closed forms and brute force."""

from dataclasses import astuple

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from pypolar.tracking import flight, movement, receiver, search
from pypolar.tracking.features import pass_features, pressure
from pypolar.tracking.flight import Launches, Rolling
from pypolar.tracking.race import TIMES, race
from pypolar.tracking.scene import Scenes, scenes_at, seconds_on_ball
from pypolar.tracking.track import Track, attack_directions, player_velocities

DRAG = 1.22 * 0.25 * 0.038 / (2 * 0.4)


def thrown(speed, climb):
    """The paper's equation, solved by SciPy."""

    def rates(_, state):
        velocity = state[2:]
        return [*velocity, *(np.array([0, -9.81]) - DRAG * np.hypot(*velocity) * velocity)]

    return solve_ivp(rates, (0, 4), [0, 0, speed, climb], dense_output=True, rtol=1e-9).sol


def scene(mates, opponents, velocities=None):
    """One kick from the centre spot by player 0, who attacks to the right."""
    position = np.array([[(0, 0), *mates, *opponents]], float)
    side = np.array([[0] + [1] * len(mates) + [2] * len(opponents)])
    velocity = np.zeros_like(position)
    for player, value in (velocities or {}).items():
        velocity[0, player] = value
    return Scenes(np.zeros((1, 2)), position, velocity, np.array([0]), side == 1, side == 2, np.ones(1))


def launch(speed, climb=0.0, angle=0.0):
    return Launches(np.zeros((1, 2)), np.array([angle]), np.array([float(speed)]), np.array([float(climb)]))


def played(scenes, launches, target=1):
    """The features of the pass as struck."""
    found = search.search_passes(scenes, launches, np.array([target]))
    return {name: values[found.style == 0].item() for name, values in pass_features(scenes, found).items()}


def test_a_lofted_ball_follows_the_papers_equation_and_then_stays_down():
    seconds = np.arange(1, 41) / 10
    (distance,), (height,) = flight.flight_profiles(np.array([20.0]), np.array([10.0]), seconds)
    true_distance, true_height = thrown(20, 10)(seconds)[:2]
    is_flying = true_height > 0
    assert distance[is_flying] == pytest.approx(true_distance[is_flying], abs=0.01)
    assert height == pytest.approx(true_height.clip(min=0), abs=0.01)
    assert (np.diff(distance[~is_flying], 2) < 0).all()


def test_a_rolling_ball_follows_the_closed_form():
    seconds = np.array([0.5, 2, 5])
    (distance,), _ = flight.flight_profiles(np.array([9.0]), np.zeros(1), seconds, Rolling(0.5, 99))
    assert distance == pytest.approx(np.log1p(DRAG * 9 / 0.5 * -np.expm1(-0.5 * seconds)) / DRAG, abs=1e-3)


@pytest.mark.parametrize("rate", [10, 25, 50])
def test_the_launch_is_read_from_the_first_frames_alone(rate):
    seconds = np.arange(rate) / rate
    distance, height = thrown(18, 7)(seconds)[:2]
    ball = np.column_stack([5 + distance * np.cos(1), distance * np.sin(1), height])
    ball[seconds > 0.41] = 30
    track = Track(seconds, ball, np.zeros((rate, 1, 2)))
    found = flight.fit_launches(track, np.array([0]), np.array([np.inf]), np.array([False]))
    assert found.angle == pytest.approx([1])
    assert found.origin[0] == pytest.approx([5, 0], abs=0.1)
    assert [found.speed[0], found.climb[0]] == pytest.approx([18, 7], abs=0.4)


def test_the_rolling_drag_is_recovered():
    seconds, rng = np.arange(1, 16) / 8, np.random.default_rng(0)

    def roll(speed):
        slowing = lambda _, state: [state[1], -min(0.4 * state[1], 4) - DRAG * state[1] ** 2]  # noqa: E731
        return solve_ivp(slowing, (0, 2), [0, speed], t_eval=seconds, rtol=1e-7).y[0]

    distances = np.array([roll(speed) for speed in np.linspace(5, 22, 12)]) + rng.normal(0, 0.01, (12, 15))
    found = flight.fit_rolling(seconds, distances)
    assert (found.drag, found.skid) == pytest.approx((0.4, 4), rel=0.05)
    with pytest.raises(ValueError, match="at least five"):
        flight.fit_rolling(seconds, distances[:3])


@pytest.mark.parametrize(("rebound", "expected"), [(-5, (0.28, 1)), (15, (np.inf, -1))])
def test_a_touch_needs_a_player_beside_the_ball_and_a_change_of_course(rebound, expected):
    seconds = np.arange(30) / 25
    x = np.where(seconds <= 0.28, 15 * seconds, 4.2 + rebound * (seconds - 0.28))
    players = np.tile([[0, 0], [4.3, 0.4]], (30, 1, 1))
    track = Track(seconds, np.column_stack([x, 0 * x, 0 * x]), players)
    (when,), (who,) = flight.first_touches(track, np.array([0]), np.array([0]))
    assert (when, who) == pytest.approx(expected)


def test_the_movement_model_is_recovered_from_sprints_in_every_direction():
    # Each player jogs at first, and then his velocity relaxes, within about a second, to 7 m/s in his own direction.
    seconds, rng = np.arange(29) / 10, np.random.default_rng(0)
    speed, heading = rng.choice([1.2, 2.7, 4.2], 2_000), np.exp(2j * np.pi * rng.random(2_000))
    faded = 1 - np.exp(-seconds[:, None])
    place = speed * faded + 7 * heading * (seconds[:, None] - faded)
    players = np.stack([place.real, place.imag], axis=-1)
    velocities = np.broadcast_to(np.column_stack([speed, 0 * speed]), players.shape)
    # One track for each horizon, seen only at its two ends, so that every run starts with the sprint.
    seen = [np.isin(np.arange(29), [0, end])[:, None, None] for end in range(4, 29, 4)]
    tracks = [Track(seconds, np.zeros((29, 3)), np.where(each, players, np.nan), velocities) for each in seen]
    found = movement.fit_movement(tracks)
    assert astuple(found) == pytest.approx((1, 7, 1, 0), abs=0.05)
    with pytest.raises(ValueError, match="Too little"):
        movement.fit_movement(tracks[:1])


def test_velocities_are_smoothed_unless_the_provider_gives_them():
    seconds, rng = np.arange(50) / 25, np.random.default_rng(0)
    players = seconds[:, None, None] * np.tile([3.0, -4.0], (200, 1)) + rng.normal(0, 0.05, (50, 200, 2))
    players[24] = np.nan
    smoothed = player_velocities(Track(seconds, np.zeros((50, 3)), players), np.array([25]))[0]
    assert smoothed.mean(axis=0) == pytest.approx([3, -4], abs=0.05)
    assert smoothed.std(axis=0).max() < 0.2  # Neighbouring frames alone would give 1.8.
    given = Track(seconds, np.zeros((50, 3)), players, np.ones_like(players))
    assert (player_velocities(given, np.array([25])) == 1).all()


@pytest.mark.parametrize("goalkeepers", [[True, False, True, False], [True, False, False, False], [False] * 4])
def test_a_team_attacks_away_from_its_own_end(goalkeepers):
    track = Track(np.zeros(1), np.zeros((1, 3)), np.array([[[45, 0], [-5, 0], [-45, 0], [5, 0]]], float))
    assert attack_directions(track, np.arange(4) < 2, np.array(goalkeepers)).tolist() == [-1, -1, 1, 1]


def test_a_scene_leaves_out_the_unseen_and_puts_a_lost_ball_at_the_passers_feet():
    players = np.tile([[1, 2], [9, 9], [np.nan, np.nan], [5, 5]], (3, 1, 1))
    track = Track(np.arange(3.0), np.array([[1.5, 2, 0], [np.nan] * 3, [40, 0, 0]]), players)
    scenes = scenes_at(track, np.arange(3), np.zeros(3, int), np.array([0, 0, 0, 1]), np.ones(4))
    assert scenes.ball.tolist() == [[1.5, 2], [1, 2], [1, 2]]
    assert (scenes.is_mate[0].tolist(), scenes.is_opponent[0].tolist()) == ([0, 1, 0, 0], [0, 0, 0, 1])


def test_time_on_the_ball_counts_from_its_arrival():
    seconds = np.arange(40) / 10
    ball = np.column_stack([np.where(seconds < 1.05, 9, 0.5), 0 * seconds, 0 * seconds])
    found = seconds_on_ball(Track(seconds, ball, np.zeros((40, 1, 2))), np.array([30, 0]), np.zeros(2, int))
    assert found == pytest.approx([2, np.nan], nan_ok=True)


def test_pressure_is_andrienkos():
    def on_origin(*opponents):
        return pressure(np.zeros((1, 2)), np.array([opponents], float), np.array([[50.0, 0]])).item()

    # The oval reaches 9 m towards the goal, 3 m away from it, and 3 + 6 × 0.275 / 1.3 m to the side.
    assert on_origin((4.5, 0)) == on_origin((-1.5, 0)) == pytest.approx(100 * 0.5**1.75)
    assert on_origin((0, 2)) == pytest.approx(100 * (1 - 2 / 4.26923) ** 1.75, abs=1e-3)
    assert on_origin((4.5, 0), (-1.5, 0), (-3.1, 0), (np.nan, np.nan)) == pytest.approx(200 * 0.5**1.75)


def test_the_race_finds_the_first_player_as_brute_force_does():
    rng = np.random.default_rng(0)
    circles = movement.reach_circles(rng.uniform(-30, 30, (9, 2)), rng.normal(0, 2, (9, 2)), TIMES)
    angles = rng.uniform(-np.pi, np.pi, 30)
    distance, height = flight.flight_profiles(rng.uniform(6, 28, 8), np.repeat([0, 8.0], 4), TIMES)
    result = race(np.zeros(2), angles, distance, height, *circles, np.arange(9) < 4)

    def first(angle, ball):
        for step in range(len(TIMES)):
            x, y = distance[ball, step] * np.cos(angle), distance[ball, step] * np.sin(angle)
            if abs(x) > 53.5 or abs(y) > 35:
                break
            inside = circles[1][:, step] - np.hypot(*(circles[0][:, step] - [x, y]).T)
            if height[ball, step] < 1.5 and inside.max() > 0:
                return inside.argmax()
        return -1

    assert result.first.tolist() == [[first(angle, ball) for ball in range(8)] for angle in angles]
    assert len(np.unique(result.first)) > 6
    assert result.chance.min() >= 0
    assert result.chance.sum(axis=1).max() <= 1 + 1e-5


def test_the_target_is_the_first_to_reach_the_ball_below_chest_height():
    scenes = scene([(12, 0), (36, 3), (-10, 0)], [(20, 20)])
    for rule in receiver.first_to_reach, lambda *given: receiver.most_likely_target(*given)[0]:
        assert [rule(scenes, launch(20, climb)).item() for climb in (0, 10)] == [1, 2]
    assert receiver.nearest_to_line(scenes, launch(20, 10)).item() == 1


def test_a_bystander_whom_a_hard_ball_only_clips_fools_the_papers_rule_alone():
    scenes = scene([(14, 0.7), (30, 0)], [(20, 20)])
    assert receiver.first_to_reach(scenes, launch(28)).item() == 1
    assert receiver.most_likely_target(scenes, launch(28))[0].item() == 2


def test_a_runner_is_the_target_of_a_ball_into_his_path():
    mates = [(20, -7), (20, 6)]
    assert receiver.most_likely_target(scene(mates, [(-9, 9)]), launch(14))[0].item() == 2
    assert receiver.most_likely_target(scene(mates, [(-9, 9)], {1: (0, 6)}), launch(14))[0].item() == 1


def test_the_direction_window_is_the_open_run_nearest_the_pass_even_across_the_seam():
    is_open = np.zeros((4, 180), bool)
    is_open[:2, [178, 179, 0, 50, 51]] = is_open[2] = True
    start, width = search.direction_windows(is_open, np.array([1, 49, 7, 7]))
    assert np.degrees(width) == pytest.approx([6, 4, 360, 0])
    assert np.degrees(start[:2]) % 360 == pytest.approx([175, 279])
    assert np.isnan(start[3])


def test_markers_narrow_the_windows_and_lower_the_odds():
    free = played(scene([(20, 0)], [(-20, 20), (-20, -20)]), launch(15))
    marked = played(scene([(20, 0)], [(14, 3), (14, -3)]), launch(15))
    for name in "direction_window", "speed_window", "launch_odds", "aimed_odds", "best_odds", "target_space":
        assert marked[name] < free[name], name
    assert (marked["distance"], marked["target_space"]) == pytest.approx((20, np.hypot(6, 3)))
    assert marked["lane_angle"] == pytest.approx(np.degrees(np.arctan2(3, 14)))
    assert (marked["bypassed_opponents"], free["bypassed_opponents"]) == (2, 0)


def test_only_an_opponent_ahead_and_within_five_metres_can_block():
    gaps = [played(scene([(20, 0)], [spot, (30, 30)]), launch(15))["block_gap"] for spot in [(3, 1), (-1, 0), (6, 0)]]
    assert gaps == pytest.approx([1, np.nan, np.nan], abs=0.05, nan_ok=True)


def test_the_search_lifts_the_ball_over_a_wall_and_leads_a_runner():
    wall = [(10, y) for y in range(-8, 9, 2)]
    found = search.search_passes(scene([(30, 0), (-15, 0)], wall, {2: (0, 6)}), launch(15), np.array([-1]))
    assert sorted(zip(found.target, found.style, strict=True)) == [(1, 1), (1, 2), (2, 1), (2, 2)]
    ground, lofted = found.aimed_chance[found.target == 1]
    assert ground < 0.5 < 0.8 < lofted
    assert (np.sin(found.angle[found.target == 2]) > 0.2).all()


def test_features_do_not_depend_on_the_end_that_a_team_attacks():
    rng = np.random.default_rng(1)
    ours = scene([(18, 6), (-7, 12)], rng.uniform(-25, 25, (10, 2)), dict(enumerate(rng.normal(0, 2, (13, 2)))))
    turned = Scenes(
        ours.ball, -ours.position, -ours.velocity, ours.passer, ours.is_mate, ours.is_opponent, -ours.attack
    )
    expected = played(ours, launch(15, angle=0.3))
    expected |= {name: -expected[name] for name in ("meeting_x", "meeting_y")}
    assert played(turned, launch(15, angle=0.3 - np.pi)) == pytest.approx(expected, abs=1e-3, nan_ok=True)
