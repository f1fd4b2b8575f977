"""Providers' own files, parsed by kloppy, as the neutral tracking tables."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from loaders.errors import ToolkitError
from loaders.tracking.tables import OPTIONAL, REQUIRED, Match, make_match

if TYPE_CHECKING:
    from kloppy.domain import EventDataset, Frame, Metadata, PassEvent, TrackingDataset

# kloppy reads every ball that Metrica's players lose as a failed pass; these kinds are not passes.
METRICA_NOT_PASSES = {"THEFT", "FORCED", "END HALF", "CLEARANCE", "REFEREE HIT"}
SPORTEC_PERIODS = {"firstHalf": 1, "secondHalf": 2, "firstHalfExtra": 3, "secondHalfExtra": 4}
GOAL_HEIGHT = 2.44


def read_sportec(files: dict[str, Path], match_id: str) -> Match:
    from kloppy import sportec

    # In the provider's own coordinates, kloppy need not convert each point.
    with _parsing(files["events"], files["metadata"]):
        events = sportec.load_event(files["events"], files["metadata"], coordinates="sportec")
    with _parsing(files["positions"], files["metadata"]):
        tracking = sportec.load_tracking(files["metadata"], files["positions"], coordinates="sportec")
    with _parsing(files["events"], files["metadata"]):
        return from_kloppy(tracking, events, match_id, files["positions"])


def read_metrica(files: dict[str, Path], match_id: str) -> Match:
    from kloppy import metrica

    with _parsing(files["events"], files["metadata"]):
        events = metrica.load_event(files["events"], files["metadata"])
    with _parsing(files["positions"], files["metadata"]):
        tracking = metrica.load_tracking_epts(files["metadata"], files["positions"])
    with _parsing(files["events"], files["metadata"]):
        return from_kloppy(tracking, events, match_id, files["positions"])


def from_kloppy(tracking: "TrackingDataset", events: "EventDataset", match_id: str, source: object = "kloppy") -> Match:
    """A match from any provider that kloppy reads. The two datasets must use the same player ids."""
    from kloppy.domain import Orientation

    if tracking.metadata.orientation in (Orientation.BALL_OWNING_TEAM, Orientation.ACTION_EXECUTING_TEAM):
        raise ToolkitError(f"{source}: the pitch turns with possession. Transform it to the orientation 'HOME_AWAY'.")
    if tracking.metadata.coordinate_system is None or tracking.metadata.pitch_dimensions.x_dim.max is None:
        raise ToolkitError(
            f"{source}: kloppy does not know its coordinates. "
            "Check that the metadata names the provider and the size of the pitch."
        )
    # Such coordinates stretch the pitch to keep the penalty areas in place, so they do not scale to metres.
    if tracking.metadata.pitch_dimensions.standardized:
        tracking = tracking.transform(to_coordinate_system="secondspectrum")
    return make_match(
        match_id, players_table(tracking), frames_table(tracking), _passes_table(events, tracking), source
    )


def players_table(tracking: "TrackingDataset") -> pl.DataFrame:
    from kloppy.domain import PositionType

    return pl.DataFrame(
        {
            "team_id": str(team.team_id),
            "team_name": team.name,
            "player_id": str(player.player_id),
            "player_name": player.full_name,
            "is_goalkeeper": player.starting_position == PositionType.Goalkeeper,
        }
        for team in tracking.metadata.teams
        for player in team.players
    )


def frames_table(tracking: "TrackingDataset") -> pl.DataFrame:
    """The ball, and the players whom the metadata lists."""
    ids = players_table(tracking)["player_id"]
    numbers = {player_id: number for number, player_id in enumerate(ids)}
    # A match has millions of rows: a flat array takes a fraction of the memory of tuples.
    cells = array("d")
    for frame in tracking:
        if frame.period is None:
            continue
        clock = frame.period.id, frame.frame_id, frame.timestamp.total_seconds()
        if ball := frame.ball_coordinates:
            height = getattr(ball, "z", None)
            cells.extend((*clock, np.nan, ball.x, ball.y, np.nan if height is None else height))
        for player, seen in frame.players_data.items():
            if seen.coordinates and (number := numbers.get(str(player.player_id))) is not None:
                cells.extend((*clock, number, seen.coordinates.x, seen.coordinates.y, np.nan))
    columns = ["period", "frame", "seconds", "player", "x", "y", "z"]
    table = pl.DataFrame(np.asarray(cells).reshape(-1, len(columns)), schema=columns, orient="row").fill_nan(None)
    # kloppy's heights are in the units of the pitch's goal.
    heights = pl.col("z") * (GOAL_HEIGHT / (tracking.metadata.pitch_dimensions.goal_height or GOAL_HEIGHT))
    player_ids = ids.gather(table["player"].cast(pl.Int32))
    return table.with_columns(*_in_metres(tracking.metadata), heights, player_id=player_ids)


def _passes_table(events: "EventDataset", tracking: "TrackingDataset") -> pl.DataFrame:
    from kloppy.domain import EventType, Provider

    metadata = events.metadata
    passes = [event for event in events if event.event_type == EventType.PASS]
    # Between providers neither the frame numbers nor the sense of the axes can be taken to agree.
    is_same_provider = metadata.provider == tracking.metadata.provider
    if metadata.provider == Provider.SPORTEC:
        starts = _sportec_starts(events)
        rows = [_pass_row(event) | _sportec_details(event, starts, metadata) for event in passes]
    elif metadata.provider == Provider.METRICA:
        frames = {frame.frame_id: frame for frame in tracking if frame.period and is_same_provider}
        rows = [_pass_row(event) | _metrica_details(event, frames) for event in passes if _is_metrica_pass(event)]
    else:
        rows = [_pass_row(event) for event in passes]
    table = pl.DataFrame(rows, schema=REQUIRED["passes"] | OPTIONAL["passes"]).drop_nulls("player_id")
    if not is_same_provider:
        return table.drop("x", "y", "frame")
    if metadata.provider == Provider.SPORTEC:
        return table
    # Event feeds often turn the pitch for whoever has the ball.
    is_turned = metadata.orientation != tracking.metadata.orientation
    return table.drop("x", "y") if is_turned else table.with_columns(_in_metres(metadata))


def _pass_row(event: "PassEvent") -> dict[str, Any]:
    from kloppy.domain import PassResult, SetPieceQualifier

    set_piece = event.get_qualifier_value(SetPieceQualifier)
    return {
        "pass_id": str(event.event_id),
        "period": event.period.id,
        "seconds": event.timestamp.total_seconds(),
        "player_id": event.player and str(event.player.player_id),
        "recipient_id": event.receiver_player and str(event.receiver_player.player_id),
        "is_complete": event.result == PassResult.COMPLETE,
        "x": event.coordinates and event.coordinates.x,
        "y": event.coordinates and event.coordinates.y,
        "kind": set_piece.value.lower() if set_piece else "open_play",
    }


def _sportec_starts(events: "EventDataset") -> dict[datetime, int]:
    """When each period began. kloppy numbers periods by counting kick-offs, so a lone second half is its first."""
    starts = {period.start_timestamp: period.id for period in events.metadata.periods}
    for event in events:
        if event.timestamp == timedelta(0) and (section := event.raw_event.get("GameSection")) in SPORTEC_PERIODS:
            starts[event.period.start_timestamp] = SPORTEC_PERIODS[section]
    return starts


def _sportec_details(event: "PassEvent", starts: dict[datetime, int], metadata: "Metadata") -> dict[str, Any]:
    """What kloppy leaves out or alters: it calls any pass before a throw-in out, and places a pass at its end."""
    raw, pitch = event.raw_event, metadata.pitch_dimensions
    # Events added after the match end the file, so kloppy puts them in the last period, whatever their time.
    moment = event.period.start_timestamp + event.timestamp
    start = max((start for start in starts if start <= moment), default=min(starts))
    return {
        "period": starts[start],
        "seconds": (moment - start).total_seconds(),
        # kloppy has no passer if the metadata lacks him, and the pass would vanish.
        "player_id": raw.get("Player"),
        "is_complete": raw["Evaluation"] in ("successfullyCompleted", "successful"),
        "is_high": {"high": True, "flat": False}.get(raw.get("Height")),
        "length_class": raw.get("Distance"),
        # Metres from a corner, whatever coordinates kloppy was asked for.
        "x": float(raw.get("X-Source-Position") or "nan") - (pitch.pitch_length or 105) / 2,
        "y": float(raw.get("Y-Source-Position") or "nan") - (pitch.pitch_width or 68) / 2,
    }


def _is_metrica_pass(event: "PassEvent") -> bool:
    from kloppy.domain import PassResult

    subtypes = event.raw_event["subtypes"] or []
    names = {subtype["name"] for subtype in ([subtypes] if isinstance(subtypes, dict) else subtypes)}
    return event.result == PassResult.COMPLETE or not names & METRICA_NOT_PASSES


def _metrica_details(event: "PassEvent", frames: dict[int, "Frame"]) -> dict[str, Any]:
    passer = event.raw_event["from"]["id"]
    details = {"player_id": passer and str(passer), "frame": event.raw_event["start"]["frame"]}
    # The frame is exact, and runs on through the match: it settles the period, too.
    if frame := frames.get(details["frame"]):
        details |= {"period": frame.period.id, "seconds": frame.timestamp.total_seconds()}
    return details


def _in_metres(metadata: "Metadata") -> list[pl.Expr]:
    from kloppy.domain import VerticalOrientation

    pitch = metadata.pitch_dimensions
    is_flipped = metadata.coordinate_system.vertical_orientation == VerticalOrientation.TOP_TO_BOTTOM
    sizes = pitch.pitch_length or 105, (pitch.pitch_width or 68) * (-1 if is_flipped else 1)
    return [
        ((pl.col(axis) - span.min) / (span.max - span.min) - 0.5) * size
        for axis, span, size in zip("xy", (pitch.x_dim, pitch.y_dim), sizes, strict=True)
    ]


@contextmanager
def _parsing(path: Path, metadata: Path) -> Iterator[None]:
    try:
        yield
    except ToolkitError:
        raise
    # On a damaged file kloppy raises whatever its parser trips over, or hands the damage on.
    except Exception as error:
        raise ToolkitError(
            f"{path}: kloppy cannot read it with {metadata.name} ({type(error).__name__}: {error}). "
            "Check that both files are whole and of the same match."
        ) from error
