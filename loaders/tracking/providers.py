"""Providers' own files, parsed by kloppy, as the neutral tracking tables."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from loaders.errors import ToolkitError
from loaders.tracking.tables import OPTIONAL, REQUIRED, Match, make_match

if TYPE_CHECKING:
    from kloppy.domain import EventDataset, Metadata, TrackingDataset

# kloppy reads every ball that Metrica's players lose as a failed pass; these kinds are not passes.
METRICA_NOT_PASSES = {"THEFT", "FORCED", "END HALF", "CLEARANCE", "REFEREE HIT"}


def read_sportec(files: dict[str, Path], match_id: str) -> Match:
    from kloppy import sportec

    # In the provider's own coordinates, kloppy need not convert each point.
    with _parsing(files["events"], files["metadata"]):
        events = sportec.load_event(files["events"], files["metadata"], coordinates="sportec")
    with _parsing(files["positions"], files["metadata"]):
        tracking = sportec.load_tracking(files["metadata"], files["positions"], coordinates="sportec")
    return from_kloppy(tracking, events, match_id, files["positions"])


def read_metrica(files: dict[str, Path], match_id: str) -> Match:
    from kloppy import metrica

    with _parsing(files["events"], files["metadata"]):
        events = metrica.load_event(files["events"], files["metadata"])
    with _parsing(files["positions"], files["metadata"]):
        tracking = metrica.load_tracking_epts(files["metadata"], files["positions"])
    return from_kloppy(tracking, events, match_id, files["positions"])


def from_kloppy(tracking: "TrackingDataset", events: "EventDataset", match_id: str, source: object = "kloppy") -> Match:
    """A match from any provider that kloppy reads. The two datasets must use the same player ids."""
    from kloppy.domain import Orientation

    if tracking.metadata.orientation in (Orientation.BALL_OWNING_TEAM, Orientation.ACTION_EXECUTING_TEAM):
        raise ToolkitError(f"{source}: the pitch turns with possession. Transform it to the orientation 'HOME_AWAY'.")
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
    return table.with_columns(*_in_metres(tracking.metadata), player_id=ids.gather(table["player"].cast(pl.Int32)))


def _passes_table(events: "EventDataset", tracking: "TrackingDataset") -> pl.DataFrame:
    from kloppy.domain import EventType, PassResult, SetPieceQualifier

    provider = events.metadata.provider.value
    # Between providers neither the frame numbers nor the sense of the axes can be taken to agree.
    is_same_provider = events.metadata.provider == tracking.metadata.provider
    frames = {frame.frame_id: frame for frame in tracking if frame.period and is_same_provider}
    rows = []
    for event in events:
        if event.event_type != EventType.PASS or event.player is None:
            continue
        set_piece = event.get_qualifier_value(SetPieceQualifier)
        row = {
            "pass_id": str(event.event_id),
            "period": event.period.id,
            "seconds": event.timestamp.total_seconds(),
            "player_id": str(event.player.player_id),
            "recipient_id": event.receiver_player and str(event.receiver_player.player_id),
            "is_complete": event.result == PassResult.COMPLETE,
            "x": event.coordinates and event.coordinates.x,
            "y": event.coordinates and event.coordinates.y,
            "kind": set_piece.value.lower() if set_piece else "open_play",
        }
        if provider == "sportec":
            row |= _sportec_details(event.raw_event, events.metadata)
            # Events added after the match end the file, so kloppy puts them in the last period, whatever their time.
            moment = event.period.start_timestamp + event.timestamp
            begun = [period for period in events.metadata.periods if period.start_timestamp <= moment]
            period = begun[-1] if begun else event.period
            row |= {"period": period.id, "seconds": (moment - period.start_timestamp).total_seconds()}
        if provider == "metrica":
            subtypes = event.raw_event["subtypes"] or []
            names = {subtype["name"] for subtype in ([subtypes] if isinstance(subtypes, dict) else subtypes)}
            if not row["is_complete"] and names & METRICA_NOT_PASSES:
                continue
            # The frame is exact, and runs on through the match: it settles the period, too.
            row["frame"] = event.raw_event["start"]["frame"]
            if frame := frames.get(row["frame"]):
                row |= {"period": frame.period.id, "seconds": frame.timestamp.total_seconds()}
        rows.append(row)
    table = pl.DataFrame(rows, schema=REQUIRED["passes"] | OPTIONAL["passes"])
    if provider != "sportec":
        table = table.with_columns(_in_metres(events.metadata))
    return table if is_same_provider else table.drop("x", "y", "frame")


def _sportec_details(raw: dict[str, str], metadata: "Metadata") -> dict[str, Any]:
    """What kloppy leaves out or alters: it calls any pass before a throw-in out, and places a pass at its end."""
    details: dict[str, Any] = {
        "is_complete": raw["Evaluation"] in ("successfullyCompleted", "successful"),
        "is_high": {"high": True, "flat": False}.get(raw.get("Height", "")),
        "length_class": raw.get("Distance"),
    }
    # Metres from a corner, whatever coordinates kloppy was asked for.
    pitch = metadata.pitch_dimensions
    for axis, size in ("X", pitch.pitch_length or 105), ("Y", pitch.pitch_width or 68):
        details[axis.lower()] = float(raw.get(f"{axis}-Source-Position", "nan")) - size / 2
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
    # On a damaged file kloppy raises whatever its parser trips over.
    except Exception as error:
        raise ToolkitError(
            f"{path}: kloppy cannot read it with {metadata.name} ({type(error).__name__}: {error}). "
            "Check that both files are whole and of the same match."
        ) from error
