import os
import shutil
from pathlib import Path

import pytest

import warehouse
from loaders.statsbomb.simulated import write_league


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("POLYA_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def league(tmp_path_factory):
    """A folder with a simulated league of 5 teams and 20 matches. Read only."""
    folder = tmp_path_factory.mktemp("league")
    write_league(folder, team_count=5, passes=150)
    return folder


@pytest.fixture(scope="session")
def modelled(league, tmp_path_factory):
    """That league's warehouse, models included. Read only."""
    db = tmp_path_factory.mktemp("modelled") / "league.duckdb"
    warehouse.build_warehouse(league, db)
    return db


@pytest.fixture
def modelled_copy(modelled, tmp_path):
    return Path(shutil.copy(modelled, tmp_path / "copy.duckdb"))


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("POLYA_DATA"):
        pytest.skip("POLYA_DATA names no real data")
    return Path(os.environ["POLYA_DATA"])


@pytest.fixture(scope="session")
def paper_seasons(real_data, tmp_path_factory):
    """The real ISL 2021/22 and WSL 2020/21, models included. Read only."""
    db = tmp_path_factory.mktemp("paper") / "paper.duckdb"
    warehouse.build_warehouse(real_data / "statsbomb", db, seasons=["1238/108", "37/90"])
    return db


@pytest.fixture
def toolkit(capsys, monkeypatch):
    """Runs the command in this process, and gives its exit status, output and messages."""
    import cli

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["toolkit", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return (stopped.value.code or 0, *capsys.readouterr())

    return run
