"""The docs' examples run, and the docs keep up with the commands."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer.main

import cli
import warehouse
from loaders.statsbomb import simulated

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(cli.app).commands


def blocks(page, languages):
    return re.findall(rf"^```({languages})\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture(scope="module")
def demo(modelled, tmp_path_factory):
    db = shutil.copy(modelled, tmp_path_factory.mktemp("demo") / "demo.duckdb")
    warehouse.add_tracking([], db, demo=True)
    return db


@pytest.fixture
def folder(demo, league, tmp_path, monkeypatch):
    """Holds the demo under both default names. Its league is the tests' smaller one."""
    for name in ("demo.duckdb", "football.duckdb"):
        shutil.copy(demo, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(simulated, "write_league", lambda into: shutil.copytree(league, into, dirs_exist_ok=True))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python|sql")], ids=lambda page: page.name)
def test_examples_run(page, folder):
    namespace = {}
    for language, code in blocks(page, "python|sql"):
        if language == "python":
            exec(code, namespace)
        else:
            with warehouse.connect() as con:
                assert con.sql(code).fetchall(), code


def test_the_demo_prints_alpha_and_its_suggestions_work(folder, toolkit):
    status, printed, message = toolkit("build-warehouse", "--demo", "--format", "json")
    assert status == 0
    assert json.loads(printed)[0]["true_alpha"] == 0.9
    assert "simulated matches" in message
    suggested = [shlex.split(line)[1:] for line in message.partition("Try next:")[2].splitlines() if "--db" in line]
    assert [toolkit(*words)[0] for words in suggested if words[0] != "report"] == [0, 0]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_option_is_documented(name):
    (row,) = re.findall(rf"^\| `toolkit {name}\b.*", (ROOT / "docs/commands.md").read_text(encoding="utf-8"), re.M)
    options = {each for parameter in COMMANDS[name].params for each in parameter.opts if each.startswith("--")}
    shared = {"--db", "--format"} | (
        {"--out", "--season", "--team", "--match", "--logo"} if name == "figure" else set()
    )
    assert {option for option in options - shared if f"`{option}" not in row} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_shell_examples_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
    for _, code in blocks(page, "sh"):
        for name, rest in re.findall(r"^toolkit (\S+)(.*)", code, re.M):
            known = {option for parameter in COMMANDS[name].params for option in parameter.opts}
            assert {word for word in shlex.split(rest, comments=True) if word.startswith("--")} <= known
