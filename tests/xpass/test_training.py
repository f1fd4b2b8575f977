"""Which matches train, and the options of `toolkit xpass`."""

import json
import random
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warehouse
from pypolar import xpass
from tests.matches import Match, build, code, rows, value, write_json, write_source
from warehouse.xpass import folds

TEST_MATCH = 21


def varied(match_id):
    """The usual match with its own outcomes, and two passes that are not judged."""
    match, rng = Match(match_id), random.Random(match_id)
    passes = [event["pass"] for event in match.events if "pass" in event]
    for details in passes:
        if rng.random() < 0.2:
            details["outcome"] = code(9, "Incomplete")
    passes[-1]["outcome"], passes[-2]["outcome"] = code(77, "Unknown"), code(74, "Injury Clearance")
    return match


@pytest.fixture(scope="module")
def held_out(tmp_path_factory):
    folder = write_source(tmp_path_factory.mktemp("held"), [varied(n) for n in range(1, 7)], [varied(TEST_MATCH)])
    db = build(folder, folder / "w.duckdb").db
    warehouse.score_passes(db, test_seasons=["Test League/2016-17"], refits=3)
    return folder


@pytest.fixture
def source(held_out, tmp_path):
    return shutil.copytree(held_out, tmp_path / "source")


def scores(db, match_id):
    return rows(db, f"select event_id, xpass, xpass_release from pass_xpass where {match_id=} order by 1")


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.sets(st.integers(0, 2**31), min_size=5, max_size=40) | st.just(set(range(2000))))
def test_each_match_is_scored_once_by_models_that_did_not_see_it(match_ids):
    made = folds.make_folds(match_ids)
    assert sorted(id_ for fold in made.values() for id_ in fold.scored) == sorted(match_ids)
    assert all(fold.training and not set(fold.training) & set(fold.scored) for fold in made.values())
    assert max(len(fold.training) for fold in made.values()) < folds.MOST_TRAINING_MATCHES
    assert folds.make_folds(sorted(match_ids, reverse=True)) == made


def test_a_test_season_trains_nothing_and_has_its_own_scores(held_out):
    db = held_out / "w.duckdb"
    assert rows(db, "select distinct match_id from xpass_training_matches order by 1") == [(n,) for n in range(1, 7)]
    judged = sum("pass" in event for event in Match(1).events) - 2
    assert rows(db, "select distinct pass_count from xpass_scores where scope = 'test' and subset = 'all passes'") == [
        (judged,)
    ]


def test_refits_give_each_network_a_small_error(held_out):
    assert value(
        held_out / "w.duckdb", "select bool_and(coalesce(difficulty_se, 0) between 1e-6 and 0.02) from match_alpha"
    )


def test_kept_models_score_a_new_match_as_they_did_a_test_match(source, toolkit):
    db = source / "w.duckdb"
    before, twin = scores(db, 1), varied(TEST_MATCH)
    twin.id = twin.listing["match_id"] = 22
    write_source(source, [varied(n) for n in range(1, 7)], [varied(TEST_MATCH), twin])
    build(source, db)
    # The season's totals would now be short of a match.
    assert rows(db, "select distinct season_id from player_passing") == [(2,)]
    status, printed, _ = toolkit("xpass", "--keep-models", "--db", db, "--format", "json")
    assert (status, {row["scope"] for row in json.loads(printed)}) == (0, {"test"})
    assert scores(db, 22) == scores(db, TEST_MATCH) != []
    assert scores(db, 1) == before


def test_a_matchs_outcomes_change_other_scores_but_not_its_own(source, toolkit):
    db = source / "w.duckdb"
    own, other = scores(db, 1), scores(db, TEST_MATCH)
    changed = varied(1)
    for event in changed.network_passes()[::2]:
        event["pass"]["outcome"] = code(9, "Incomplete")
    write_json(source / "events/1.json", changed.events)
    build(source, db)
    status, _, message = toolkit("xpass", "--keep-models", "--db", db)
    assert (status, "no kept models" in message) == (2, True)
    build(source, db, models=True)
    assert scores(db, 1) == own
    assert scores(db, TEST_MATCH) != other
    # The build kept to the options of the last `toolkit xpass`.
    assert value(db, f"select count(*) from xpass_training_matches where match_id = {TEST_MATCH}") == 0


def test_with_too_little_data_a_build_says_so_and_still_gives_alpha(tmp_path, toolkit):
    summary = build(write_source(tmp_path, [Match(1), Match(2)]), tmp_path / "w.duckdb", models=True)
    assert "Too little data to train xPass" in summary.notes[0]
    assert rows(summary.db, "select count(alpha_mle), count(mean_difficulty) from match_alpha") == [(4, 0)]
    status, _, message = toolkit("xpass", "--db", summary.db)
    assert (status, "Too little data" in message) == (2, True)


def test_the_grid_search_prefers_larger_trees_for_an_intricate_truth():
    features = np.random.default_rng(0).uniform(-1, 1, (2400, 3)).astype(np.float32)
    is_complete = features.sum(axis=1) ** 2 < 0.4
    best, default = xpass.search_grid(features, is_complete, np.arange(2400) // 100), xpass.default_settings(2400)
    assert (best["max_leaves"], best["eta"]) == (2 * default["max_leaves"], 0.2)


def test_the_grid_searchs_choice_is_kept_with_the_model(source, toolkit, monkeypatch):
    searched = []

    def search_grid(features, is_complete, match_ids, stop):
        searched.append(set(match_ids))
        return xpass.default_settings(len(features)) | {"tree_count": 3}

    monkeypatch.setattr(xpass, "search_grid", search_grid)
    assert toolkit("xpass", "--grid-search", "--db", source / "w.duckdb")[0] == 0
    trained = rows(source / "w.duckdb", "select list(match_id) from xpass_training_matches group by fold")
    assert sorted(map(sorted, searched)) == sorted(sorted(ids) for (ids,) in trained * 2)
    kept = rows(source / "w.duckdb", "select settings from xpass_models")
    assert {json.loads(text)["tree_count"] for (text,) in kept} == {3}


@pytest.mark.real_data
def test_cross_fitting_on_real_seasons(paper_seasons):
    query = "select auc, calibration_error from xpass_scores where scope = 'all' and subset = 'all passes'"
    (auc, error), (release_auc, release_error) = rows(paper_seasons, f"{query} order by model_name")
    assert auc > 0.92 > release_auc > 0.87
    assert max(error, release_error) < 0.01
