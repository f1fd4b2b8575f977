"""Team intervals and shrinkage on simulated leagues, where the truth is known."""

import numpy as np
import pytest

import pypolar


def leagues(spread, matches, count=60):
    for seed in range(count):
        truth = np.random.default_rng(seed).normal(0.7, spread, 16).clip(0.1)
        teams = np.repeat(np.arange(16), matches)
        alphas = pypolar.simulate_alpha_var(truth[teams], 150, len(teams), seed=seed)
        yield truth, alphas.reshape(16, matches).mean(axis=1), pypolar.compare_teams(alphas, teams)


@pytest.mark.parametrize("matches", [3, 20])
def test_both_intervals_cover_the_truth(matches):
    seasons = list(leagues(0.2, matches))
    assert 0.92 < np.mean([(found.low < truth) & (truth < found.high) for truth, _, found in seasons]) < 0.985
    assert (
        0.92
        < np.mean([(found.shrunk_low < truth) & (truth < found.shrunk_high) for truth, _, found in seasons])
        < 0.985
    )


def test_shrinking_brings_estimates_nearer_the_truth():
    plain, shrunk = np.mean(
        [np.square([means - truth, found.shrunk - truth]) for truth, means, found in leagues(0.15, 3)], (0, 2)
    )
    assert shrunk < 0.6 * plain


def test_three_lucky_matches_do_not_top_the_table():
    noise = np.tile([-0.4, 0, 0.4], 10)
    regulars = [level + noise for level in (0.55, 0.6, 0.65, 0.7, 0.75, 0.95)]
    found = pypolar.compare_teams(np.concatenate([*regulars, 1.05 + noise[:3]]), np.repeat(range(7), [30] * 6 + [3]))
    assert found.shrunk.argmax() == 5


def test_the_league_test_tells_equal_teams_from_different_ones():
    assert np.mean([found.p_value < 0.05 for _, _, found in leagues(0, 10)]) < 0.12
    assert np.mean([found.p_value < 0.05 for _, _, found in leagues(0.2, 10)]) > 0.9


def test_teams_far_apart_are_hardly_shrunk():
    found = pypolar.compare_teams([0.1, 0.11, 0.12, 3, 3.01, 3.02, 6, 6.01, 6.02], list("aaabbbccc"))
    assert found.shrunk == pytest.approx([0.11, 3.01, 6.01], abs=0.001)


def test_one_match_says_nothing_about_teams():
    found = pypolar.compare_teams([0.4, 0.9], ["home", "away"])
    assert np.isnan([*found.low, *found.shrunk, found.p_value]).all()


def test_a_lone_team_gets_students_interval_and_no_test():
    found = pypolar.compare_teams([0.4, 0.6, 0.8], ["only"] * 3)
    assert found.high == pytest.approx(0.6 + 4.302653 * 0.2 / np.sqrt(3))
    assert found.shrunk == pytest.approx(0.6)
    assert np.isnan(found.p_value)
