"""Sportec's and Metrica's own files give back the match that they were written from."""

from dataclasses import replace

import polars as pl
import pytest
from kloppy import sportec
from polars.testing import assert_frame_equal

from loaders.errors import ToolkitError
from loaders.tracking.providers import from_kloppy
from loaders.tracking.sources import find_matches, survey
from tests.tracking.native import write_metrica, write_sportec

PLACES = ["period", "seconds", "player_id", "x", "y"]
AWKWARD = "a {b} [c] é"


def assert_alike(found, expected, columns):
    assert_frame_equal(*(table.select(columns).sort(columns[:3]) for table in (found, expected)), abs_tol=2e-3)


def test_sportec(clip, tmp_path):
    match, _ = clip
    late = match.passes["pass_id"][2]
    (source,) = find_matches([write_sportec(match, tmp_path / AWKWARD, late_pass_id=late)])
    found = source.read()
    assert (source.match_id, source.format) == ("DFL-MAT-SIM001", "sportec")
    assert_alike(found.players, match.players, ["team_id", "player_id", "is_goalkeeper"])
    assert_alike(found.frames, match.frames, [*PLACES, "z"])
    assert_alike(found.passes, match.passes, [*PLACES, "pass_id", "recipient_id", "is_complete", "is_high"])


def test_metrica(clip, tmp_path):
    match, truth = clip
    (source,) = find_matches([write_metrica(match, truth, tmp_path / AWKWARD)])
    found = source.read()
    ids = pl.col("^(player|recipient)_id$").str.replace("_", "-")
    assert (source.match_id, source.format) == (AWKWARD, "metrica")
    assert_alike(found.players.with_columns(ids), match.players, ["team_id", "player_id", "is_goalkeeper"])
    assert_alike(found.frames.with_columns(ids), match.frames, PLACES)
    assert_alike(found.passes.with_columns(ids), match.passes, ["pass_id", "period", "recipient_id", "is_complete"])
    assert (found.passes["frame"] - 1).to_list() == truth["kick_frame"].to_list()
    assert found.passes["kind"][0] == "kick_off"


def test_any_kloppy_coordinates_become_metres_but_a_turning_pitch_is_refused(clip, tmp_path):
    match = replace(clip[0], frames=clip[0].frames.filter(pl.col("frame") % 25 == 0))
    events, info, positions = sorted(write_sportec(match, tmp_path).iterdir())
    tracking, passes = sportec.load_tracking(info, positions), sportec.load_event(events, info)
    found = from_kloppy(tracking, passes, "m")
    assert_alike(found.frames, match.frames, [*PLACES, "z"])
    assert_alike(found.passes, match.passes, PLACES)
    with pytest.raises(ToolkitError, match="turns with possession"):
        from_kloppy(tracking.transform(to_orientation="BALL_OWNING_TEAM"), passes, "m")


def test_damaged_and_missing_files_are_named_match_by_match(clip, tmp_path):
    for match_id in "CUT", "HALF":
        write_sportec(clip[0], tmp_path, match_id)
    (tmp_path / "HALF-events.xml").unlink()
    positions = tmp_path / "CUT-positions.xml"
    positions.write_bytes(positions.read_bytes()[:20_000])
    (source,), problems = survey([tmp_path])
    assert "HALF needs exactly one events file. Found: none" in problems[tmp_path / "HALF"]
    with pytest.raises(ToolkitError, match=r"CUT-positions\.xml: kloppy cannot read it"):
        source.read()
