"""The scores against the simulated truth, and the SQL's summaries against plain formulas."""

import json

import numpy as np
import pytest
from scipy.stats import mannwhitneyu

import warehouse
from loaders.statsbomb.simulated import GIFTED, success_probability
from tests.matches import rows, value
from warehouse.xpass import kept_model

SAMPLE = "where scope = 'all' and subset = 'first-half outfield' and model_name = '{}'"


@pytest.fixture(scope="module")
def passes(modelled):
    with warehouse.connect(modelled) as con:
        return con.sql("from pass_xpass inner join passes using (event_id) order by event_id").pl()


def test_xpass_follows_the_true_probability(passes):
    situations = passes.select("pass_length", "end_x", "height_id", "is_under_pressure", "player_id").rows()
    truth = [success_probability(d, x, height == 3, pressed, id_ % 100) for d, x, height, pressed, id_ in situations]
    assert np.abs(passes["xpass"].to_numpy() - truth).mean() < 0.03
    assert np.corrcoef(passes["xpass"], truth)[0, 1] > 0.96 > np.corrcoef(passes["xpass_release"], truth)[0, 1] > 0.6


@pytest.mark.parametrize("model", ["xpass", "xpass_release"])
def test_scores_equal_the_plain_formulas(modelled, passes, model):
    sample = passes.filter("is_first_half_outfield")
    chance, done = sample[model].to_numpy(), sample["is_complete"].to_numpy()
    auc = mannwhitneyu(chance[done], chance[~done]).statistic / done.sum() / (~done).sum()
    expected = (len(done), auc, -np.log(np.where(done, chance, 1 - chance)).mean(), ((chance - done) ** 2).mean())
    where = SAMPLE.format(model)
    assert rows(modelled, f"select pass_count, auc, log_loss, brier_score from xpass_scores {where}") == [
        pytest.approx(expected)
    ]
    tenths = np.array_split(np.argsort(chance), 10)
    deciles = rows(modelled, f"select mean_xpass, completion_rate from xpass_calibration {where} order by decile")
    assert np.array(deciles) == pytest.approx(np.array([(chance[i].mean(), done[i].mean()) for i in tenths]), abs=0.01)

    for weighting, threshold in (("calibrated", 0.5), ("balanced", passes["is_complete"].mean())):
        called = chance >= threshold
        counts = [(done & called).sum(), (done & ~called).sum(), (~done & called).sum(), (~done & ~called).sum()]
        columns = "true_positives, false_negatives, false_positives, true_negatives, f1"
        assert rows(modelled, f"select {columns} from xpass_confusion {where} and weighting = '{weighting}'") == [
            pytest.approx((*np.divide(counts, 40), 2 * counts[0] / (2 * counts[0] + counts[1] + counts[2])))
        ]


def test_difficulty_is_the_mean_over_the_networks_passes(modelled, passes):
    odds = 1 / passes["is_complete"].mean() - 1
    query = f"""
        select avg(1 - xpass), avg(1 / (1 + {odds} * xpass / (1 - xpass)))
        from network_passes inner join pass_xpass using (match_id, team_id, event_id)
        group by match_id, team_id order by match_id, team_id
    """
    stored = rows(modelled, "select mean_difficulty, balanced_difficulty from match_alpha order by match_id, team_id")
    assert np.array(stored) == pytest.approx(np.array(rows(modelled, query)))


@pytest.mark.parametrize(("relation", "key"), [("player_passing", "player_id"), ("team_passing", "team_id")])
def test_passing_tables_add_up_the_release_model(modelled, passes, relation, key):
    columns = "attempts, completed, expected, over_performance, over_performance_se, risk"
    found = {row[0]: row[1:] for row in rows(modelled, f"select {key}, {columns} from {relation}")}
    assert found.keys() == set(passes[key])
    for (id_,), own in passes.group_by(key):
        chance, count, done = own["xpass_release"].to_numpy(), len(own), own["is_complete"].sum()
        error = np.sqrt((chance * (1 - chance)).sum()) / count
        assert found[id_] == pytest.approx(
            (count, done, chance.sum(), (done - chance.sum()) / count, error, 1 - chance.mean())
        )


def test_the_gifted_players_stand_out(modelled, toolkit):
    by_shirt = "select player_id % 100 from player_passing group by 1 order by sum(completed - expected) desc limit 1"
    assert value(modelled, by_shirt) == GIFTED
    _, printed, _ = toolkit("passers", "--db", modelled, "--min-passes", 300, "--top", 4, "--format", "json")
    best = "select player_id from player_passing where attempts >= 300 order by over_performance desc limit 4"
    assert [(row["player_id"],) for row in json.loads(printed)] == rows(modelled, best)
    _, printed, _ = toolkit("passers", "--db", modelled, "--team", "simulated c", "--format", "json")
    assert {row["team_name"] for row in json.loads(printed)} == {"Simulated C"}


def test_a_kept_model_gives_the_stored_scores_and_never_saw_their_match(modelled):
    with warehouse.connect(modelled) as con:
        booster = kept_model(con, "xpass_release", 2)
        scored = con.sql("""
            from _xpass.features inner join _xpass.judged_passes using (match_id, event_number)
            inner join pass_xpass using (match_id, event_id) where fold = 2
        """).pl()
    chances = booster.inplace_predict(scored.select(booster.feature_names).cast(float).to_numpy())
    assert chances == pytest.approx(scored["xpass_release"].to_numpy(), abs=6e-5)
    trained = {id_ for (id_,) in rows(modelled, "select match_id from xpass_training_matches where fold = 2")}
    assert trained == set(range(900001, 900021)) - set(scored["match_id"])


def test_importance_finds_what_the_simulator_uses(modelled):
    shares = dict(rows(modelled, "select feature, gain_share from xpass_importance where model_name = 'xpass'"))
    assert sum(shares.values()) == pytest.approx(1)
    assert min(shares["height_id"], shares["flight_length"]) > 5 * shares["body_part_id"]
