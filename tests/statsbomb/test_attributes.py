"""What is in StatsBomb's files comes out of the public relations."""

import datetime

import pytest

from loaders.statsbomb.columns import DETAIL_TYPES
from loaders.statsbomb.schema import Season
from loaders.statsbomb.seasons import choose_seasons
from tests.matches import HOME, Match, build, code, player, rows, value, write_source

FLAGS = [key for key, kind in DETAIL_TYPES.items() if kind is bool]
PLACED = {"player": player(4), "position": code(5, "Left Center Back")}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    match = Match(1)
    shot = {
        "statsbomb_xg": 0.25,
        "end_location": [120, 38.5, 1.5],
        "key_pass_id": "the-pass",
        "outcome": code(101, "Wayward"),
        "technique": code(95, "Volley"),
        "type": code(87, "Open Play"),
        "freeze_frame": [PLACED | {"location": [101.5, 33], "teammate": True}],
    }
    match.insert(9, 16, 9, id="the-shot", location=[100, 30, 0.5], shot=shot, related_events=["the-carry"])
    match.insert(
        9, 43, 9, id="the-carry", location=[90, 30], carry={"end_location": [100, 30]}, off_camera=True, out=True
    )
    match.insert(9, 36, id="the-shift", tactics={"formation": 352, "lineup": [PLACED | {"jersey_number": 4}]})
    for flag in FLAGS:
        match.insert(9, 4, 5, id=flag, duel={flag: True})
    match.insert(9, 4, 5, id="all-false", duel=dict.fromkeys(FLAGS, False))
    match.lineups[0]["lineup"][1] |= {
        "player_nickname": "Two",
        "country": code(68, "England"),
        "cards": [{"time": "12:30", "card_type": "Yellow Card", "reason": "Foul Committed", "period": 1}],
        "positions": [{"position_id": 2, "position": "Right Back", "from": "00:00", "to": None, "from_period": 1}],
    }
    # The other team's as the customer API writes them.
    booked = {"player_id": 900202, "period": 2, "timestamp": "01:27:03.975", "type": "Bad Behaviour"}
    match.lineups[1]["events"] = [
        {"period": 1, "timestamp": "00:00:00.000", "type": "Half Start"},
        booked | {"type": "Penalty", "outcome": "Goal"},
        booked | {"outcome": "Red Card"},
    ]
    match.listing |= {"match_date": "2016-02-29", "stadium": code(3, "The Ground"), "referee": code(4, "Referee 4")}
    match.listing["home_team"]["managers"] = [code(5, "Manager 5")]
    folder = write_source(tmp_path_factory.mktemp("attributes"), [match])
    return build(folder, folder / "w.duckdb").db


def test_each_flag_sets_its_own_column_alone(db):
    columns = ", ".join(f"is_{flag}" for flag in FLAGS)
    found = {row[0]: row[1:] for row in rows(db, f"select event_id, {columns} from events where type_id = 4")}
    assert found == {name: tuple(flag == name for flag in FLAGS) for name in [*FLAGS, "all-false"]}


def test_a_shot_with_its_freeze_frame_and_related_event(db):
    columns = "x, y, end_y, end_z, statsbomb_xg, key_pass_id, outcome_name, technique_name, shot_type_name"
    expected = (100, 30, 38.5, 1.5, 0.25, "the-pass", "Wayward", "Volley", "Open Play")
    assert rows(db, f"select {columns} from shots where event_id = 'the-shot'") == [expected]
    assert rows(db, "select event_id, player_id, x, is_teammate from shot_freeze_frames") == [
        ("the-shot", 900104, 101.5, True)
    ]
    assert rows(db, "select event_id, related_event_id from related_events") == [("the-shot", "the-carry")]


def test_carries_and_tactics(db):
    assert rows(db, "select x, end_x from carries") == [(90, 100)]
    assert value(db, "select is_off_camera and is_out from events where event_id = 'the-carry'")
    assert rows(db, "select formation, player_id from tactics where event_id = 'the-shift'") == [("352", 900104)]


def test_passes_keep_their_values(db):
    event = Match(1).network_passes()[0]
    details = event["pass"]
    columns = "x, y, end_x, end_y, pass_length, pass_angle, duration, recipient_id, height_name, is_under_pressure"
    assert rows(db, f"select {columns} from passes where event_id = '{event['id']}'") == [
        (
            *event["location"],
            *details["end_location"],
            *(details["length"], details["angle"], event["duration"], details["recipient"]["id"]),
            *(details["height"]["name"], event["under_pressure"]),
        )
    ]


def test_lineups_and_listings(db):
    assert rows(db, "select player_nickname, jersey_number, country_name from lineups where player_id = 900102") == [
        ("Two", 2, "England")
    ]
    assert rows(db, "select player_id, period, clock, card_name, reason from cards order by 1") == [
        (900102, 1, "12:30", "Yellow Card", "Foul Committed"),
        (900202, 2, "87:03", "Red Card", "Bad Behaviour"),
    ]
    assert rows(db, "select player_id, position_name from lineup_positions") == [(900102, "Right Back")]
    assert rows(db, "select team_id, manager_name from managers") == [(HOME, "Manager 5")]
    assert rows(db, "select match_date, stadium_name, referee_name, competition_name from matches") == [
        (datetime.date(2016, 2, 29), "The Ground", "Referee 4", "Test League")
    ]


@pytest.mark.parametrize("name", ["9/27", "1. Bundesliga/2015/2016", "bundesliga/2015-16", " Bundesliga /2015/16"])
def test_a_season_is_found_by_id_or_name(name):
    seasons = [Season(9, 281, "1. Bundesliga", "2023/2024"), Season(9, 27, "1. Bundesliga", "2015/2016")]
    assert choose_seasons(seasons, [name]) == seasons[1:]
