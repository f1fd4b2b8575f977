"""A damaged events file gives the right passes or a clear error."""

import gzip
import json
import random

import pytest

from loaders.statsbomb import files
from loaders.statsbomb.events import event_tables
from loaders.statsbomb.files import BadFileError
from loaders.statsbomb.lineups import lineup_tables
from tests.matches import AWAY, HOME, Match

TEAMS = frozenset({HOME, AWAY})
ODD_VALUES = [None, "", "text", -1, 2**40, 1e300, 1.5, True, [], {}, [[]], {"id": "x"}, [1], "\ud800"]


def passes(records):
    content = records if isinstance(records, bytes) else json.dumps(records).encode()
    table = event_tables(content, TEAMS)["events"]
    return table.select(["type_id", "period", "team_id", "player_id", "recipient_id", "outcome_id"]).to_pylist()


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


def test_no_cut_goes_unnoticed():
    content = json.dumps(Match(1).events).encode()
    for end in random.Random(0).sample(range(len(content)), 100):
        with pytest.raises(BadFileError):
            passes(content[:end])


@pytest.mark.parametrize("read", [event_tables, lineup_tables])
def test_a_swapped_type_or_dropped_key_loads_or_is_refused(read):
    rng, refused = random.Random(1), 0
    match = Match(1)
    original = json.dumps(match.events[:14] if read is event_tables else match.lineups)
    for _ in range(400):
        records = json.loads(original)
        node, key = rng.choice(list(places(records)))
        if rng.random() < 0.3:
            del node[key]
        else:
            node[key] = rng.choice(ODD_VALUES)
        try:
            read(json.dumps(records).encode(), TEAMS)
        except BadFileError:
            refused += 1
    assert 100 < refused < 350


@pytest.mark.parametrize("outcome", ["Incomplete", 9, False, [], {}, {"name": "Incomplete"}])
def test_a_malformed_outcome_never_becomes_a_completion(outcome):
    match = Match(1)
    match.network_passes()[0]["pass"]["outcome"] = outcome
    with pytest.raises(BadFileError, match="outcome"):
        passes(match.events)


def test_passes_whose_order_is_unknown_are_refused():
    match = Match(1)
    first, second, *_ = match.network_passes()
    second["index"] = first["index"]
    with pytest.raises(BadFileError, match="order is unknown"):
        passes(match.events)


def test_two_events_with_one_id_are_refused():
    match = Match(1)
    first, second, *_ = match.network_passes()
    second["id"] = first["id"]
    with pytest.raises(BadFileError, match="two different events"):
        passes(match.events)


def test_reading_in_chunks_gives_what_reading_whole_does(monkeypatch):
    match = Match(1)
    # Text that looks like the start of an event must not be taken for one.
    match.events[5]["extra"] = [{"id": "a"}, {"id": "b"}] * 200
    whole = passes(match.events)
    monkeypatch.setattr(files, "CHUNK_BYTES", 700)
    assert passes(match.events) == whole


def test_deep_nesting_is_refused():
    with pytest.raises(BadFileError, match="nested"):
        passes(b'[{"extra": ' + b"[" * 200_000 + b"]" * 200_000 + b"}]")


def test_sizes_past_the_limits_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_RECORDS", 50)
    with pytest.raises(BadFileError, match="limit of 50 events"):
        passes(Match(1).events)
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    (tmp_path / "bomb.json.gz").write_bytes(gzip.compress(bytes(2**20)) * 200)
    for path in tmp_path.iterdir():
        with pytest.raises(BadFileError, match="limit of 64 MB"):
            files.read_bytes(path)
