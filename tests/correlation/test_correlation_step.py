"""The stored correlations, the moving average and the comparison with the paper."""

import functools
import json

import duckdb
import numpy as np
import polars as pl
import pytest
from scipy import stats

import warehouse
from pypolar.correlation import simex_each
from warehouse.reproduce import reproduce
from warehouse.scope import loaded_matches
from warehouse.steps import correlation


@pytest.fixture(scope="module")
def con(modelled):
    with warehouse.connect(modelled) as con:
        yield con


def test_each_rho_is_scipys_and_its_curve_leads_to_the_correction(con):
    networks, rows = con.table("match_alpha").pl(), con.table("correlations").pl().rows(named=True)
    assert {(row["estimator"], row["measure"]) for row in rows} >= {
        ("alpha_var", "pass_accuracy"),
        ("alpha_mle", "pass_accuracy"),
    }
    for row in rows:
        assert row["rho"] == pytest.approx(stats.spearmanr(networks[row["estimator"]], networks[row["measure"]])[0])
        assert row["rho_low"] < row["rho"] < row["rho_high"]
        assert row["simex_low"] < row["simex_rho"] <= row["simex_high"]
        curve = con.table("simex_curves").pl().filter(estimator=row["estimator"], measure=row["measure"])
        assert curve.drop_nulls("rho")["zeta"].sort().to_list() == [0, 0.5, 1, 1.5, 2]
        assert curve.filter(zeta=0)["rho"].item() == pytest.approx(row["rho"])
        assert curve.filter(zeta=-1)["fitted_rho"].item() == pytest.approx(row["simex_rho"])


def test_a_measure_counts_where_it_is_known_and_its_own_error_is_corrected_for(con):
    networks = con.sql("from match_alpha order by match_id, team_id").pl()
    known = pl.when(pl.int_range(pl.len()) >= 10).then(1 - pl.col("pass_accuracy"))
    networks = networks.with_columns(mean_difficulty=known, balanced_difficulty=known, difficulty_se=known.std() / 2)
    found = {row[1]: row[2:] for row in correlation.correlate_networks(networks, 200, 0) if row[0] == "alpha_var"}
    (count, noisy), (_, exact) = found["mean_difficulty"], found["balanced_difficulty"]
    assert (count, found["pass_accuracy"][0]) == (30, 40)
    assert noisy.observed.rho == pytest.approx(-stats.spearmanr(networks["alpha_var", "pass_accuracy"][10:])[0])
    assert abs(noisy.corrected.rho) > abs(exact.corrected.rho)


def test_another_seed_moves_simex_a_little_and_later_runs_keep_to_it(con, modelled_copy, toolkit, monkeypatch):
    # The resamples give only the intervals.
    monkeypatch.setattr("pypolar.correlation.simex_each", functools.partial(simex_each, resamples=63))
    status, out, _ = toolkit("correlate", "--seed", 7, "--db", modelled_copy, "--format", "json")
    before, after = correlation.results(con).pl(), pl.DataFrame(json.loads(out))
    assert (status, len(after)) == (0, 6)
    assert after["rho"].equals(before["rho"])
    assert 0 < (after["simex_rho"] - before["simex_rho"]).abs().max() < 0.02
    with duckdb.connect(modelled_copy) as later:
        correlation.forget(later, loaded_matches(later)[:1])
        assert not later.table("correlations").fetchall() + later.table("simex_curves").fetchall()
        correlation.run(later)
        assert correlation.results(later).pl()["simex_rho"].equals(after["simex_rho"])


def test_a_seed_out_of_range_is_refused(modelled, toolkit):
    status, _, messages = toolkit("correlate", "--seed", -1, "--db", modelled)
    assert (status, "--seed must be" in messages) == (2, True)


def test_the_moving_average_is_the_mean_within_each_window(con):
    networks, found = con.table("match_alpha").pl(), con.sql("from moving_averages order by alpha").pl()
    windows = [networks.filter((pl.col("alpha_var") - alpha).abs() <= 0.2) for alpha in np.arange(-30, 200) / 20]
    assert found["network_count"].to_list() == [len(window) for window in windows if len(window)]
    assert found["pass_accuracy"].to_list() == pytest.approx([w["pass_accuracy"].mean() for w in windows if len(w)])


def test_a_season_of_the_paper_is_set_beside_its_published_figures(con, modelled_copy, toolkit):
    status, out, messages = toolkit("reproduce", "--db", modelled_copy, "--format", "json")
    assert (status, json.loads(out), "0 of the paper's 6 seasons" in messages) == (0, [], True)
    with duckdb.connect(modelled_copy) as relabelled:
        for table in ("_data.fixtures", "_data.seasons", "_correlation.results"):
            relabelled.execute(f"update {table} set competition_id = 9, season_id = 27")
    _, out, messages = toolkit("reproduce", "--db", modelled_copy, "--format", "json")
    rows = pl.DataFrame(json.loads(out))
    assert "has 20 matches here, and 306 in the paper" in messages
    assert rows["measure"].to_list()[5::2] == ["pass_accuracy", "mean_difficulty", "balanced_difficulty"]
    assert not rows["our_value"].has_nulls()
    rho = (
        con.sql("select rho from correlations where estimator = 'alpha_var' and measure = 'pass_accuracy'").pl().item()
    )
    assert rows["paper_value"].to_list() == [559, 169, 78, 0.71, 0.39, 0.374, 0.457, -0.449, -0.544, -0.449, -0.544]
    assert rows["difference"][[0, 5]].to_list() == pytest.approx([40 - 559, rho - 0.374])


@pytest.mark.real_data
def test_the_papers_table_two_is_reproduced(paper_seasons):
    with warehouse.connect(paper_seasons) as con:
        rows = reproduce(con).pl()
    assert rows.filter(figure="network_count")["difference"].to_list() == [0, 0]
    assert rows.filter(figure="rho", measure="pass_accuracy")["difference"].abs().max() < 0.01
    assert rows.filter(figure="rho", measure="balanced_difficulty")["difference"].abs().max() < 0.06
    assert rows.filter(figure="simex_rho")["is_in_paper_interval"].to_list() == [True] * 6
