"""No feature knows how the pass ended."""

import copy

import polars as pl
import pytest

import warehouse
from tests.matches import AWAY, Match, build, code, player, write_source
from warehouse.xpass.passes import feature_names

PLAIN, HINDSIGHT, OTHER_FLIGHT, CUT_OFF, WORKED = 1, 2, 3, 4, 5
CUT = 40


def busy_match(match_id):
    """Every other pass follows a duel, a pressure and a carry."""
    match = Match(match_id)
    for at in range(70, 5, -2):
        event = match.events[at]
        team, shirt = divmod(event["player"]["id"], 100)
        match.insert(at, 43, shirt, team, location=[50, at], carry={"end_location": event["location"]})
        match.insert(at, 17, 5, 18003 - team, location=[at, 30])
        match.insert(at, 4, 5, team, location=[at, 31])
    return match


def rewrite_hindsight(match):
    for number, event in enumerate(match.events):
        event |= {"related_events": ["x"], "out": True, "possession": number, "play_pattern": code(6, "From Counter")}
        event["possession_team"] = code(AWAY)
        if details := event.get("pass"):
            if not details.pop("outcome", None):
                details["outcome"] = code(75, "Out")
            details["recipient"] = player(1) if number % 2 else None
            flags = ("shot_assist", "goal_assist", "deflected", "miscommunication", "through_ball", "switch", "cross")
            details |= dict.fromkeys(flags, True) | {"assisted_shot_id": "x", "technique": code(108)}
    return match


def rewrite_flights(match):
    for event in match.events:
        if "pass" in event:
            event["duration"] += 1
            event["pass"] |= {"end_location": [3, 4], "length": 77}
    return match


def worked_example():
    match = Match(WORKED)
    aimed = {"angle": 1.57, "length": 10, "end_location": [60, 70], "body_part": code(38), "height": code(1)}
    match.events = [event | {"timestamp": "00:00:10.000"} for event in match.events[:4]]
    match.insert(3, 30, 4, AWAY, timestamp="00:00:05.000", location=[90, 20], **{"pass": copy.copy(aimed)})
    match.insert(4, 43, 6, timestamp="00:00:07.000", location=[57, 56], carry={})
    match.insert(5, 17, 3, AWAY, timestamp="00:00:09.500", location=[59, 18])
    return match.insert(6, 30, 6, location=[60, 60], duration=0.99, **{"pass": aimed})


@pytest.fixture(scope="module")
def features(tmp_path_factory):
    cut_off = busy_match(CUT_OFF)
    del cut_off.events[CUT:]
    changed = [rewrite_hindsight(busy_match(HINDSIGHT)), rewrite_flights(busy_match(OTHER_FLIGHT)), cut_off]
    folder = write_source(tmp_path_factory.mktemp("features"), [busy_match(PLAIN), *changed, worked_example()])
    with warehouse.connect(build(folder, folder / "w.duckdb").db) as con:
        frame = con.sql("from _xpass.features order by match_id, event_number").pl()
        by_match = {id_: rows.drop("match_id") for (id_,), rows in frame.group_by("match_id")}
        return by_match, feature_names(con)


def test_outcomes_recipients_possessions_and_flags_change_no_feature(features):
    by_match, _ = features
    assert by_match[PLAIN]["held_seconds"].count() > 10 < by_match[PLAIN]["presser_dx"].count()
    assert by_match[HINDSIGHT].equals(by_match[PLAIN])


def test_later_events_change_no_feature(features):
    by_match, _ = features
    assert len(by_match[CUT_OFF]) > 10
    assert by_match[CUT_OFF].equals(by_match[PLAIN].filter(pl.col("event_number") < CUT))


def test_the_flight_changes_just_the_features_that_the_release_model_lacks(features):
    by_match, names = features
    same = [name for name in names["xpass"] if by_match[OTHER_FLIGHT][name].equals(by_match[PLAIN][name])]
    assert same == names["xpass_release"]


def test_a_worked_example(features):
    expected = {
        "sin_angle": 1,
        "room_to_line": 20,
        "ahead_width": 40,
        "toward_foot": -1,
        "incoming_dx": -30,
        "incoming_seconds": 5,
        "held_seconds": 3,
        "carry_length": 5.1,
        "along_carry": 4 / 5.1,
        "pressure_seconds": 0.5,
        "presser_ahead": 2,
        "presser_aside": 1,
        "flight_speed": 10,
        "end_to_line": 10,
    }
    assert features[0][WORKED].select(*expected).row(-1, named=True) == pytest.approx(expected)
