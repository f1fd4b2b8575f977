"""Flattens events into typed columns.

This is the hot loop of a build. What every event has is read a column at a time. The details of single event
types are rare, so only those present are visited. Values move into Arrow a chunk at a time: Python objects that
outlived their chunk would scatter the heap, and the next chunks would miss the processor's cache.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, get_args, get_type_hints

import numpy as np
import pyarrow as pa

from loaders.statsbomb.schema import Code, Detail, Event, Party, Point

Columns = Iterator[tuple[str, pa.Array]]
# For each attribute, its value by row.
Details = defaultdict[str, dict[int, Any]]
# For each column of details, pieces of it: some rows and their values.
Pieces = defaultdict[str, list[tuple[np.ndarray, pa.Array]]]
# For each kind of id, such as team or player, the name of each.
Names = defaultdict[str, dict[int, str | None]]

INTEGER, REAL, TEXT = pa.int32(), pa.float64(), pa.string()
DETAIL_TYPES = {key: get_args(hint)[0] for key, hint in get_type_hints(Detail).items()}
FLAGS = {key for key, kind in DETAIL_TYPES.items() if kind is bool} | {"off_camera", "out"}
# Keys that would clash with an event's own, or say too little.
RENAMED = {"type": "sub_type", "position": "goalkeeper_position", "length": "pass_length", "angle": "pass_angle"}


def common_columns(events: list[Event], names: Names) -> Columns:
    yield "event_id", pa.array([event.id for event in events], TEXT)
    yield "event_index", pa.array([event.index for event in events], INTEGER)
    yield "period", pa.array([event.period for event in events], INTEGER)
    yield "microseconds", pa.array([event.timestamp for event in events], pa.time64("us")).view(pa.int64())
    yield "minute", pa.array([event.minute for event in events], INTEGER)
    yield "second", pa.array([event.second for event in events], INTEGER)
    yield "possession", pa.array([event.possession for event in events], INTEGER)
    yield "duration", pa.array([event.duration for event in events], REAL)
    yield "possession_team_id", pa.array([(team := event.possession_team) and team.id for event in events], INTEGER)
    yield from _points("", [event.location for event in events])
    yield "is_under_pressure", pa.array([event.under_pressure is True for event in events], pa.bool_())
    yield "related_ids", pa.array([event.related_events for event in events], pa.list_(TEXT))
    coded: dict[str, list[Any]] = {
        "type": [event.type.id for event in events],
        "team": [event.team.id for event in events],
        "player": [(player := event.player) and player.id for event in events],
        "play_pattern": [(code := event.play_pattern) and code.id for event in events],
        "position": [(code := event.position) and code.id for event in events],
    }
    for kind, ids in coded.items():
        for id_, row in _unnamed(ids, names[kind]):
            names[kind][id_] = getattr(events[row], kind).name
        yield f"{kind}_id", pa.array(ids, INTEGER)


def gather_details(events: list[Event], first_row: int) -> Details:
    details: Details = defaultdict(dict)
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
    return details


def add_pieces(details: Details, pieces: Pieces, names: Names) -> None:
    for key, values in details.items():
        if (kind := DETAIL_TYPES.get(key)) in (Code, Party, Point, str, float):
            rows = np.fromiter(values, np.int32, len(values))
            for name, piece in _typed(RENAMED.get(key, key), kind, list(values.values()), names):
                pieces[name].append((rows, piece))
    if flags := _flags(details):
        pieces["flags"].append((np.fromiter(flags, np.int32, len(flags)), pa.array(list(flags.values()), TEXT)))


def detail_columns(pieces: Pieces, row_count: int) -> Columns:
    """Whole columns, with null in the rows that have no value. A column that no row has is left out."""
    for name, parts in pieces.items():
        rows, values = zip(*parts, strict=True)
        joined = pa.concat_arrays(values)
        positions = np.full(row_count, -1, np.int32)
        positions[np.concatenate(rows)] = np.arange(len(joined))
        yield name, joined.take(pa.array(positions, mask=positions < 0))


def _flags(details: Details) -> dict[int, str]:
    """Some fifty rare booleans as one text, `,cross,switch,`. A column each would be slow to write."""
    flags: dict[int, str] = {}
    for key in sorted(FLAGS.intersection(details)):
        for row, is_set in details[key].items():
            if is_set:
                flags[row] = f"{flags.get(row, ',')}{key},"
    return flags


def _typed(name: str, kind: Any, values: list[Any], names: Names) -> Columns:
    if kind in (Code, Party):
        ids, spelled = [record.id for record in values], names[name if kind is Code else "player"]
        spelled |= {id_: values[row].name for id_, row in _unnamed(ids, spelled)}
        yield f"{name}_id", pa.array(ids, INTEGER)
    elif kind is Point:
        yield from _points("end_", values)
    else:
        yield name, pa.array(values, TEXT if kind is str else REAL)


def _points(prefix: str, points: list[Point | None]) -> Columns:
    yield f"{prefix}x", pa.array([point and point.x for point in points], REAL)
    yield f"{prefix}y", pa.array([point and point.y for point in points], REAL)
    yield f"{prefix}z", pa.array([point and point.z for point in points], REAL)


def _unnamed(ids: list[Any], names: dict[int, str | None]) -> Iterator[tuple[int, int]]:
    """Each new id and its first row. A name is noted once, since columns of text would be a third of the writing."""
    return ((id_, ids.index(id_)) for id_ in set(ids).difference(names) if id_ is not None)
