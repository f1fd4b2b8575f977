"""Flattens events into typed columns, a chunk at a time.

This is the hot loop of a build. What every event has is read a column at a time. The details of single event
types are rare, so only those present are visited.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, get_args, get_type_hints

import pyarrow as pa

from loaders.statsbomb.packed import INTEGER, NULL_INTEGER, REAL, PackedColumns, pack
from loaders.statsbomb.schema import Code, Detail, Event, Party, Point

# For each attribute, its value by row.
Details = defaultdict[str, dict[int, Any]]

TEXT, TEXTS = pa.string(), pa.list_(pa.string())
NOWHERE, NO_CODE = Point(math.nan, math.nan), Code(NULL_INTEGER, "")
DETAIL_TYPES = {key: get_args(hint)[0] for key, hint in get_type_hints(Detail).items()}
FLAGS = {key for key, kind in DETAIL_TYPES.items() if kind is bool} | {"off_camera", "out"}
# Keys that would clash with an event's own, or say too little.
RENAMED = {"type": "sub_type", "position": "goalkeeper_position", "length": "pass_length", "angle": "pass_angle"}


class EventColumns:
    """The events of one match so far."""

    def __init__(self) -> None:
        self.row_count = 0
        # For each kind of id, such as team or player, the name of each.
        self.names: defaultdict[str, dict[int, str | None]] = defaultdict(dict)
        # The details that are not numbers: texts, flags and lists of players.
        self.details: Details = defaultdict(dict)
        self._numbers = PackedColumns()
        self._pieces: defaultdict[str, list[pa.Array]] = defaultdict(list)

    def add(self, events: list[Event]) -> None:
        self._add_common(events)
        self._add_details(_details(events, self.row_count))
        self.row_count += len(events)

    def table(self) -> pa.Table:
        columns = {name: pa.concat_arrays(pieces) for name, pieces in self._pieces.items()}
        columns["microseconds"] = columns["microseconds"].view(pa.int64())
        columns.update(self._numbers.arrays(self.row_count))
        texts = {key: by_row for key, by_row in self.details.items() if DETAIL_TYPES.get(key) is str}
        for name, by_row in (texts | {"flags": _flags(self.details)}).items():
            values: list[str | None] = [None] * self.row_count
            for row, text in by_row.items():
                values[row] = text
            columns[name] = pa.array(values, TEXT)
        return pa.table(columns)

    def _add_common(self, events: list[Event]) -> None:
        pieces, add = self._pieces, self._numbers.add
        pieces["event_id"].append(pa.array([event.id for event in events], TEXT))
        pieces["microseconds"].append(pa.array([event.timestamp for event in events], pa.time64("us")))
        pieces["is_under_pressure"].append(pa.array([event.under_pressure is True for event in events], pa.bool_()))
        pieces["related_ids"].append(pa.array([event.related_events for event in events], TEXTS))
        add("event_index", INTEGER, [event.index for event in events])
        add("period", INTEGER, [event.period for event in events])
        add("minute", INTEGER, [event.minute for event in events])
        add("second", INTEGER, [event.second for event in events])
        add("possession", INTEGER, [event.possession for event in events])
        add("duration", REAL, [event.duration for event in events])
        add("possession_team_id", INTEGER, [(event.possession_team or NO_CODE).id for event in events])
        self._add_points("", [event.location or NOWHERE for event in events])
        coded = {
            "type": [event.type.id for event in events],
            "team": [event.team.id for event in events],
            "player": [(event.player or NO_CODE).id for event in events],
            "play_pattern": [(event.play_pattern or NO_CODE).id for event in events],
            "position": [(event.position or NO_CODE).id for event in events],
        }
        for kind, ids in coded.items():
            add(f"{kind}_id", INTEGER, ids)
            for id_, row in _unnamed(ids, self.names[kind]):
                self.names[kind][id_] = getattr(events[row], kind).name

    def _add_details(self, details: Details) -> None:
        for key, by_row in details.items():
            kind, name = DETAIL_TYPES.get(key), RENAMED.get(key, key)
            if kind is Code or kind is Party:
                records = list(by_row.values())
                ids, names = [record.id for record in records], self.names[name if kind is Code else "player"]
                self._numbers.add(f"{name}_id", INTEGER, ids, pack(INTEGER, by_row))
                for id_, row in _unnamed(ids, names):
                    names[id_] = records[row].name
            elif kind is Point:
                self._add_points("end_", by_row.values(), pack(INTEGER, by_row))
            elif kind is float:
                self._numbers.add(name, REAL, by_row.values(), pack(INTEGER, by_row))
            else:
                self.details[key] |= by_row

    def _add_points(self, prefix: str, points: Collection[Point], rows: bytes = b"") -> None:
        self._numbers.add(f"{prefix}x", REAL, [point.x for point in points], rows)
        self._numbers.add(f"{prefix}y", REAL, [point.y for point in points], rows)
        self._numbers.add(f"{prefix}z", REAL, [point.z for point in points], rows)


def _details(events: list[Event], first_row: int) -> Details:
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


def _flags(details: Details) -> dict[int, str]:
    """Some fifty rare booleans as one text, `,cross,switch,`. A column each would be slow to write."""
    flags: dict[int, str] = {}
    for key in sorted(FLAGS.intersection(details)):
        for row, is_set in details[key].items():
            if is_set:
                flags[row] = f"{flags.get(row, ',')}{key},"
    return flags


def _unnamed(ids: list[int], names: dict[int, str | None]) -> Iterator[tuple[int, int]]:
    """Each new id and its first row. A name is noted once, since columns of text would be a third of the writing."""
    return ((id_, ids.index(id_)) for id_ in set(ids).difference(names) if id_ != NULL_INTEGER)
