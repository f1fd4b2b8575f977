"""Kick frames against the simulator's truth, and the order-keeping choice against brute force."""

from itertools import pairwise, product

import numpy as np
import polars as pl
import pytest

from loaders.tracking.arrays import period_tracks, player_numbers
from pypolar.tracking.synchronise import NO_KICK_SCORE, best_in_order, synchronise
from pypolar.tracking.track import Track


def frame_errors(game, every=1, offset=0.0):
    """For each pass of the first half, the frames between its true kick and the one found."""
    match, truth = game
    _, numbers, track = next(period_tracks(match.frames.filter(pl.col("frame") % every == 0), match.players))
    passes = match.passes.filter(period=1).join(truth, on="pass_id", maintain_order="left")
    players = (player_numbers(passes[name], match.players) for name in ("player_id", "recipient_id"))
    kicks = synchronise(track, passes["seconds"].to_numpy() + offset, *players, passes["x", "y"].to_numpy())
    assert (np.diff(kicks.frame[kicks.frame >= 0]) > 0).all()
    assert np.nanmedian(kicks.confidence) > 0.9
    return abs(numbers[kicks.frame] - passes["kick_frame"].to_numpy()) / every


@pytest.mark.parametrize("every", [1, 2])
def test_jittered_events_find_their_kicks(game, every):
    assert (frame_errors(game, every) <= 1).mean() >= 0.95


@pytest.mark.parametrize("offset", [-3, 11.5, 2700])
def test_a_constant_between_the_clocks_changes_nothing(game, offset):
    assert frame_errors(game, offset=offset).tolist() == frame_errors(game).tolist()


def there_and_back():
    """Player 0 passes to 1 at 1 s, has the ball back at 3 s, and passes to 2 at 5 s."""
    seconds = np.arange(200) / 25
    x = np.interp(seconds, [1, 2, 3, 5, 6], [0, 15, 0, 0, -15])
    return Track(seconds, np.column_stack([x, 0 * x, 0 * x]), np.tile([[0.0, 0], [15, 0], [-15, 0]], (200, 1, 1)))


def kick_of(track, seconds, passer, recipient):
    return synchronise(track, np.array([seconds]), np.array([passer]), np.array([recipient]), np.full((1, 2), np.nan))


def test_the_receiver_decides_between_two_kicks_by_one_passer():
    track = there_and_back()
    assert kick_of(track, 3.2, 0, 1).frame.tolist() == [25]
    unsure = kick_of(track, 3.2, 0, -1)
    assert unsure.frame.tolist() == [125]
    assert 0.5 < unsure.confidence[0] < 0.8


def test_a_player_who_never_has_the_ball_gets_no_kick():
    kicks = kick_of(there_and_back(), 2, 2, 0)
    assert kicks.frame.tolist() == [-1]
    assert np.isnan(kicks.confidence[0])


def test_the_choice_is_the_best_that_keeps_the_order():
    rng = np.random.default_rng(0)
    for _ in range(150):
        frames = [np.sort(rng.choice(8, rng.integers(4), replace=False)) + 2 * event for event in range(5)]
        scores = [rng.uniform(-12, 0, len(options)) for options in frames]

        def total(choices, frames=frames, scores=scores):
            chosen = [options[choice] for options, choice in zip(frames, choices, strict=True) if choice >= 0]
            if any(early >= late for early, late in pairwise(chosen)):
                return -np.inf
            return sum(
                each[choice] if choice >= 0 else NO_KICK_SCORE for each, choice in zip(scores, choices, strict=True)
            )

        best = max(map(total, product(*(range(-1, len(options)) for options in frames))))
        assert total(best_in_order(frames, scores)) == pytest.approx(best)
