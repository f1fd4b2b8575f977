"""Flattens events into typed columns.

This is the hot loop of a build. What every event has is read a column at a time. The details of single event
types are rare, so only those present are visited.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, get_args, get_type_hints

import numpy as np
import pyarrow as pa

from loaders.statsbomb.schema import Code, Detail, Event, Party, Point

Columns = Iterator[tuple[str, pa.Array]]
Values = defaultdict[str, list[Any]]
# For each attribute, its value by row.
Details = defaultdict[str, dict[int, Any]]
# For each kind of id, such as team or player, the name of each.
Names = defaultdict[str, dict[int, str | None]]

# The others are integers.
COMMON_TYPES = {
    "event_id": pa.string(),
    "microseconds": pa.time64("us"),
    "is_under_pressure": pa.bool_(),
    "related_ids": pa.list_(pa.string()),
    **dict.fromkeys(("duration", "x", "y", "z"), pa.float64()),
}
DETAIL_TYPES = {key: get_args(hint)[0] for key, hint in get_type_hints(Detail).items()}
# Keys that would clash with an event's own, or say too little.
RENAMED = {"type": "sub_type", "position": "goalkeeper_position", "length": "pass_length", "angle": "pass_angle"}


def gather_common(events: list[Event], values: Values, names: Names) -> None:
    values["event_id"] += [event.id for event in events]
    values["event_index"] += [event.index for event in events]
    values["period"] += [event.period for event in events]
    values["microseconds"] += [event.timestamp for event in events]
    values["minute"] += [event.minute for event in events]
    values["second"] += [event.second for event in events]
    values["possession"] += [event.possession for event in events]
    values["duration"] += [event.duration for event in events]
    values["possession_team_id"] += [(team := event.possession_team) and team.id for event in events]
    values["x"] += [(point := event.location) and point.x for event in events]
    values["y"] += [(point := event.location) and point.y for event in events]
    values["z"] += [(point := event.location) and point.z for event in events]
    values["is_under_pressure"] += [event.under_pressure is True for event in events]
    values["related_ids"] += [event.related_events for event in events]
    coded: dict[str, list[Any]] = {
        "type": [event.type.id for event in events],
        "team": [event.team.id for event in events],
        "player": [(player := event.player) and player.id for event in events],
        "play_pattern": [(code := event.play_pattern) and code.id for event in events],
        "position": [(code := event.position) and code.id for event in events],
    }
    for kind, ids in coded.items():
        values[f"{kind}_id"] += ids
        for id_, row in _unnamed(ids, names[kind]):
            names[kind][id_] = getattr(events[row], kind).name


def common_columns(values: Values) -> Columns:
    for name, gathered in values.items():
        column = pa.array(gathered, COMMON_TYPES.get(name, pa.int32()))
        yield name, column.view(pa.int64()) if name == "microseconds" else column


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
    if kind in (Code, Party):
        ids, spelled = [record.id for record in values], names[name if kind is Code else "player"]
        spelled |= {id_: values[row].name for id_, row in _unnamed(ids, spelled)}
        yield f"{name}_id", pa.array(ids, pa.int32())
    elif kind is Point:
        yield "end_x", pa.array([point.x for point in values], pa.float64())
        yield "end_y", pa.array([point.y for point in values], pa.float64())
        yield "end_z", pa.array([point.z for point in values], pa.float64())
    else:
        yield name, pa.array(values, pa.string() if kind is str else pa.float64())


def _unnamed(ids: list[Any], names: dict[int, str | None]) -> Iterator[tuple[int, int]]:
    """Each new id and its first row. A name is noted once, since columns of text would be a third of the writing."""
    return ((id_, ids.index(id_)) for id_ in set(ids).difference(names) if id_ is not None)
