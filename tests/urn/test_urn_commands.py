"""`toolkit fit`, `simulate`, `estimate` and `alpha` as a user runs them."""

import io
import json

import duckdb
import polars as pl
import pytest

import pypolar
import warehouse

SMALL = ("--alpha", 0.5, "--passes", 100, "--trials", 500)


@pytest.fixture(autouse=True)
def unchecked(monkeypatch):
    """The quality checks are most of a small edit's time, and have tests of their own."""
    monkeypatch.setattr("warehouse.quality.run_checks", lambda con: [])


def printed(result):
    status, out, _ = result
    assert status == 0
    return json.loads(out)


def test_fit_takes_every_option(toolkit, tmp_path):
    path = tmp_path / "mail.csv"
    path.write_text("from;to;sent;list\nb;c;4;=x\nA;b;1;=x\na;b;2;=x\nb;a;3;=x\n")
    options = "--source from --target to --order sent --group list --nodes 5 --names loose --format csv"
    status, out, _ = toolkit("fit", path, *options.split())
    row = pl.read_csv(io.StringIO(out)).row(0, named=True)
    assert (status, row["group"], row["pass_count"], row["node_count"]) == (0, "'=x", 4, 5)
    assert row["alpha_var"] == pytest.approx(pypolar.alpha_var([1, 2, 1, 1], 20))
    assert row["alpha_low"] < row["alpha_mle"] < row["alpha_high"]


def test_fit_prints_no_rows_for_a_bad_file(toolkit, tmp_path):
    path = tmp_path / "loop.csv"
    path.write_text("source,target\na,b\nb,b\n")
    status, out, messages = toolkit("fit", path)
    assert (status, out) == (1, "")
    assert "row 3" in messages and "self-loops" in messages


def test_simulate_runs_the_papers_grid_and_writes_no_file(toolkit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = toolkit("simulate", "--trials", 200, "--format", "json")
    rows = pl.DataFrame(printed(result))
    assert "simulated" in result[2]
    assert rows.group_by("alpha", "pass_count").len().sort("alpha", "pass_count").rows() == [
        (alpha, length, 3) for alpha in (0.25, 0.5, 0.75, 1) for length in range(50, 501, 50)
    ]
    by_variance = rows.filter(estimator="alpha_var")
    assert ((by_variance["mean"] - by_variance["alpha"]).abs() < 4 * by_variance["sd"] / 200**0.5).all()
    assert set(rows.drop_nulls("coverage")["estimator"]) == {"alpha_mle"}
    assert not list(tmp_path.iterdir())


def test_a_simulated_row_depends_on_the_seed_and_not_on_the_grid(toolkit):
    alone = printed(toolkit("simulate", *SMALL, "--format", "json"))
    among = printed(toolkit("simulate", "--alpha", -0.1, 0.5, "--passes", 50, 100, *SMALL[4:], "--format", "json"))
    assert (len(among), among[-3:]) == (12, alone)
    assert printed(toolkit("simulate", *SMALL, "--seed", 1, "--format", "json")) != alone


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--alpha -2", "at least -1"),
        ("--passes 1", "--passes"),
        ("--trials 1", "--trials"),
        ("--nodes 5000", "--nodes"),
        ("--seed -1", "--seed"),
        pytest.param(f"--seed {10**400}", "--seed is too large", id="huge"),
        ("--errors --alpha -1 --passes 50 --trials 100", "do not vary"),
    ],
)
def test_simulate_names_what_is_out_of_range(toolkit, options, message):
    status, out, messages = toolkit("simulate", *options.split())
    assert (status, out) == (2, "")
    assert message in messages


def test_simulate_stores_what_it_prints_in_place_of_the_last_run(toolkit, modelled_copy):
    with duckdb.connect(modelled_copy) as con:
        con.execute("insert into estimator_experiment values (9, 9, 'alpha_m', 9, 9, 9, null, 9, 9, 9, 9)")
    estimators = printed(toolkit("simulate", *SMALL, "--db", modelled_copy, "--format", "json"))
    errors = printed(toolkit("simulate", *SMALL, "--errors", "--db", modelled_copy, "--format", "json"))
    with warehouse.connect(modelled_copy) as con:
        assert con.table("estimator_experiment").pl().select(*estimators[0]).to_dicts() == estimators
        assert con.table("error_experiment").pl().select(*errors[0]).to_dicts() == errors
        densities = con.sql("from error_densities order by error").pl()
    assert (densities["true_density"] * densities["error"].diff()).sum() == pytest.approx(1, abs=0.01)


def test_estimate_fills_in_the_intervals_that_alpha_shows(toolkit, modelled, modelled_copy):
    with duckdb.connect(modelled_copy) as con:
        con.execute("delete from _estimates.networks; delete from _estimates.teams; delete from _estimates.leagues")
    assert printed(toolkit("alpha", "--db", modelled_copy, "--format", "json"))[0]["alpha_low"] is None
    teams = printed(toolkit("estimate", "--db", modelled_copy, "--format", "json"))
    assert teams == printed(toolkit("alpha", "--db", modelled, "--format", "json"))
    assert teams == sorted(teams, key=lambda team: -team["shrunk_alpha"])
    assert all(team["alpha_low"] < team["mean_alpha"] < team["alpha_high"] for team in teams)


@pytest.mark.parametrize("command", ["simulate", "estimate", "correlate", "reproduce"])
def test_a_missing_warehouse_is_named_and_not_made(toolkit, tmp_path, command):
    status, out, messages = toolkit(command, "--db", tmp_path / "absent.duckdb")
    assert (status, out) == (1, "")
    assert "no warehouse at" in messages
    assert not list(tmp_path.iterdir())
