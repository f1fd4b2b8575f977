"""Sportec's and Metrica's own files give back the match that they were written from."""

from dataclasses import replace

import polars as pl
import pytest
from kloppy import metrica, sportec
from kloppy.domain import Orientation
from polars.testing import assert_frame_equal

from loaders.errors import ToolkitError
from loaders.tracking.providers import from_kloppy
from loaders.tracking.sources import find_matches, survey
from tests.tracking.native import write_metrica, write_sportec

PLACES = ["period", "seconds", "player_id", "x", "y"]
AWKWARD = "a {b} [c] é"


def assert_alike(found, expected, columns):
    assert_frame_equal(*(table.select(columns).sort(columns[:3]) for table in (found, expected)), abs_tol=2e-3)


def test_sportec(sparse, tmp_path):
    match = sparse
    late = match.passes["pass_id"][2]
    (source,) = find_matches([write_sportec(match, tmp_path / AWKWARD, late_pass_id=late)])
    found = source.read()
    assert (source.match_id, source.format) == ("DFL-MAT-SIM001", "sportec")
    assert_alike(found.players, match.players, ["team_id", "player_id", "is_goalkeeper"])
    assert_alike(found.frames, match.frames, [*PLACES, "z"])
    assert_alike(found.passes, match.passes, [*PLACES, "pass_id", "recipient_id", "is_complete", "is_high"])


def test_metrica(clip, tmp_path):
    match, truth = clip
    is_kept = (pl.col("frame") % 25 == 0) | pl.col("frame").is_in(truth["kick_frame"].implode())
    match = replace(match, frames=match.frames.filter(is_kept))
    (source,) = find_matches([write_metrica(match, truth, tmp_path / AWKWARD)])
    found = source.read()
    ids = pl.col("^(player|recipient)_id$").str.replace("_", "-")
    assert (source.match_id, source.format) == (AWKWARD, "metrica")
    assert_alike(found.players.with_columns(ids), match.players, ["team_id", "player_id", "is_goalkeeper"])
    assert_alike(found.frames.with_columns(ids), match.frames, PLACES)
    assert_alike(found.passes.with_columns(ids), match.passes, ["pass_id", "period", "recipient_id", "is_complete"])
    assert (found.passes["frame"] - 1).to_list() == truth["kick_frame"].to_list()
    assert found.passes["kind"][0] == "kick_off"


@pytest.mark.parametrize("coordinates", ["kloppy", "tracab", "opta", "statsbomb"])
def test_any_kloppy_coordinates_become_metres(sparse, coordinates, tmp_path):
    events, info, positions = sorted(write_sportec(sparse, tmp_path).iterdir())
    tracking = sportec.load_tracking(info, positions, coordinates=coordinates)
    found = from_kloppy(tracking, sportec.load_event(events, info, coordinates=coordinates), "m")
    assert_alike(found.frames, sparse.frames, [*PLACES, "z"])
    assert_alike(found.passes, sparse.passes, PLACES)


def test_a_pitch_that_turns_is_refused_for_tracking_and_gives_events_no_place(sparse, clip, tmp_path):
    events, info, positions = sorted(write_metrica(sparse, clip[1], tmp_path).iterdir())
    tracking, passes = metrica.load_tracking_epts(info, positions), metrica.load_event(events, info)
    assert from_kloppy(tracking, passes, "m").passes["x"].null_count() == 0
    turned = from_kloppy(tracking, passes.transform(to_orientation="ACTION_EXECUTING_TEAM"), "m")
    assert turned.passes["x"].count() == 0
    tracking.metadata.orientation = Orientation.BALL_OWNING_TEAM
    with pytest.raises(ToolkitError, match="turns with possession"):
        from_kloppy(tracking, passes, "m")


def test_a_lone_second_half_keeps_its_number(sparse, tmp_path):
    half = replace(sparse, passes=sparse.passes.filter(period=2))
    assert_alike(find_matches([write_sportec(half, tmp_path)])[0].read().passes, half.passes, PLACES)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("*events.xml", 'Play Player="', 'Play Player="not-', "player_id 'not-.*which players lacks"),
        ("*events.xml", 'X-Source-Position="', 'X-Source-Position="x', r"events\.xml: kloppy cannot read it"),
        ("events.json", '"from": {"id": "', '"from": {"id": "not-', "player_id 'not-.*which players lacks"),
        ("events.json", '"frame": ', f'"frame": {"9" * 25}', r"events\.json: kloppy cannot read it"),
        ("events.json", '"x": 0.5', '"x": "left"', r"events\.json: kloppy cannot read it"),
        ("metadata.xml", "Metrica Sports", "", "does not know its coordinates"),
    ],
)
def test_damage_that_kloppy_lets_through_is_refused(sparse, clip, name, old, new, message, tmp_path):
    write_sportec(sparse, tmp_path) if "*" in name else write_metrica(sparse, clip[1], tmp_path)
    (path,) = tmp_path.glob(name)
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(ToolkitError, match=message):
        find_matches([tmp_path])[0].read()


def test_damaged_and_missing_files_are_named_match_by_match(sparse, tmp_path):
    for match_id in "CUT", "HALF":
        write_sportec(sparse, tmp_path, match_id)
    (tmp_path / "HALF-events.xml").unlink()
    positions = tmp_path / "CUT-positions.xml"
    positions.write_bytes(positions.read_bytes()[:20_000])
    (source,), problems = survey([tmp_path])
    assert "HALF needs exactly one events file. Found: none" in problems[tmp_path / "HALF"]
    with pytest.raises(ToolkitError, match=r"CUT-positions\.xml: kloppy cannot read it"):
        source.read()
