"""A second build adds and updates, and leaves nothing stale."""

import json
import shutil

import duckdb
import pytest

from loaders.statsbomb import files, matches
from tests.matches import Match, build, contents, rows, value, write_json, write_source
from warehouse import UsageError, edit


@pytest.fixture
def source(tmp_path):
    return write_source(tmp_path / "source", [Match(1), Match(2)], [Match(3).keep_passes([(2, 3), (3, 2), (2, 3)])])


@pytest.fixture
def db(source, tmp_path):
    return build(source, tmp_path / "w.duckdb").db


def test_only_what_changed_is_read_and_the_result_is_that_of_a_fresh_build(source, db, tmp_path, monkeypatch):
    read, read_bytes = [], files.read_bytes
    monkeypatch.setattr(files, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    before = db.read_bytes()
    assert not build(source, db).is_written
    assert db.read_bytes() == before

    write_json(source / "events/2.json", Match(2).keep_passes([(4, 5), (5, 6)]).events)
    # Match 1 moves to the other season, under a new date.
    write_json(source / "matches/1/2.json", [Match(2).listing])
    write_json(source / "matches/1/3.json", [Match(3).listing, Match(1).listing | {"match_date": "2017-01-01"}])
    assert build(source, db).changed_count == 2
    assert [path for path in read if path.parent.name in ("events", "lineups")] == [source / "events/2.json"]
    assert contents(db) == contents(build(source, tmp_path / "fresh.duckdb").db)


def test_seasons_in_any_order_and_on_workers_give_the_same_tables(source, db, tmp_path, monkeypatch):
    for season in ("1/3", "1/2"):
        build(source, tmp_path / "stepwise.duckdb", seasons=[season])
    # The third batch is shorter than the first, whose files it takes over.
    for name in ("PARALLEL_FROM", "BATCH_MATCHES", "BATCHES_AHEAD"):
        monkeypatch.setattr(matches, name, 1)
    build(source, tmp_path / "workers.duckdb")
    assert contents(tmp_path / "stepwise.duckdb") == contents(tmp_path / "workers.duckdb") == contents(db)


def test_a_file_that_goes_bad_keeps_its_good_version(source, db, toolkit):
    before, good = contents(db), (source / "events/1.json").read_bytes()
    (source / "events/1.json").write_bytes(good[:999])
    (source / "events/2.json").unlink()
    status, _, message = toolkit("build-warehouse", source, "--db", db, "--no-models")
    assert (status, contents(db)) == (1, before)
    assert "events/1.json is not complete" in message
    (source / "events/1.json").write_bytes(good)
    assert toolkit("build-warehouse", source, "--db", db, "--no-models")[0] == 0
    assert rows(db, "select path from load_problems") == [("events/2.json",)]


def test_the_users_objects_survive_a_build_by_a_new_release(source, db, monkeypatch):
    with duckdb.connect(db) as con:
        con.execute("""
            create table notes as select 1 as match_id, 'windy' as note;
            create schema mine;
            create view mine.noted as select note, alpha_var from notes inner join match_alpha using (match_id);
        """)
    before = rows(db, "from mine.noted order by all")
    monkeypatch.setattr(edit, "version", lambda: "99.0")
    assert build(source, db).is_written
    assert len(before) == 2
    assert rows(db, "from mine.noted order by all") == before
    assert value(db, "select toolkit_version from warehouse_info") == "99.0"


def test_simulated_and_real_matches_never_share_a_file(source, db, league, modelled_copy):
    with pytest.raises(UsageError, match="holds real matches"):
        build(league, db)
    with pytest.raises(UsageError, match="holds simulated matches"):
        build(source, modelled_copy)


def test_models_do_not_depend_on_the_order_of_builds_and_never_go_stale(league, modelled, tmp_path):
    source, db = shutil.copytree(league, tmp_path / "league"), tmp_path / "w.duckdb"
    path = source / "events/900001.json"
    events = json.loads(path.read_bytes())
    write_json(path, events[:-200])
    (source / "events/900002.json").unlink()
    build(source, db, models=True)
    assert value(db, "select count(*) from correlations") > 0

    shutil.copytree(league, source, dirs_exist_ok=True)
    build(source, db)
    for relation in ("pass_xpass", "player_passing", "xpass_scores", "correlations", "xpass_models"):
        assert value(db, f"select count(*) from {relation}") == 0
    assert value(db, "select count(alpha_mle) from match_alpha where match_id = 900001") == 0

    build(source, db, models=True)
    assert contents(db) == contents(modelled)
