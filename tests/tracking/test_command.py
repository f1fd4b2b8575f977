"""`toolkit tracking` from files to a published warehouse."""

import json
import shutil
from dataclasses import replace
from unittest.mock import patch

import polars as pl
import pytest

import warehouse
from loaders.errors import UsageError
from loaders.statsbomb.simulated import write_league
from loaders.tracking.tables import write_match
from warehouse.tracking import add_tracking, kept, scoring

RESULTS = (
    "tracked_passes",
    "pass_options",
    "tracked_matches",
    "tracked_player_passing",
    "tracked_model_scores",
    "tracked_importance",
)


def contents(db, relations=RESULTS):
    with warehouse.connect(db) as con:
        return [con.sql(f"from {name} order by all").fetchall() for name in relations]


def unchecked():
    """Skips the quality checks, which are most of a small build, where another build of the same kind runs them."""
    return patch("warehouse.quality.run_checks", return_value=[])


@pytest.fixture(scope="module")
def in_one_go(tracked):
    return contents(tracked)


def test_matches_added_one_by_one_in_reverse_beside_statsbomb_data_give_the_same_tables(
    toolkit, folders, in_one_go, modelled, modelled_copy
):
    with unchecked():
        add_tracking(folders / "clip", modelled_copy)
    status, rows, messages = toolkit("tracking", folders, "--db", modelled_copy, "--format", "json")
    assert status == 0
    assert "2 simulated tracked matches (1 new or changed)" in messages
    assert "physical estimate" in messages
    assert json.loads(rows)[0]["model"] == "full"
    assert contents(modelled_copy) == in_one_go
    assert contents(modelled_copy, ["match_alpha"]) == contents(modelled, ["match_alpha"])


def test_a_later_build_from_events_leaves_the_tracking_alone(in_one_go, tracked_copy, tmp_path):
    write_league(tmp_path / "league", team_count=2, passes=30)
    with unchecked():
        warehouse.build_warehouse(tmp_path / "league", tracked_copy, models=False)
    assert contents(tracked_copy) == in_one_go
    assert contents(tracked_copy, ["match_alpha"]) != [[]]


def test_a_changed_match_is_replaced_and_a_damaged_one_keeps_its_rows(toolkit, folders, clip, tracked_copy, tmp_path):
    root = shutil.copytree(folders, tmp_path / "matches")
    write_match(replace(clip[0], passes=clip[0].passes[:3]), root / "clip")
    (root / "game" / "frames.parquet").write_bytes(b"<html>")
    (root / "new").mkdir()
    (root / "new" / "passes.csv").touch()
    counts = "select match_id, count(*) from tracked_passes group by 1"
    with warehouse.connect(tracked_copy) as con:
        before = dict(con.sql(counts).fetchall())

    status, _, messages = toolkit("tracking", root, "--db", tracked_copy)
    assert status == 1
    assert "frames.parquet: cannot be read" in messages
    assert "there is no players.csv" in messages
    with warehouse.connect(tracked_copy) as con:
        assert dict(con.sql(counts).fetchall()) == before | {"simulated-1": 3}
        assert con.sql("select count(distinct pass_id) from pass_options where match_id like '%1'").fetchall()[0] == (
            3,
        )
        assert con.sql("select count(*) from load_problems where is_error").fetchall()[0] == (2,)

    shutil.rmtree(root / "new")
    shutil.copy(folders / "game" / "frames.parquet", root / "game")
    with unchecked():
        assert add_tracking(root, tracked_copy).changed_count == 0
    assert contents(tracked_copy, ["load_problems"]) == [[]]


def test_a_kept_model_scores_only_matches_that_it_has_not_seen(tracked, tracked_copy, clip, tmp_path):
    match = clip[0]
    tables = {
        name: getattr(match, name).with_columns(match_id=pl.lit("new")) for name in ("players", "frames", "passes")
    }
    write_match(replace(match, **tables), tmp_path / "new")
    model = tracked.with_name("model")
    with unchecked():
        add_tracking(tmp_path / "new", tracked_copy, model=model)
    with warehouse.connect(tracked_copy) as con:
        rows = con.sql("select distinct match_id, scored_by from tracked_passes where xpass is not null order by 1")
        assert [scored_by for _, scored_by in rows.fetchall()] == ["kept model", "other matches", "other matches"]
        found = con.sql("select xpass from tracked_passes where match_id = 'new' order by pass_index").pl()["xpass"]
        features = scoring._columns(scoring._training_passes(con).filter(match_id="new"))
    # No match has changed, but the scorer has.
    with unchecked():
        add_tracking(tmp_path / "new", tracked_copy)
    assert contents(tracked_copy, ["(select distinct scored_by from _tracking.scorings)"]) == [[("other matches",)]]
    with warehouse.connect(tracked) as con:
        assert found.drop_nulls().to_numpy() == pytest.approx(scoring.train_on_all(con).model.score(features)[1])


@pytest.mark.parametrize("damage", [b"", b"\x00\xff", b"[]", b'{"learner": {"attributes": {}}}', None])
def test_a_damaged_model_is_refused(tracked, damage, tmp_path):
    folder = shutil.copytree(tracked.with_name("model"), tmp_path / "model")
    (folder / "blocking.json").unlink()
    if damage is not None:
        (folder / "blocking.json").write_bytes(damage)
    with pytest.raises(UsageError, match=r"blocking\.json: .* Give a folder that --save-model wrote"):
        kept.read_model(folder)


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"features", b"x"), (b"intercept", b"x"), (b'weights\\": [', b'weights\\": [0, '), (b"pass_count", b"x")],
)
def test_an_edited_model_is_refused(tracked, old, new, tmp_path):
    for path in tracked.with_name("model").iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(UsageError, match=r"Give a folder that --save-model wrote|Save the model again"):
        kept.read_model(tmp_path)


def test_real_and_simulated_matches_do_not_mix(toolkit, clip, tracked_copy, tmp_path):
    write_match(replace(clip[0], players=clip[0].players.drop("is_simulated")), tmp_path / "real")
    before = tracked_copy.read_bytes()
    status, _, messages = toolkit("tracking", tmp_path / "real", "--db", tracked_copy)
    assert (status, tracked_copy.read_bytes()) == (2, before)
    assert "holds simulated matches" in messages


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "There is nothing to load"),
        (["absent"], 2, "no such folder"),
        (["empty"], 2, "no tracked match is in it"),
        (["partial/passes.csv"], 2, "this is a file"),
        (["empty", "--demo"], 2, "leave out the sources"),
        (["partial"], 1, "there is no players.csv"),
    ],
)
def test_a_request_that_cannot_be_met_writes_nothing(toolkit, arguments, status, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "empty", "partial":
        (tmp_path / name).mkdir()
    (tmp_path / "partial" / "passes.csv").touch()
    found, _, messages = toolkit("tracking", *arguments)
    assert found == status
    assert message in messages
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty", "partial"]
