"""An events file as tables. A file whose meaning is in doubt is refused."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from loaders.statsbomb.columns import EventColumns
from loaders.statsbomb.files import BadFileError, decode_in_chunks
from loaders.statsbomb.schema import Event, Placed, Tactics

PASS = 30


def event_tables(content: bytes, listed_teams: frozenset[int]) -> dict[str, pa.Table]:
    """The tables of one match. `listed_teams` is empty for a match that no season lists."""
    columns = EventColumns()
    for events in decode_in_chunks(content, Event):
        columns.add(events)
        events.clear()  # So that the next chunk gets the same memory.
    if not columns.row_count:
        raise BadFileError("holds no events")
    _check_teams(set(columns.names["team"]), listed_teams)
    table = columns.table()
    _check_pass_details(table, list(columns.details["pass"]))
    table, rows = _in_order(table)
    _check_pass_order(table)

    def by_number(key: str) -> dict[int, Any]:
        numbers = np.flatnonzero(np.isin(rows, list(columns.details[key]))).tolist()
        return {number: columns.details[key][rows[number]] for number in numbers}

    tactics, freeze_frames = by_number("tactics"), by_number("freeze_frame")
    placed = [*(each.lineup or [] for each in tactics.values()), *freeze_frames.values()]
    players = {each.player.id: each.player.name for group in placed for each in group} | columns.names["player"]
    table = table.append_column("event_number", pa.array(np.arange(len(rows), dtype=np.int32)))
    return {
        "events": table.drop_columns("related_ids"),
        "related_events": _related(table),
        "tactics": _tactics(tactics),
        "shot_freeze_frames": _freeze_frames(freeze_frames),
        "event_names": _names(columns.names | {"player": players}),
    }


def _check_pass_details(events: pa.Table, rows_with_details: list[int]) -> None:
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


def _tactics(by_number: dict[int, Tactics]) -> pa.Table:
    rows = [(number, placed) for number, tactics in by_number.items() for placed in tactics.lineup or ()]
    formations = [by_number[number].formation for number, _ in rows]
    return _placed(
        rows,
        formation=pa.array([None if each is None else str(each) for each in formations], pa.string()),
        jersey_number=pa.array([placed.jersey_number for _, placed in rows], pa.int32()),
    )


def _freeze_frames(by_number: dict[int, list[Placed]]) -> pa.Table:
    rows = [(number, placed) for number, frame in by_number.items() for placed in frame]
    return _placed(
        rows,
        is_teammate=pa.array([placed.teammate for _, placed in rows], pa.bool_()),
        x=pa.array([placed.location and placed.location.x for _, placed in rows], pa.float64()),
        y=pa.array([placed.location and placed.location.y for _, placed in rows], pa.float64()),
    )


def _placed(rows: list[tuple[int, Placed]], **more: pa.Array) -> pa.Table:
    columns = {
        "event_number": pa.array([number for number, _ in rows], pa.int32()),
        "player_id": pa.array([placed.player.id for _, placed in rows], pa.int32()),
        "position_id": pa.array([placed.position and placed.position.id for _, placed in rows], pa.int32()),
        "position_name": pa.array([placed.position and placed.position.name for _, placed in rows], pa.string()),
    }
    return pa.table(columns | more)


def _names(names: dict[str, dict[int, str | None]]) -> pa.Table:
    kinds, ids, spellings = zip(*[(kind, *item) for kind in names for item in sorted(names[kind].items())], strict=True)
    return pa.table({"kind": kinds, "id": ids, "name": pa.array(spellings, pa.string())})
