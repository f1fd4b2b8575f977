"""The stored estimates of a simulated league: their values, their upkeep and their quality rules."""

import json
import shutil
from unittest import mock

import duckdb
import numpy as np
import pytest
from scipy import stats

import pypolar
import warehouse
from benchmarks.urn_teams import later_networks, prediction_errors
from loaders.statsbomb.simulated import TEAM_ALPHAS, write_league
from pypolar import parallel
from pypolar.xpass import default_settings
from warehouse.connection import scalar
from warehouse.schema import SQL
from warehouse.scope import loaded_matches
from warehouse.steps import correlation, estimates

RESULTS = {
    "match_alpha": "match_id, team_id, alpha_var_se, alpha_m, alpha_mle, alpha_low, shuffled_alpha, order_p_value",
    "team_alpha": "*",
    "league_alpha": "*",
    "correlations": "*",
    "simex_curves": "*",
}


def query(db, text):
    with warehouse.connect(db) as con:
        return con.sql(text).pl()


def results(con):
    return {name: con.sql(f"select {some} from {name} order by all").fetchall() for name, some in RESULTS.items()}


@pytest.fixture(scope="module")
def writable(modelled, tmp_path_factory):
    with duckdb.connect(shutil.copy(modelled, tmp_path_factory.mktemp("writable"))) as con:
        yield con


@pytest.fixture
def undone(writable):
    """A connection to the league's warehouse whose changes are rolled back."""
    yield writable.begin()
    writable.rollback()


def test_each_network_is_estimated_from_its_own_passes(modelled):
    networks = query(
        modelled,
        """
        select * from match_alpha inner join (
            select match_id, team_id, list(player_id || '>' || recipient_id order by tau) as edges
            from network_passes group by all
        ) using (match_id, team_id)
        """,
    )
    assert len(networks) == 40
    for network in networks.iter_rows(named=True):
        sequence = pypolar.multiplicities(network["edges"])
        expected = (pypolar.alpha_var(sequence), pypolar.alpha_m(sequence), *pypolar.alpha_mle_interval(sequence))
        names = ("alpha_var", "alpha_m", "alpha_mle", "alpha_low", "alpha_high")
        assert [network[name] for name in names] == pytest.approx(expected)
        again = pypolar.simulate_alpha_var(network["alpha_var"], network["pass_count"], 5000)
        assert network["alpha_var_se"] == pytest.approx(again.std(), rel=0.12)
        shuffled = pypolar.shuffled_alpha_var(network["edges"], 5000)
        assert network["shuffled_alpha"] == pytest.approx(shuffled.mean(), abs=0.02)
        assert network["order_p_value"] == pytest.approx(pypolar.order_p_value(shuffled), abs=0.12)


def test_teams_are_found_near_their_true_alpha_and_to_differ(modelled):
    teams = query(modelled, "from team_alpha")
    truth = np.array([TEAM_ALPHAS[team_id] for team_id in teams["team_id"]])
    assert np.sum((teams["alpha_low"].to_numpy() < truth) & (truth < teams["alpha_high"].to_numpy())) >= 4
    assert teams["shrunk_alpha"].std() < teams["mean_alpha"].std()
    groups = query(modelled, "select list(alpha_var) from match_alpha group by team_id").to_series().to_list()
    league = query(modelled, "from league_alpha").row(0, named=True)
    assert league["teams_p_value"] == pytest.approx(stats.kruskal(*groups).pvalue)
    assert league["teams_p_value"] < 0.01 < league["order_p_value"]


def test_results_follow_a_match_out_of_its_season_and_back(tmp_path):
    source, db = tmp_path / "source", tmp_path / "moving.duckdb"

    def estimated():
        with mock.patch("warehouse.quality.run_checks", return_value=[]):
            warehouse.build_warehouse(source, db, models=False)
        with duckdb.connect(db) as con:
            assert scalar(con, "select count(shrunk_alpha) from team_alpha") == 0
            estimates.run(con)
            return results(con)

    write_league(source, team_count=3, passes=25)
    before = estimated()
    (season,) = json.loads((source / "competitions.json").read_text())
    listing = source / f"matches/{season['competition_id']}/{season['season_id']}.json"
    moved, *others = json.loads(listing.read_text())
    (source / "competitions.json").write_text(json.dumps([season, season | {"season_id": 99, "season_name": "2002"}]))
    listing.write_text(json.dumps(others))
    listing.with_stem("99").write_text(json.dumps([moved]))
    warehouse.build_warehouse(source, db, models=False)
    with warehouse.connect(db) as con:
        assert scalar(con, "select count(alpha_mle) from match_alpha") == 10
        assert scalar(con, "select count(shrunk_alpha) + count(alpha_low) from team_alpha") == 0
        assert scalar(con, "select count(order_p_value) from league_alpha") == 0

    listing.write_text(json.dumps([*others, moved]))
    listing.with_stem("99").write_text("[]")
    assert estimated() == before


def test_results_do_not_depend_on_the_thread_count(undone, modelled_copy, monkeypatch):
    monkeypatch.setattr("pypolar.correlation.enough_draws", lambda count: 50)
    found = []
    for threads in (1, 5):
        monkeypatch.setattr(parallel, "THREADS", threads)
        with duckdb.connect(modelled_copy, config={"threads": threads}) as con:
            for step in (estimates, correlation):
                step.forget(con, loaded_matches(con))
                step.run(con)
            found.append(results(con))
    assert found[0] == found[1]
    assert found[0]["match_alpha"] == results(undone)["match_alpha"]


def test_bare_event_files_are_one_season(league, tmp_path, monkeypatch):
    few_trees = default_settings(0) | {"tree_count": 5}
    monkeypatch.setattr("pypolar.xpass.default_settings", lambda pass_count: few_trees)
    source = tmp_path / "bare"
    source.mkdir()
    for events in sorted((league / "events").iterdir())[:3]:
        shutil.copy(events, source)
    summary = warehouse.build_warehouse(source, tmp_path / "bare.duckdb")
    assert query(summary.db, "select season_id, count(shrunk_alpha) from team_alpha group by all").rows() == [(None, 4)]
    assert any("too few networks to correlate" in note for note in summary.notes)


@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        ("insert into _estimates.networks from _estimates.networks limit 1", "estimates_belong_to_one_network"),
        ("update _estimates.networks set team_id = -team_id", "estimates_belong_to_one_network"),
        ("update _estimates.networks set alpha_high = alpha_low", "network_estimates_are_in_range"),
        ("update _estimates.networks set alpha_m = null", "network_estimates_are_in_range"),
        ("update _networks.fitted set alpha_var = alpha_var + 0.01", "team_intervals_hold_their_estimates"),
        ("delete from _estimates.networks where match_id % 2 = 0", "league_tests_cover_their_season"),
        ("update _correlation.results set simex_high = 1.2", "correlations_are_in_range"),
        ("update _networks.screened set attempted = attempted + match_id % 7", "correlations_agree_with_the_networks"),
    ],
)
def test_each_rule_notices_its_damage(undone, damage, rule):
    (path,) = SQL.glob(f"checks/*/{rule}.sql")
    undone.execute(damage)
    assert undone.sql(path.read_text(encoding="utf-8")).fetchall()


@pytest.mark.real_data
def test_real_teams_differ_and_shuffling_barely_moves_alpha(paper_seasons):
    wsl, isl = query(paper_seasons, "from league_alpha order by competition_id").rows(named=True)
    assert (isl["teams_p_value"], wsl["teams_p_value"]) == pytest.approx((0.014, 2e-6), rel=0.2)
    assert (isl["mean_shuffled_alpha"], wsl["mean_shuffled_alpha"]) == pytest.approx((0.651, 0.795), abs=0.003)


@pytest.mark.real_data
def test_on_real_seasons_shrinking_predicts_later_matches_better(paper_seasons):
    for season in later_networks(paper_seasons).partition_by("season"):
        plain_mean, shrunk_mean, plain_match, shrunk_match = prediction_errors(season)
        assert shrunk_mean < plain_mean and shrunk_match < plain_match
