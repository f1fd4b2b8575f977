"""An events file as tables. A file whose meaning is in doubt is refused."""

import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from loaders.statsbomb.columns import Details, Names, Pieces, add_pieces, common_columns, detail_columns, gather_details
from loaders.statsbomb.files import BadFileError, decode_in_chunks
from loaders.statsbomb.schema import Event, Placed

Tables = dict[str, pa.Table]
PASS = 30


def event_tables(content: bytes, listed_teams: frozenset[int]) -> Tables:
    """The tables of one match. `listed_teams` is empty for a match that no season lists."""
    chunks: list[pa.RecordBatch] = []
    pieces: Pieces = defaultdict(list)
    details: Details = defaultdict(dict)
    names: Names = defaultdict(dict)
    detailed_passes = array.array("l")
    row_count = 0
    for events in decode_in_chunks(content, Event):
        chunks.append(pa.RecordBatch.from_pydict(dict(common_columns(events, names))))
        found = gather_details(events, row_count)
        detailed_passes.fromlist(list(found["pass"]))
        add_pieces(found, pieces, names)
        for nested in ("tactics", "freeze_frame"):
            details[nested] |= found[nested]
        row_count += len(events)
        # So that the next chunk gets the same memory.
        events.clear()
        found.clear()
    if not chunks:
        raise BadFileError("holds no events")
    _check_teams(set(names["team"]), listed_teams)

    common = pa.concat_batches(chunks)
    _check_pass_details(common, detailed_passes.tolist())
    columns = dict(zip(common.column_names, common.columns, strict=True))
    columns.update(detail_columns(pieces, row_count))
    table, rows = _in_order(pa.table(columns))
    _check_pass_order(table)
    numbers = dict(zip(rows.tolist(), range(len(rows)), strict=True))
    table = table.append_column("event_number", pa.array(np.arange(len(rows), dtype=np.int32)))
    return {
        "events": table.drop_columns("related_ids"),
        "related_events": _related(table),
        "tactics": pa.Table.from_pylist(list(_tactics(details, numbers))),
        "shot_freeze_frames": pa.Table.from_pylist(list(_freeze_frames(details, numbers))),
        "event_names": pa.Table.from_pylist(list(_names(names, details))),
    }


def _check_pass_details(events: pa.RecordBatch, rows_with_details: list[int]) -> None:
    # Without its details a pass has no outcome, and would count as complete.
    passes = np.flatnonzero(events["type_id"].to_numpy() == PASS).tolist()
    if passes != rows_with_details:
        row = min(set(passes) ^ set(rows_with_details))
        fault = "a pass without its details" if row in passes else "pass details on an event of another type"
        raise BadFileError(f"holds {fault}, at index {events['event_index'][row]}")


def _check_teams(teams: set[int], listed_teams: frozenset[int]) -> None:
    if len(teams) > 2:
        raise BadFileError(f"holds events of {len(teams)} teams")
    if listed_teams and not teams <= listed_teams:
        raise BadFileError(f"holds events of teams {sorted(teams)}, but the match is listed for {sorted(listed_teams)}")


def _in_order(table: pa.Table) -> tuple[pa.Table, np.ndarray]:
    """The events in `index` order, each once, and the rows they came from."""
    rows = np.argsort(table["event_index"].to_numpy(), kind="stable")
    if len(table["event_id"].unique()) < len(table):
        first: dict[str, tuple[int, dict[str, Any]]] = {}
        for row, event in zip(rows, table.take(rows).drop_columns("event_index").to_pylist(), strict=True):
            if first.setdefault(event["event_id"], (row, event))[1] != event:
                raise BadFileError(f"holds two different events with the id {event['event_id']}")
        rows = np.array([row for row, _ in first.values()])
    return table if np.array_equal(rows, np.arange(len(table))) else table.take(rows), rows


def _check_pass_order(table: pa.Table) -> None:
    indexes = table["event_index"].to_numpy()[table["type_id"].to_numpy() == PASS]
    for index in indexes[1:][np.diff(indexes) == 0]:
        raise BadFileError(f"holds two passes with index {index}, so their order is unknown")


def _related(table: pa.Table) -> pa.Table:
    """Links by event number, a tenth the size of the ids. An id that is not in the match is kept as it is."""
    related_ids = pc.list_flatten(table["related_ids"])
    related_numbers = pc.index_in(related_ids, value_set=table["event_id"])
    return pa.table(
        {
            "event_number": pc.list_parent_indices(table["related_ids"]).cast(pa.int32()),
            "related_number": related_numbers,
            "unmatched_id": pc.if_else(pc.is_null(related_numbers), related_ids, None),
        }
    )


def _tactics(details: Details, numbers: dict[int, int]) -> Iterator[dict[str, Any]]:
    for row in sorted(details["tactics"].keys() & numbers.keys()):
        tactics = details["tactics"][row]
        formation = None if tactics.formation is None else str(tactics.formation)
        for placed in tactics.lineup or ():
            yield _placed(numbers[row], placed) | {"formation": formation, "jersey_number": placed.jersey_number}


def _freeze_frames(details: Details, numbers: dict[int, int]) -> Iterator[dict[str, Any]]:
    for row in sorted(details["freeze_frame"].keys() & numbers.keys()):
        for placed in details["freeze_frame"][row]:
            point = placed.location
            where = {"is_teammate": placed.teammate, "x": point and point.x, "y": point and point.y}
            yield _placed(numbers[row], placed) | where


def _placed(event_number: int, placed: Placed) -> dict[str, Any]:
    return {
        "event_number": event_number,
        "player_id": placed.player.id,
        "position_id": placed.position and placed.position.id,
        "position_name": placed.position and placed.position.name,
    }


def _names(names: Names, details: Details) -> Iterator[dict[str, Any]]:
    others = [placed.player for value in details["tactics"].values() for placed in value.lineup or ()]
    others += [placed.player for value in details["freeze_frame"].values() for placed in value]
    names["player"] = {other.id: other.name for other in others} | names["player"]
    for kind, spelled in names.items():
        for id_, name in sorted(spelled.items()):
            yield {"kind": kind, "id": id_, "name": name}
