"""A build is all or nothing."""

import contextlib
import os
import random
import shutil
import subprocess
import sys

import duckdb
import pytest

import warehouse
from loaders.statsbomb import matches
from tests.matches import Match, build, contents, value, write_source
from warehouse import ToolkitError, lock, quality

# One process forks a build for each fault, so that the imports are paid once.
FAULTY_BUILDS = """
import os, resource, signal, sys, time
import warehouse.build, warehouse.quality.suites
for line in sys.stdin:
    fault, amount = line.split()
    if not (child := os.fork()):
        if fault == "full":
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (int(amount), int(amount)))
        try:
            warehouse.build_warehouse(*sys.argv[1:], models=False)
        except warehouse.ToolkitError as error:
            print(str(error).splitlines()[0], end="", flush=True)
        os._exit(0)
    if fault == "kill":
        time.sleep(float(amount))
        os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    print(flush=True)
"""


@pytest.fixture(scope="module")
def states(tmp_path_factory):
    """A source, the warehouse of its first season, and what a build of all of it gives."""
    folder = write_source(tmp_path_factory.mktemp("faults"), [Match(1)], [Match(number) for number in range(2, 12)])
    old = build(folder, folder / "old.duckdb", seasons=["1/2"]).db
    summary = build(folder, shutil.copy(old, folder / "new.duckdb"))
    return folder, old, contents(summary.db), sum(summary.seconds.values())


@pytest.fixture
def source(states):
    return states[0]


@pytest.fixture
def db(states, tmp_path):
    shutil.copy(states[1], tmp_path / "w.duckdb")
    return tmp_path / "w.duckdb"


@contextlib.contextmanager
def python(script, *arguments):
    """Another process, and a function that sends it a line and gives its answer."""
    command = [sys.executable, "-W", "ignore", "-c", script, *map(str, arguments)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        yield ask


def client(db, read_only):
    script = f"""
import duckdb, sys
con = duckdb.connect(sys.argv[1], read_only={read_only})
for query in sys.stdin:
    print(con.execute(query).fetchall(), flush=True)
"""
    return python(script, db)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_kills_and_a_full_disk_leave_the_old_warehouse_whole(states, source, db):
    _, old, expected, seconds = states
    rng, interrupted = random.Random(0), 0
    with python(FAULTY_BUILDS, source, db) as ask:
        for limit in (old.stat().st_size // 2, old.stat().st_size + 1):
            assert "which is unchanged" in ask(f"full {limit}")
            assert db.read_bytes() == old.read_bytes()
            assert list(db.parent.iterdir()) == [db]
        for _ in range(6):
            shutil.copy(old, db)
            ask(f"kill {rng.uniform(0, seconds)}")
            interrupted += db.read_bytes() == old.read_bytes()
            assert db.read_bytes() == old.read_bytes() or contents(db) == expected
    assert interrupted
    build(source, db)
    assert contents(db) == expected
    assert list(db.parent.iterdir()) == [db]


def test_a_killed_worker_stops_the_build(source, db, monkeypatch):
    monkeypatch.setattr(matches, "PARALLEL_FROM", 1)
    monkeypatch.setattr(matches, "_read_to_files", lambda *_: os._exit(9))
    before = db.read_bytes()
    with pytest.raises(ToolkitError, match="was killed"):
        build(source, db)
    assert db.read_bytes() == before
    assert list(db.parent.iterdir()) == [db]


def test_a_build_succeeds_while_a_reader_has_the_file_open(source, db):
    with client(db, read_only=True) as ask, warehouse.connect(db) as own:
        assert ask("select count(*) from matches") == "[(1,)]"
        build(source, db)
        assert ask("select count(*) from match_alpha") == "[(2,)]"
        assert own.sql("select count(*) from matches").fetchall() == [(1,)]
    assert value(db, "select count(*) from matches") == 11


def test_a_writer_stops_the_build_and_its_unsaved_work_is_kept(source, db):
    with client(db, read_only=False) as ask:
        ask("pragma disable_checkpoint_on_shutdown; create table mine as select 7 as seven")
        with pytest.raises(ToolkitError, match="open for writing elsewhere"):
            build(source, db)
    assert db.with_name("w.duckdb.wal").exists()
    build(source, db)
    assert value(db, "from mine") == 7


def test_a_writer_in_this_process_stops_the_build_too(source, db):
    with duckdb.connect(db) as con:
        with pytest.raises(ToolkitError, match="open for writing"):
            build(source, db)
        con.execute("create table mine as select 7 as seven")
    assert value(db, "from mine") == 7


def test_a_second_build_stops_and_touches_nothing(source, db):
    before = db.read_bytes()
    with lock.locked(db) as path:
        with pytest.raises(ToolkitError, match="Another toolkit command is writing"):
            build(source, db)
        assert lock.workspace(path).exists()
    assert db.read_bytes() == before


@pytest.mark.parametrize("kind", ["text", "empty", "database", "newer"])
def test_a_file_that_is_not_ours_is_left_alone(source, db, kind):
    if kind != "newer":
        db.unlink()
    if kind in ("text", "empty"):
        db.write_text("my thesis" * (kind == "text"))
    else:
        with duckdb.connect(db) as con:
            con.execute(
                "update warehouse_info set format_version = 99" if kind == "newer" else "create table matches (a int)"
            )
    before = db.read_bytes()
    with pytest.raises(
        ToolkitError, match="newer polya-toolkit" if kind == "newer" else "not a polya-toolkit warehouse"
    ):
        build(source, db)
    assert db.read_bytes() == before
    assert list(db.parent.iterdir()) == [db]


def test_a_storage_version_that_the_user_raised_is_kept(source, db):
    with duckdb.connect() as con:
        con.execute(f"attach '{db}' as mine (storage_version 'v1.5.0'); create table mine.notes as select 7")
    build(source, db)
    assert (value(db, "from notes"), value(db, "select count(*) from matches")) == (7, 11)


def test_a_broken_invariant_stops_publishing(source, db, monkeypatch):
    run_checks = quality.run_checks
    monkeypatch.setattr(quality, "run_checks", lambda con: run_checks(con.execute("delete from _data.seasons")))
    before = db.read_bytes()
    with pytest.raises(ToolkitError, match="fixtures_have_a_season"):
        build(source, db)
    assert db.read_bytes() == before
