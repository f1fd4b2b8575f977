import shutil
from dataclasses import replace
from pathlib import Path

import duckdb
import polars as pl
import pytest

from loaders.tracking.simulated import simulate_match
from loaders.tracking.tables import write_match
from warehouse import connect
from warehouse.tracking import add_tracking


@pytest.fixture(scope="session")
def clip():
    """A simulated match of two 45-second halves at 25 Hz, and its truth."""
    return simulate_match(1, minutes=0.75)


@pytest.fixture(scope="session")
def sparse(clip):
    """The clip with one frame a second, for tests that only read it."""
    return replace(clip[0], frames=clip[0].frames.filter(pl.col("frame") % 25 == 0))


@pytest.fixture(scope="session")
def game():
    """A simulated match of two 3-minute halves at 25 Hz, and its truth."""
    return simulate_match(0, minutes=3)


@pytest.fixture(scope="session")
def folders(clip, game, tmp_path_factory):
    """A folder that holds the folders `clip` and `game`, whose teams have awkward names. Read only."""
    root = tmp_path_factory.mktemp("tracking") / "O'Neill's [é] matches"
    write_match(game[0], root / "game")
    players = clip[0].players
    write_match(replace(clip[0], players=players.with_columns(players["team_name"] + "'; --")), root / "clip")
    return root


@pytest.fixture(scope="session")
def tracked(folders):
    """The warehouse of both matches, with the model trained on them in `model` beside it. Read only."""
    home = folders.parent
    return add_tracking(folders, home / "tracked.duckdb", save_model=home / "model").db


@pytest.fixture(scope="module")
def con(tracked):
    with connect(tracked) as con:
        yield con


@pytest.fixture
def tracked_copy(tracked, tmp_path):
    return Path(shutil.copy(tracked, tmp_path / "copy.duckdb"))


@pytest.fixture(scope="session")
def _writable(tracked, tmp_path_factory):
    with duckdb.connect(shutil.copy(tracked, tmp_path_factory.mktemp("draft"))) as con:
        yield con


@pytest.fixture
def draft(_writable):
    """That warehouse open for writing. Changes are undone afterwards."""
    _writable.begin()
    yield _writable
    _writable.rollback()
