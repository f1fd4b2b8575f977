"""The frame in which each pass was kicked (Anzer and Bauer, Appendix A).

A kick is a moment when the ball is at the passer, changes its velocity and leaves him. Each pass has a few such
moments near its event time. Each gets a score, read as a log-likelihood, and the passes take the best combination
that keeps their order.
"""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d

from pypolar.tracking.track import MAX_BALL_SPEED, MAX_GAP_SECONDS, Floats, Ints, Track, frame_step, length

SEARCH_SECONDS = 6.0
# The velocities before and after a moment are measured over a span that rides out the tracker's jumps, and over one
# that ends before a block.
SPAN_SECONDS = 0.4
SPANS = (SPAN_SECONDS, 0.12)
KICK_METRES = 2.5
KICK_HEIGHT = 3.0
# The paper's receiver rule.
RECEIVE_METRES = 2.0
RECEIVE_SECONDS = 5.0
# How far off an event's time and place usually are.
CLOCK_SECONDS = 1.0
PLACE_METRES = 6.0
# One clock may count from the start of the recording, or of the match. Fewer passes could agree by chance.
MAX_OFFSET_SECONDS = 7_200
MIN_OFFSET_PASSES = 10
# The score of leaving a pass unmatched.
NO_KICK_SCORE = -9.0


@dataclass(frozen=True)
class Kicks:
    """For each pass: its index into the track's frames, or -1, and that moment's share of the pass's evidence."""

    frame: Ints
    confidence: Floats


def synchronise(track: Track, seconds: Floats, passer: Ints, recipient: Ints, place: Floats) -> Kicks:
    """Find the kicks of one period's passes, given in order of event time.

    `passer` and `recipient` index the track's players, with -1 for none. `place` is the event's x and y, or NaN.
    """
    if len(seconds) == 0:
        return Kicks(np.zeros(0, int), np.zeros(0))
    step = frame_step(track.seconds)
    seconds = seconds + clock_offset(track, seconds, passer)
    moments = [_moments(track, step, *event) for event in zip(seconds, passer, recipient, place, strict=True)]
    frames = [frame for frame, _ in moments]
    offset = 0.0
    # The first round measures what is left of the difference between the clocks.
    for _ in range(2):
        scores = [
            score - 2 * np.log1p(((track.seconds[frame] - time - offset) / CLOCK_SECONDS) ** 2 / 3)
            for (frame, score), time in zip(moments, seconds, strict=True)
        ]
        choices = best_in_order(frames, scores)
        kicks = np.array([frame[choice] if choice >= 0 else -1 for frame, choice in zip(frames, choices, strict=True)])
        lags = (track.seconds[kicks] - seconds)[kicks >= 0]
        offset = float(np.median(lags)) if len(lags) >= 5 else 0.0
    confidence = [
        np.exp(score[choice]) / (np.exp(score).sum() + np.exp(NO_KICK_SCORE)) if choice >= 0 else np.nan
        for score, choice in zip(scores, choices, strict=True)
    ]
    return Kicks(kicks, np.array(confidence))


def clock_offset(track: Track, seconds: Floats, passer: Ints) -> float:
    """The whole seconds to add to the event times so that the ball leaves most passers on time; 0 if none will do."""
    departures = {}
    for player in np.unique(passer):
        is_near = length(track.ball[:, :2] - track.players[:, player]) <= KICK_METRES
        departures[player] = track.seconds[:-1][is_near[:-1] & ~is_near[1:]]
    for reach in 0, MAX_OFFSET_SECONDS:
        offsets = np.arange(-reach, reach + 1)
        votes = np.zeros(len(offsets))
        for time, player in zip(seconds, passer, strict=True):
            early, late = (
                np.searchsorted(departures[player], time + offsets + side * 1.5 * CLOCK_SECONDS) for side in (-1, 1)
            )
            votes += late > early
        if votes.max() >= max(len(seconds) / 2, MIN_OFFSET_PASSES):
            return float(offsets[votes.argmax()])
    return 0.0


def best_in_order(frames: list[Ints], scores: list[Floats]) -> list[int]:
    """One choice from each list, or -1, so that the frames increase and the total score is highest."""
    # A path is (its last frame, its score, its choices as a linked list).
    paths: list[tuple[int, float, tuple]] = [(-1, 0.0, ())]
    earliest = np.minimum.accumulate([options.min(initial=np.iinfo(int).max) for options in frames[::-1]])[::-1]
    for options, option_scores, start in zip(frames, scores, earliest.tolist(), strict=True):
        # Of the paths that end before every choice still to come, only the best can win.
        paths = paths[sum(path[0] < start for path in paths) - 1 :]
        grown = [(last, total + NO_KICK_SCORE, (-1, chain)) for last, total, chain in paths]
        for choice, (frame, score) in enumerate(zip(options.tolist(), option_scores.tolist(), strict=True)):
            if earlier := [path for path in paths if path[0] < frame]:
                grown.append((frame, earlier[-1][1] + score, (choice, earlier[-1][2])))
        # A path that ends later is only worth keeping if it scores more.
        paths = []
        for path in sorted(grown, key=lambda path: (path[0], -path[1])):
            if not paths or path[1] > paths[-1][1]:
                paths.append(path)
    choices, chain = [], paths[-1][2]
    while chain:
        choice, chain = chain
        choices.append(choice)
    return choices[::-1]


def _moments(track: Track, step: float, time: float, passer: int, recipient: int, place: Floats) -> tuple[Ints, Floats]:
    """The frames near `time` that look like a kick by the passer, and their scores apart from the clock's."""
    first, last = np.searchsorted(track.seconds, [time - SEARCH_SECONDS - 1, time + SEARCH_SECONDS + RECEIVE_SECONDS])
    seen = first + np.flatnonzero(np.isfinite(track.ball[first:last, 0] + track.players[first:last, passer, 0]))
    if len(seen) < 2:
        return seen[:0], np.zeros(0)
    seconds, ball = track.seconds[seen], track.ball[seen]
    gap = length(ball[:, :2] - track.players[seen, passer])
    strength = np.mean([_kick_strength(seconds, ball, gap, span) for span in SPANS], axis=0)
    is_possible = (gap <= KICK_METRES) & ~(ball[:, 2] > KICK_HEIGHT) & (abs(seconds - time) <= SEARCH_SECONDS)
    strength = np.where(is_possible & np.isfinite(strength), strength, 0.0)
    is_peak = strength == maximum_filter1d(strength, 2 * round(SPAN_SECONDS / 2 / step) + 1)
    peaks = np.flatnonzero(is_peak & (strength > 1))

    # A touch in a dribble, or a first touch, keeps the ball near; a pass sends it away.
    later = np.searchsorted(seconds, seconds[peaks] + 2 * SPAN_SECONDS)
    departure = np.array([gap[peak : end + 1].max() for peak, end in zip(peaks, later, strict=True)])
    soon = np.interp(seconds[peaks] + SPAN_SECONDS, seconds, gap)
    score = (
        2 * np.log(np.minimum(strength[peaks] / 15, 1))
        + 2 * np.log(np.clip(soon / KICK_METRES, 0.1, 1))
        + 2 * np.log(np.clip(departure / KICK_METRES, 0.1, 1))
        - gap[peaks] ** 2 / 2
        - np.nan_to_num(np.log1p((length(ball[peaks, :2] - place) / PLACE_METRES) ** 2))
    )
    if recipient >= 0:
        arrivals = np.append(seconds[length(ball[:, :2] - track.players[seen, recipient]) <= RECEIVE_METRES], np.inf)
        wait = arrivals[np.searchsorted(arrivals, seconds[peaks], side="right")] - seconds[peaks]
        score -= 3.0 * (wait > RECEIVE_SECONDS)
    return seen[peaks], score


def _kick_strength(seconds: Floats, ball: Floats, gap: Floats, span: float) -> Floats:
    """At each frame, the change in the ball's velocity plus the change in its speed away from the passer, in m/s."""
    series = np.column_stack([ball[:, :2], gap])
    before, after = (
        np.column_stack([np.interp(seconds + shift, seconds, values) for values in series.T]) for shift in (-span, span)
    )
    incoming, outgoing = (series - before) / span, (after - series) / span
    # At a restart the ball jumps to its spot, and was in truth at rest there.
    incoming[length(incoming) > MAX_BALL_SPEED] = 0
    change = outgoing - incoming
    is_followed = np.diff(seconds, append=np.inf) <= MAX_GAP_SECONDS
    return np.where(is_followed & (length(outgoing) <= MAX_BALL_SPEED), length(change) + change[:, 2], np.nan)
