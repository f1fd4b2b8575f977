"""Flattens events into typed columns.

This is the hot loop of a build. What every event has is read a column at a time. The details of single event
types are rare, so only those present are visited.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_type_hints

import numpy as np
import pyarrow as pa

from loaders.statsbomb.schema import Code, Detail, Event, Party, Point

Columns = Iterator[tuple[str, pa.Array]]
# For each attribute, its value by row.
Details = defaultdict[str, dict[int, Any]]
# For each kind of id, such as team or player, the name of each.
Names = defaultdict[str, dict[int, str | None]]

DETAIL_TYPES = {key: get_args(hint)[0] for key, hint in get_type_hints(Detail).items()}
# Keys that would clash with an event's own, or say too little.
RENAMED = {"type": "sub_type", "position": "goalkeeper_position", "length": "pass_length", "angle": "pass_angle"}


def common_columns(events: list[Event], names: Names) -> Columns:
    yield "event_id", pa.array([event.id for event in events], pa.string())
    yield "event_index", _integers([event.index for event in events])
    yield "period", _integers([event.period for event in events])
    yield "microseconds", pa.array([event.timestamp for event in events], pa.time64("us")).view(pa.int64())
    yield "minute", _integers([event.minute for event in events])
    yield "second", _integers([event.second for event in events])
    yield "possession", _integers([event.possession for event in events])
    yield "duration", pa.array([event.duration for event in events], pa.float64())
    yield "possession_team_id", _integers([team.id if (team := event.possession_team) else None for event in events])
    yield "type_id", _noted([event.type for event in events], names["type"])
    yield "team_id", _noted([event.team for event in events], names["team"])
    yield "player_id", _noted([event.player for event in events], names["player"])
    yield "play_pattern_id", _noted([event.play_pattern for event in events], names["play_pattern"])
    yield "position_id", _noted([event.position for event in events], names["position"])
    yield from _points("", [event.location for event in events])
    yield "is_under_pressure", pa.array([event.under_pressure is True for event in events], pa.bool_())
    yield "related_ids", pa.array([event.related_events for event in events], pa.list_(pa.string()))


def gather_details(events: list[Event], first_row: int, details: Details) -> None:
    for row, event in enumerate(events, first_row):
        detail = (
            event.pass_ or event.carry or event.ball_receipt or event.duel or event.clearance or event.dribble
            or event.goalkeeper or event.shot or event.interception or event.ball_recovery or event.foul_committed
            or event.foul_won or event.substitution or event.block or event.miscontrol or event.fifty_fifty
            or event.bad_behaviour or event.injury_stoppage or event.half_start or event.half_end
            or event.player_off or event.pressure or event.dribbled_past
        )  # fmt: skip
        if detail:
            for key, value in detail.items():
                if value is not None:
                    details[key][row] = value
            if event.pass_:
                details["pass"][row] = True
        if event.counterpress:
            details["counterpress"][row] = True
        if event.off_camera:
            details["off_camera"][row] = True
        if event.out:
            details["out"][row] = True
        if event.tactics:
            details["tactics"][row] = event.tactics


def detail_columns(details: Details, row_count: int, names: Names) -> Columns:
    for key, kind in DETAIL_TYPES.items():
        if kind in (Code, Party, Point, str, float):
            spread = _spread(details[key], row_count)
            for name, column in _typed(RENAMED.get(key, key), kind, list(details[key].values()), names):
                yield name, column.take(spread)
    flags = _flags(details)
    yield "flags", pa.array(list(flags.values()), pa.string()).take(_spread(flags, row_count))


def _flags(details: Details) -> dict[int, str]:
    """Some fifty rare booleans as one text, `,cross,switch,`. A column each would be slow to write."""
    flags: dict[int, str] = {}
    for key in sorted(details):
        if DETAIL_TYPES.get(key) is bool or key in ("off_camera", "out"):
            for row, is_set in details[key].items():
                if is_set:
                    flags[row] = f"{flags.get(row, ',')}{key},"
    return flags


def _spread(values: dict[int, Any], row_count: int) -> pa.Array:
    """For each row, the position of its value, or null."""
    positions = np.full(row_count, -1, np.int32)
    positions[np.fromiter(values, np.int32, len(values))] = np.arange(len(values))
    return pa.array(positions, mask=positions < 0)


def _typed(name: str, kind: Any, values: list[Any], names: Names) -> Columns:
    if kind is Code:
        yield f"{name}_id", _noted(values, names[name])
    elif kind is Party:
        yield f"{name}_id", _noted(values, names["player"])
    elif kind is Point:
        yield from _points("end_", values)
    else:
        yield name, pa.array(values, pa.string() if kind is str else pa.float64())


def _integers(values: Sequence[int | None]) -> pa.Array:
    return pa.array(values, pa.int32())


def _noted(records: Sequence[Code | Party | None], names: dict[int, str | None]) -> pa.Array:
    """The records' ids. Each name is noted once, since columns of text would be a third of the writing."""
    ids = [None if record is None else record.id for record in records]
    for id_ in set(ids).difference(names):
        if record := records[ids.index(id_)]:
            names[record.id] = record.name
    return _integers(ids)


def _points(prefix: str, points: Sequence[Point | None]) -> Columns:
    yield f"{prefix}x", pa.array([None if point is None else point.x for point in points], pa.float64())
    yield f"{prefix}y", pa.array([None if point is None else point.y for point in points], pa.float64())
    yield f"{prefix}z", pa.array([None if point is None else point.z for point in points], pa.float64())
