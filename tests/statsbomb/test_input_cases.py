"""Input as it really comes. One build holds every case, each as a match of its own."""

import codecs
import gzip
import json
import os
import random
import subprocess
import sys

import pytest

from tests.matches import AWAY, HOME, SEASON, Match, build, code, player, rows, value, write_json, write_source
from warehouse import UsageError
from warehouse.summary import describe_build

CLEAN = 1


def drop_optional_keys(match):
    for key in ("match_date", "competition_stage", "match_status"):
        del match.listing[key]
    for event in match.events:
        for key in ("location", "duration", "play_pattern", "timestamp"):
            event.pop(key, None)
        event.get("pass", {}).pop("body_part", None)


def add_unseen_keys(match):
    match.listing["weather"] = {"rain": [1, 2]}
    match.events[0]["tactics"]["formation"] = 3111121
    for event in match.events:
        event["obv_total_net"] = 0.1
        if "outcome" in event.get("pass", {}):
            event["pass"] |= {"outcome": code(999, "Lost In Fog"), "pass_cluster": {"id": 3}}
    match.insert(10, 777, shirt=4, brand_new={"outcome": code(1)})


def respell(match):
    match.listing["home_team"]["home_team_name"] = "Simulated A UD"
    for event in match.events:
        event["team"]["name"] += " CF"
        if "player" in event:
            event["player"]["name"] += " Jr."


def add_shootout(match):
    match.events.append(match.events[-1] | {"id": "last"})
    match.insert(-1, 16, shirt=9, period=5, shot={"outcome": code(97, "Goal")})


def write_numbers_as_text(match):
    for event in match.events:
        event["index"], event["period"] = str(event["index"]), str(event["period"])


def tie_timestamps(match):
    for event in match.events:
        event["timestamp"] = "00:00:01.000"


SAME_ALPHA = {
    "optional keys absent": drop_optional_keys,
    "unseen keys and codes": add_unseen_keys,
    "other spellings": respell,
    "lineups reversed": lambda match: match.lineups.reverse(),
    "events shuffled": lambda match: random.Random(0).shuffle(match.events),
    "half start repeated": lambda match: match.insert(3, 18).insert(3, 18),
    "an event repeated": lambda match: match.events.append(match.network_passes()[0]),
    "period 5": add_shootout,
    "numbers as text": write_numbers_as_text,
    "tied timestamps": tie_timestamps,
    "a red card": lambda match: match.insert(20, 24, shirt=4, bad_behaviour={"card": code(5, "Red Card")}),
}
SAME_BYTES = {
    "minified": lambda text: json.dumps(json.loads(text), separators=(",", ":")).encode(),
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text,
}
EXCLUDED = {
    "substitution in the first half": lambda m: m.insert(30, 19, shirt=7, substitution={"replacement": player(12)}),
    "goalkeeper replaced by an outfield player in the first half": lambda m: m.insert(30, 23, 3, position=code(1)),
    "fewer than 2 passes": lambda match: match.keep_passes([(2, 3)]),
    "no starting eleven": lambda match: match.remove(match.events[:1]),
    "a completed pass is not between two of the starters": lambda match: match.keep_passes([(2, 3), (3, 12), (4, 5)]),
    "every pass is on one edge, so alpha is infinite": lambda match: match.keep_passes([(2, 3)] * 3),
}
BROKEN = {
    "cut short": (lambda text: text[: len(text) // 2], "not complete"),
    "NUL bytes": (lambda text: text[:500] + bytes(40) + text[540:], "not complete"),
    "an error page": (lambda text: b"<html><body>502 Bad Gateway</body></html>", "not complete"),
    "empty": (lambda text: b"", "not complete"),
    "no events": (lambda text: b"[]", "no events"),
    "another match's teams": (lambda text: text.replace(b'"id": 9002,', b'"id": 77,'), "listed for"),
    "a pass without details": (lambda text: text.replace(b'"pass":', b'"past":', 1), "without its details"),
}
OTHERS = ["gzip", "no events file", "no lineups file", "360", "360 absent", "360 corrupt", "unlisted"]
IDS = {name: id_ for id_, name in enumerate([*SAME_ALPHA, *SAME_BYTES, *EXCLUDED, *BROKEN, *OTHERS], CLEAN + 1)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("cases") / 'it\'s "Ünï" [data] 100%'
    matches = {name: Match(id_) for name, id_ in IDS.items()}
    for name, change in (SAME_ALPHA | EXCLUDED).items():
        change(matches[name])
    for name in ("360", "360 absent", "360 corrupt"):
        matches[name].listing["match_status_360"] = "available"
    unlisted = matches.pop("unlisted")
    folder = write_source(root / "data", [Match(CLEAN), *matches.values()], [], [])
    write_json(folder / f"events/{unlisted.id}.json", unlisted.events)
    (folder / "matches/1/3.json").unlink()

    def path(name, part="events"):
        return folder / part / f"{IDS[name]}.json"

    for name, change in (SAME_BYTES | {name: change for name, (change, _) in BROKEN.items()}).items():
        path(name).write_bytes(change(path(name).read_bytes()))
    path("gzip").with_suffix(".json.gz").write_bytes(gzip.compress(path("gzip").read_bytes()))
    for gone in (path("gzip"), path("no events file"), path("no lineups file", "lineups")):
        gone.unlink()
    seen = [{"teammate": True, "actor": True, "keeper": False, "location": [60, 40.5]}]
    frame = {"event_uuid": matches["360"].events[9]["id"], "visible_area": [0, 0, 9, 0, 9, 9], "freeze_frame": seen}
    write_json(path("360", "three-sixty"), [frame])
    path("360 corrupt", "three-sixty").write_bytes(b'[{"event_uu')
    # The repository's root, not its data folder.
    return build(root, root / "it's ünï.duckdb", three_sixty=True)


def networks(built, match_id):
    return rows(
        built.db, f"select team_id, team_name, pass_count, alpha_var from match_alpha where {match_id=} order by 1"
    )


def problems(built, name):
    return rows(built.db, f"select path, problem, is_error from load_problems where match_id = {IDS[name]}")


@pytest.mark.parametrize("name", [*SAME_ALPHA, *SAME_BYTES, "gzip", "no lineups file", "360 absent", "360 corrupt"])
def test_gives_the_networks_of_the_clean_file(built, name):
    assert len(networks(built, CLEAN)) == 2
    assert networks(built, IDS[name]) == networks(built, CLEAN)


@pytest.mark.parametrize("reason", EXCLUDED)
def test_a_team_is_excluded_with_the_reason_and_its_opponent_stays(built, reason):
    excluded = rows(built.db, f"select team_id, reason from excluded_networks where match_id = {IDS[reason]}")
    assert excluded == [(HOME, reason)]
    assert networks(built, IDS[reason]) == [row for row in networks(built, CLEAN) if row[0] == AWAY]


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_skips_its_match_whole_and_is_named(built, name):
    ((path, problem, is_error),) = problems(built, name)
    assert (path, is_error) == (f"events/{IDS[name]}.json", True)
    assert BROKEN[name][1] in problem
    assert path in describe_build(built)
    for relation in ("matches", "events", "lineups"):
        assert value(built.db, f"select count(*) from {relation} where match_id = {IDS[name]}") == 0


def test_what_is_missing_is_reported_but_is_no_error(built):
    for name, part in (("no events file", "events"), ("no lineups file", "lineups"), ("360 absent", "three-sixty")):
        assert problems(built, name) == [(f"{part}/{IDS[name]}.json", "is missing", False)]
    assert problems(built, "unlisted") == [(f"events/{IDS['unlisted']}.json", "is listed by no season", False)]
    seasons = rows(built.db, "select path, is_error from load_problems where match_id is null order by 1")
    assert seasons == [("matches/1/3.json", False), ("matches/1/4.json", False)]
    assert "matches/1/3.json is missing" in describe_build(built)


def test_absent_keys_are_null(built):
    where = f"where match_id = {IDS['optional keys absent']}"
    assert rows(built.db, f"select distinct x, duration, body_part_name from passes {where}") == [(None, None, None)]
    assert rows(built.db, f"select match_date, stadium_name, referee_name from matches {where}") == [(None, None, None)]


def test_an_unseen_outcome_is_no_completion(built):
    assert rows(built.db, "select distinct outcome_name, is_complete from passes where outcome_id = 999") == [
        ("Lost In Fog", False)
    ]


def test_spellings_make_no_second_team_or_player(built):
    assert rows(built.db, "select team_name from teams order by 1") == [("Simulated A",), ("Simulated B",)]
    assert value(built.db, "select count(*) from players") == 24


def test_a_red_card_is_flagged_and_a_shootout_goal_is_no_goal(built):
    assert rows(built.db, "select match_id, team_id from match_alpha where has_red_card") == [(IDS["a red card"], HOME)]
    assert value(built.db, "select success from quality_results where expectation = 'goals_agree_with_the_score'")


def test_360_frames_load(built):
    assert rows(built.db, "select match_id, x, y, is_actor from frame_players_360") == [(IDS["360"], 60, 40.5, True)]
    assert problems(built, "360 corrupt")[0][2]


def test_bare_event_files_load_in_an_ascii_locale(built, tmp_path):
    match = Match(7)
    for event in match.events:
        event["team"]["name"] += " Köln"
    write_json(tmp_path / "bare é/7.json", match.events)
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def toolkit(*arguments):
        command = [sys.executable, "-c", "import cli; cli.main()", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True).stdout

    toolkit("build-warehouse", "bare é", "--no-models")
    printed = json.loads(toolkit("sql", "from match_alpha order by team_id", "--format", "json"))
    expected = [(f"{name} Köln", None, alpha) for _, name, _, alpha in networks(built, CLEAN)]
    assert [(row["team_name"], row["season_id"], row["alpha_var"]) for row in printed] == expected


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_stray_file_whose_name_is_not_utf8_is_only_reported(tmp_path):
    write_source(tmp_path, [Match(1)])
    write_json(tmp_path / os.fsdecode(b"events/K\xf6ln.json"), [])
    db = build(tmp_path, tmp_path / "w.duckdb").db
    assert rows(db, "select path from load_problems") == [("events/K\ufffdln.json",)]


def test_a_season_far_short_of_the_paper_is_flagged(tmp_path):
    write_source(tmp_path, [Match(1)])
    write_json(tmp_path / "competitions.json", [SEASON | {"competition_id": 9, "season_id": 27}])
    write_json(tmp_path / "matches/9/27.json", [Match(1).listing])
    summary = build(tmp_path, tmp_path / "w.duckdb", paper=True)
    assert (summary.match_count, summary.has_errors) == (1, False)
    assert "where the paper had 306; to get them all, pin an older commit" in describe_build(summary)


def test_an_unknown_season_gets_the_nearest_names_and_writes_nothing(tmp_path):
    source = write_source(tmp_path / "source", [Match(1)])
    with pytest.raises(UsageError, match=r"nearest are: Test League/2015/2016 \(1/2\)") as raised:
        build(source, tmp_path / "w.duckdb", seasons=["Tset League/2015-16"])
    assert raised.value.exit_status == 2
    assert list(tmp_path.iterdir()) == [source]
