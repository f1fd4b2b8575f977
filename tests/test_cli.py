"""The commands that read a warehouse, and how errors look."""

import csv
import io
import json
import signal
import sys
import threading

import pytest

from loaders.statsbomb.simulated import TEAM_ALPHAS
from tests.matches import rows
from warehouse import connect, edit
from warehouse.output import Format, Rows, print_rows
from warehouse.queries import run_query

AWKWARD = "select '=1+1' as formula, -2.5 as number, 'a,\"b\"\né' as text, null as nothing, 'nan'::double as nan"


def test_rows_go_to_standard_output_in_each_format(modelled, toolkit):
    status, printed, message = toolkit("sql", AWKWARD, "--db", modelled, "--format", "json")
    assert (status, message) == (0, "These are simulated matches.\n")
    assert json.loads(printed) == [
        {"formula": "=1+1", "number": -2.5, "text": 'a,"b"\né', "nothing": None, "nan": None}
    ]
    _, printed, _ = toolkit("sql", AWKWARD, "--db", modelled, "--format", "csv")
    assert list(csv.reader(io.StringIO(printed)))[1][:4] == ["'=1+1", "-2.5", 'a,"b"\né', ""]
    _, printed, _ = toolkit("sql", "select chr(27) || '[2J' as name, 1 / 3 as share", "--db", modelled)
    assert printed.splitlines()[2] == "\\x1b[2J  0.3333"


def test_no_rows_is_still_valid_json(modelled, toolkit):
    assert json.loads(toolkit("sql", "from teams limit 0", "--db", modelled, "--format", "json")[1]) == []


def test_a_query_streams(modelled):
    with connect(modelled) as con:
        assert next(iter(run_query(con, "from range(1_000_000_000_000)").rows)) == (0,)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_ends_a_query_without_a_traceback(modelled, toolkit):
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    status = toolkit("sql", "select max(hash(range)) from range(10_000_000_000)", "--db", modelled)[0]
    signal.signal(signal.SIGINT, earlier)
    assert status == 130


@pytest.mark.parametrize(("query", "cause"), [("", "is empty"), ("-- nothing", "is empty"), ("selec", "syntax error")])
def test_a_bad_query_names_its_fault(modelled, toolkit, query, cause):
    status, _, message = toolkit("sql", "--db", modelled, "--", query)
    assert (status, cause in message) == (2, True)


def test_sql_cannot_change_the_warehouse(modelled, toolkit):
    status, _, message = toolkit("sql", "delete from _data.events", "--db", modelled)
    assert (status, "read-only" in message) == (2, True)


@pytest.mark.parametrize(("level", "count"), [("team", 5), ("match", 40), ("league", 1)])
def test_alpha_at_each_level(modelled, toolkit, level, count):
    assert len(json.loads(toolkit("alpha", "--by", level, "--db", modelled, "--format", "json")[1])) == count


@pytest.mark.parametrize(("level", "count"), [("team", 1), ("match", 8), ("league", 1)])
def test_alpha_of_one_team(modelled, toolkit, level, count):
    choice = ("--team", "simulated b", "--season", "9000/1")
    found = json.loads(toolkit("alpha", "--by", level, *choice, "--db", modelled, "--format", "json")[1])
    assert [row.get("team_name", "Simulated B") for row in found] == ["Simulated B"] * count


def test_a_table_that_is_too_wide_for_the_terminal_is_narrowed(capsys, monkeypatch):
    table = Rows(["season_name", "team_name", "pass_count"], [("2020", "Ajax", 7), ("2020", "PSV", 12)])
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for width in ("34", "33"):
        monkeypatch.setenv("COLUMNS", width)
        print_rows(table, Format.TABLE)
    assert capsys.readouterr().out.splitlines() == [
        "season_name  team_name  pass_count",
        "-----------  ---------  ----------",
        "2020         Ajax                7",
        "2020         PSV                12",
        "season_name: 2020",
        "",
        "team_  pass_",
        "name   count",
        "-----  -----",
        "Ajax       7",
        "PSV       12",
    ]


def test_help_cuts_no_summary_short(toolkit):
    assert "..." not in toolkit("-h")[1].partition("Commands:")[2]
    assert toolkit("--version")[:2] == (0, f"{edit.version()}\n")


def test_the_simulated_alphas_are_recovered(modelled):
    for team_id, alpha, error in rows(
        modelled, "select team_id, avg(alpha_var), avg(alpha_var_se) / sqrt(8) from match_alpha group by 1"
    ):
        assert alpha == pytest.approx(TEAM_ALPHAS[team_id], abs=3 * error)


def test_seasons_lists_a_source(league, toolkit):
    (season,) = json.loads(toolkit("seasons", league, "--format", "json")[1])
    assert (season["season"], season["competition_name"]) == ("9000/1", "Simulated League")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["build-warehouse"], 2, "toolkit build-warehouse --paper"),
        (["build-warehouse", "nowhere"], 2, "nowhere is not a folder"),
        (["build-warehouse", "."], 2, "has no competitions.json"),
        (["build-warehouse", "--demo", "--paper"], 2, "--demo makes its own"),
        (["build-warehouse", "--api", "--all"], 2, "SB_USERNAME"),
        (["build-warehouse", "--demo", "--db", "."], 1, "is a folder"),
        (["alpha"], 1, "There is no warehouse at football.duckdb"),
        (["check"], 1, "There is no warehouse"),
        (["xpass", "--refits", "0"], 2, "--refits must be"),
    ],
)
def test_an_expected_error_names_its_cause_and_writes_nothing(toolkit, tmp_path, monkeypatch, arguments, status, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SB_USERNAME", raising=False)
    found, printed, message = toolkit(*arguments)
    assert (found, printed) == (status, "")
    assert message.startswith("Error: ")
    assert cause in message
    assert list(tmp_path.iterdir()) == []
