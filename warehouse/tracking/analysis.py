"""One match through the physics, into the rows that the warehouse keeps. No model is trained here."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import polars as pl

from loaders.tracking.arrays import period_tracks, player_numbers
from loaders.tracking.tables import LENGTH_CLASSES, SET_PIECES, Match
from pypolar.tracking.features import pass_features
from pypolar.tracking.flight import GROUND_HEIGHT, LAUNCH_SECONDS, Launches, first_touches, fit_launches
from pypolar.tracking.receiver import first_to_reach, most_likely_target, nearest_to_line
from pypolar.tracking.scene import STRAY_METRES, Scenes, scenes_at, seconds_on_ball
from pypolar.tracking.search import STYLES, search_passes
from pypolar.tracking.synchronise import Kicks, synchronise
from pypolar.tracking.track import (
    MAX_GAP_SECONDS,
    Floats,
    Ints,
    Track,
    attack_directions,
    frames_around,
    length,
)

Tables = dict[str, pl.DataFrame]
# The observed flight is kept until the next touch, or this long.
FLIGHT_SECONDS = 4.0
# DFL's limits between short, medium and long passes, in metres.
LENGTH_LIMITS = [10, 30]
TARGET_IMBALANCE = 0.1


def analyse(match: Match) -> Tables:
    """The match's rows, without `match_id`, by the name of their table in sql/tracking."""
    passes = _usable_labels(match)
    parts = defaultdict(list)
    for period, numbers, track in period_tracks(match.frames, match.players):
        events = passes.filter(pl.col("period") == period)
        for name, rows in _analyse_period(track, numbers, events, match.players).items():
            parts[name].append(rows.with_columns(period=period))
    tables = {name: pl.concat(rows).fill_nan(None) for name, rows in parts.items()}
    return tables | {"players": match.players, "events": passes.with_row_index("pass_index", offset=1)}


def _usable_labels(match: Match) -> pl.DataFrame:
    """The passes, without a recipient or target who is no team-mate, and without targets that betray the outcome."""
    teams = dict(match.players.select("player_id", "team_id").rows())

    def mate(column: str) -> pl.Expr:
        team, passer_team = (
            pl.col(name).replace_strict(teams, return_dtype=pl.String) for name in (column, "player_id")
        )
        return pl.when(team == passer_team, pl.col(column) != pl.col("player_id")).then(column)

    passes = match.passes.with_columns(
        mate("target_id"), recipient_id=pl.when("is_complete").then(mate("recipient_id"))
    )
    # True targets for completed passes beside estimated ones for failures would tell the model which is which.
    shares = passes.group_by("is_complete").agg(pl.col("target_id").is_not_null().mean())["target_id"].to_numpy()
    return passes.with_columns(pl.when(bool(np.ptp(shares) <= TARGET_IMBALANCE)).then("target_id"))


def _analyse_period(track: Track, numbers: Ints, events: pl.DataFrame, players: pl.DataFrame) -> Tables:
    ids = players["player_id"]
    is_first_team = (players["team_id"] == players["team_id"][0]).to_numpy()
    attack = attack_directions(track, is_first_team, players["is_goalkeeper"].to_numpy())
    tables = {"periods": _period_row(track), "appearances": _appearances(track, ids, attack)}

    kicks = _find_kicks(track, numbers, events, players)
    is_found = kicks.frame >= 0
    events, frames = events.filter(is_found), kicks.frame[is_found]
    if events.is_empty():
        return tables
    passer = player_numbers(events["player_id"], players)
    scenes = scenes_at(track, frames, passer, is_first_team, attack)
    touch_seconds, toucher = first_touches(track, frames, passer, FLIGHT_SECONDS)
    launches = fit_launches(track, frames, touch_seconds, events["is_high"].fill_null(False).to_numpy())
    # A flight that starts far from the passer is not this pass's.
    has_flight = length(launches.origin - scenes.ball) <= STRAY_METRES
    launches = replace(launches, speed=np.where(has_flight, launches.speed, np.nan))
    is_in_view = scenes.is_mate.any(axis=1) & scenes.is_opponent.any(axis=1) & np.isfinite(scenes.of(passer)[0][:, 0])
    is_stopped = (touch_seconds <= LAUNCH_SECONDS + 1e-6) & (is_first_team[toucher] != is_first_team[passer])

    rows = events.with_columns(
        kick_frame=numbers[frames],
        kick_seconds=track.seconds[frames],
        kick_x=scenes.ball[:, 0],
        kick_y=scenes.ball[:, 1],
        sync_confidence=kicks.confidence[is_found],
        is_in_view=is_in_view,
        is_flight_observed=has_flight,
        is_blocked=pl.when(pl.Series(has_flight)).then(~pl.col("is_complete") & pl.Series(is_stopped)),
        seconds_on_ball=seconds_on_ball(track, frames, passer),
        **_estimated_targets(scenes, launches, has_flight & is_in_view, ids),
    )
    tables |= {
        "kicks": rows,
        "positions": _positions(scenes, events["pass_id"], ids),
        "flights": _flights(track, frames, touch_seconds, events["pass_id"]),
    }
    target = player_numbers(rows["target_id"].fill_null(rows["estimated_target_id"]), players)
    is_target_seen = (target >= 0) & scenes.is_mate[np.arange(len(target)), target]
    is_scored = is_in_view & is_target_seen & events["kind"].ne_missing("throw_in").to_numpy()
    if is_scored.any():
        chosen = scenes.take(is_scored), launches.take(is_scored), target[is_scored]
        tables["candidates"] = _candidates(*chosen, rows.filter(is_scored), ids)
    return tables


def _find_kicks(track: Track, numbers: Ints, events: pl.DataFrame, players: pl.DataFrame) -> Kicks:
    """The given frame, or the one beside it if the tracking was thinned; else the synchronised one."""
    given = events["frame"].to_numpy().astype(float)
    frames = np.rint(np.interp(np.nan_to_num(given), numbers, np.arange(len(numbers)))).astype(int)
    # The median, since a counter may jump.
    seconds_per_number = np.median(np.diff(track.seconds) / np.diff(numbers)) if len(numbers) > 1 else MAX_GAP_SECONDS
    frames[~(abs(numbers[frames] - given) * seconds_per_number <= MAX_GAP_SECONDS / 2)] = -1
    confidence = np.full(len(frames), np.nan)

    is_open = np.isnan(given)
    rest = events.filter(is_open)
    passer, recipient = (player_numbers(rest[column], players) for column in ("player_id", "recipient_id"))
    found = synchronise(track, rest["seconds"].to_numpy(), passer, recipient, rest.select("x", "y").to_numpy())
    frames[is_open], confidence[is_open] = found.frame, found.confidence
    return Kicks(frames, confidence)


def _estimated_targets(
    scenes: Scenes, launches: Launches, is_known: np.ndarray, ids: pl.Series
) -> dict[str, pl.Series]:
    known = scenes.take(is_known), launches.take(is_known)
    target, confidence = most_likely_target(*known)
    columns = {
        "estimated_target_id": ids.gather(target),
        "target_confidence": pl.Series(confidence),
        "first_to_reach_id": ids.gather(first_to_reach(*known)),
        "nearest_to_line_id": ids.gather(nearest_to_line(*known)),
    }
    # The unknown rows pick the null at the end.
    rows = np.where(is_known, np.cumsum(is_known) - 1, is_known.sum())
    return {name: values.extend_constant(None, 1).gather(rows) for name, values in columns.items()}


def _candidates(scenes: Scenes, launches: Launches, target: Ints, passes: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    found = search_passes(scenes, launches, target)
    rows = passes[found.scene].with_columns(
        **pass_features(scenes, found),
        target_id=ids.gather(found.target),
        style=pl.Series(STYLES).gather(found.style),
        launch_angle=np.degrees(found.angle),
        launch_speed=found.speed,
        launch_climb=found.climb,
        direction_start=np.degrees(found.direction_start),
        is_to_target=found.target == target[found.scene],
    )
    is_played = pl.col("style") == "played"
    # With no flight to go by, the pass is taken to be the likelier of the two best ones to its target.
    merit = (
        1e6 * is_played
        + 1e3 * ((pl.col("style") == "lofted") == pl.col("is_high")).fill_null(False)
        + pl.col("aimed_odds")
    )
    rows = rows.with_columns(
        is_chosen=pl.col("is_to_target")
        & (merit.rank("ordinal", descending=True).over("pass_id", "is_to_target") == 1),
        is_set_piece=pl.col("kind").is_in(SET_PIECES),
        length_class=pl.col("length_class").replace_strict(
            LENGTH_CLASSES, range(3), default=None, return_dtype=pl.Int64
        ),
    )
    # No operator described the passes that were not played, so their labels come from their flights.
    imagined = {
        "is_high": pl.col("ball_height") > GROUND_HEIGHT,
        "length_class": pl.sum_horizontal(pl.col("distance") > limit for limit in LENGTH_LIMITS),
    }
    return rows.with_columns(
        pl.when(pl.col("is_chosen") | pl.col(name).is_null()).then(name).otherwise(label)
        for name, label in imagined.items()
    )


def _period_row(track: Track) -> pl.DataFrame:
    steps = np.diff(track.seconds)
    steps = steps[steps <= MAX_GAP_SECONDS]
    row = {
        "frame_count": len(track.seconds),
        "start_seconds": track.seconds[0],
        "end_seconds": track.seconds[-1],
        "tracked_seconds": float(steps.sum()),
        "frame_rate": 1 / np.median(steps) if len(steps) else np.nan,
        "has_ball_height": bool(np.isfinite(track.ball[:, 2]).any()),
    }
    return pl.DataFrame([row])


def _appearances(track: Track, ids: pl.Series, attack: Floats) -> pl.DataFrame:
    is_seen = np.isfinite(track.players[..., 0]).sum(axis=0) > 0
    return pl.DataFrame({"player_id": ids, "attack_direction": attack}).filter(is_seen)


def _positions(scenes: Scenes, pass_ids: pl.Series, ids: pl.Series) -> pl.DataFrame:
    row, player = np.nonzero(np.isfinite(scenes.position[..., 0]))
    values = np.column_stack([scenes.position[row, player], scenes.velocity[row, player]])
    return pl.DataFrame(values.round(3), ["x", "y", "vx", "vy"], orient="row").with_columns(
        pass_id=pass_ids.gather(row), player_id=ids.gather(player)
    )


def _flights(track: Track, frames: Ints, touch_seconds: Floats, pass_ids: pl.Series) -> pl.DataFrame:
    window, times = frames_around(track.seconds, frames, 0, FLIGHT_SECONDS)
    # A gap ends the flight: what follows may be another pass's snapshot.
    is_unbroken = np.logical_and.accumulate(np.diff(times, prepend=0) <= MAX_GAP_SECONDS, axis=1)
    row, column = np.nonzero(is_unbroken & (times <= touch_seconds[:, None]) & np.isfinite(track.ball[window, 0]))
    values = np.column_stack([times[row, column], track.ball[window[row, column]]])
    return pl.DataFrame(values.round(3), ["seconds", "x", "y", "z"], orient="row").with_columns(
        pass_id=pass_ids.gather(row)
    )
