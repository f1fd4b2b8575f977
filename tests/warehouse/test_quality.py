"""Each expectation fails on data that is broken for it."""

import subprocess
import sys

import pytest

from tests.matches import rows
from warehouse import quality, schema
from warehouse.connection import attach
from warehouse.quality.suites import relation_suites

FIRST = "where match_id = 900001"
# Damage to different matches is independent, so one run of the checks shows it all.
DAMAGE = {
    "event_ids_are_unique": "update _data.events set event_id = 'same' where match_id = 900001 and type_id = 18",
    "event_indexes_are_consecutive": "update _data.events set event_index = event_index * 2 where match_id = 900002",
    "event_players_are_in_the_lineup": "update _data.events set player_id = 5 where match_id = 900003 and type_id = 16",
    "event_teams_play_in_the_match": "update _data.events set team_id = 5 where match_id = 900004 and type_id = 18",
    "event_values_are_in_range": "update _data.events set x = 300 where match_id = 900005 and type_id = 16",
    "matches_have_events": "delete from _data.events where match_id = 900006",
    "multiplicities_sum_to_tau": f"update _networks.fitted set pass_count = pass_count + 1 {FIRST}",
    "related_events_exist": "insert into _data.related_events values (900007, 0, null, 'elsewhere')",
    "fixtures_have_a_season": "update _data.fixtures set season_id = 5 where match_id = 900008",
    "goals_agree_with_the_score": "update _data.fixtures set home_score = 30 where match_id = 900009",
    "ids_have_names": "delete from _data.names where kind = 'height'",
    "lineups_are_unique": "insert into _data.lineups from _data.lineups where match_id = 900010",
    "matches_have_two_teams": "delete from _networks.screened where match_id = 900011",
    "teams_start_with_eleven": "update _networks.screened set reason = 'no starting eleven' where match_id = 900012",
    "seasons_are_unique": "insert into _data.seasons select * replace ('Other' as season_name) from _data.seasons",
    "match_ids_are_unique": "insert into _data.files from _data.files where match_id = 900013",
    "networks_are_unique": "insert into _networks.fitted from _networks.fitted where match_id = 900014",
    "alpha_is_finite": "update _networks.fitted set alpha_var = 'nan' where match_id = 900015",
    "networks_have_two_passes": "update _networks.fitted set pass_count = 1 where match_id = 900016",
    "networks_fit_ninety_edges": "update _networks.fitted set distinct_edges = 91 where match_id = 900017",
    "accuracy_is_a_share": "update _networks.screened set attempted = 1 where match_id = 900018",
    "judged_passes_are_scored_once": "insert into _xpass.passes from _xpass.passes where match_id = 900019 limit 1",
    "xpass_is_a_probability": "update _xpass.passes set xpass = 1.5 where match_id = 900020",
    "no_model_scores_its_training_matches": "update _xpass.matches set fold = 1",
    "xpass_is_calibrated": "update _xpass.deciles set expected = expected / 2",
    "xpass_beats_chance": "update _xpass.deciles set ordered_pairs = 0",
}


def test_every_expectation_of_these_suites_has_its_damage():
    suites = ("matches", "warehouse", "xpass")
    rules = {path.stem for suite in suites for path in (schema.SQL / "checks" / suite).glob("*.sql")}
    assert rules | {name for expected in relation_suites().values() for name in expected} == set(DAMAGE)


def test_all_pass_on_sound_data(modelled):
    results = dict(rows(modelled, "select expectation, success from quality_results"))
    assert results.keys() >= DAMAGE.keys()
    assert all(results.values())


def test_each_fails_on_its_damage(modelled_copy, toolkit):
    with attach(modelled_copy, "read_write") as con:
        for statement in DAMAGE.values():
            con.execute(statement)
    status, printed, _ = toolkit("check", "--db", modelled_copy)
    failed = dict(rows(modelled_copy, "select expectation, example from quality_results where not success"))
    assert status == 1
    assert DAMAGE.keys() - failed.keys() == set()
    assert "match 900005" in failed["event_values_are_in_range"]
    assert "match 900005" in printed

    # A new process leaves the import to a second one, and must get the same verdict.
    here = rows(modelled_copy, "from quality_results")
    script = "import sys, warehouse; warehouse.check_warehouse(sys.argv[1])\n"
    script += "assert 'great_expectations' not in sys.modules"
    subprocess.run([sys.executable, "-c", script, modelled_copy], check=True)
    assert rows(modelled_copy, "from quality_results") == here


def test_a_warning_does_not_stop_publishing():
    warning = quality.Result("matches", "odd", "warning", False, 1, "this", "")
    quality.require([warning])
    with pytest.raises(Exception, match="odd: 1 found"):
        quality.require([warning._replace(severity="invariant")])
