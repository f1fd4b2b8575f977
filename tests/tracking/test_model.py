"""The classifier, the blocking model and the folds, on outcomes drawn from known probabilities."""

import numpy as np
import pytest
from scipy.special import expit, logit

from pypolar.tracking import xpass
from pypolar.tracking.model import Feature, dump_model, fit_model, parse_model

FEATURES = (Feature("space", 0, 1, 1, 0.5), Feature("angle", 0, 1))


@pytest.fixture(scope="module")
def learnt():
    rng = np.random.default_rng(0)
    columns = {"space": rng.normal(size=4_000), "angle": rng.normal(size=4_000)}
    return fit_model(FEATURES, 0, columns, rng.random(4_000) < truth(columns))


def truth(columns):
    return expit(2 + 1.2 * columns["space"] - 1.5 * abs(columns["angle"]))


def grid():
    space, angle = np.meshgrid(np.linspace(-2, 2, 21), np.linspace(-2, 2, 21))
    return {"space": space.ravel(), "angle": angle.ravel()}


def passes(count, block_share):
    """Passes at their typical values, half of them with an opponent in reach."""
    rng = np.random.default_rng(0)
    columns = {each.name: np.full(count, float(each.typical)) for each in xpass.FEATURE_SETS["full"]}
    columns["block_gap"] = np.where(np.arange(count) % 2, 1.0, np.nan)
    is_blocked = (columns["block_gap"] > 0) & (rng.random(count) < block_share)
    is_complete = ~is_blocked & (rng.random(count) < 0.8)
    return columns | {"is_flight_observed": np.ones(count, bool), "is_blocked": is_blocked, "is_complete": is_complete}


def test_with_no_passes_the_model_is_its_prior():
    model = fit_model(FEATURES, 2, {"space": np.zeros(0), "angle": np.zeros(0)}, np.zeros(0, bool))
    found = model.probability({"space": np.array([0, 2, np.nan]), "angle": np.array([1, 1, 1])})
    assert found == pytest.approx(expit([2, 3, 2]))


def test_with_many_passes_the_trees_learn_what_no_line_can(learnt):
    assert abs(learnt.probability(grid()) - truth(grid())).mean() < 0.05


def test_more_space_never_hurts_whatever_the_data_say():
    rng = np.random.default_rng(0)
    columns = {"space": rng.normal(size=1_000), "angle": rng.normal(size=1_000)}
    model = fit_model(FEATURES, 0, columns, columns["space"] * (1 + columns["angle"]) < 0)
    assert np.diff(model.probability(grid()).reshape(21, 21)).min() >= 0


def test_shap_values_add_up_to_the_log_odds(learnt):
    rest = logit(learnt.probability(grid())) - learnt.contributions(grid()).sum(axis=1)
    assert np.ptp(rest) < 1e-4


def test_a_saved_model_gives_the_same_probabilities(learnt):
    content = dump_model(learnt, {"seen": ["a"]})
    model, notes = parse_model(content, FEATURES)
    assert (model.probability(grid()) == learnt.probability(grid())).all()
    assert notes == {"seen": ["a"]}
    with pytest.raises(ValueError, match="other features"):
        parse_model(content, FEATURES[::-1])


def test_xpass_is_the_product_of_the_two_models():
    model = xpass.fit_xpass(passes(2_000, 0.3))
    blocked, completed = model.score(passes(2, 0))
    assert model.is_blocking_learned
    assert blocked == pytest.approx([0, 0.3], abs=0.03)
    assert completed[0] == pytest.approx(0.8, abs=0.03)
    assert completed[1] == pytest.approx(completed[0] * (1 - blocked[1]))


def test_with_few_blocks_the_stated_estimate_is_used():
    model = xpass.fit_xpass(passes(100, 0.3))
    blocked, _ = model.score(passes(3, 0) | {"block_gap": np.array([0, 0.4, 0.8])})
    assert not model.is_blocking_learned
    assert blocked[0] == pytest.approx(1 / 3, abs=0.01)
    assert np.diff(logit(blocked)) == pytest.approx([-1, -1])


def test_folds_are_whole_matches_or_blocks_of_one():
    assert xpass.assign_folds(np.array(list("aabbcdefg"))).tolist() == [0, 0, 1, 1, 2, 3, 4, 0, 1]
    assert xpass.assign_folds(np.array(["a"] * 10)).tolist() == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
