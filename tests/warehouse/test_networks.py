"""The SQL's α against the paper's worked example and against brute force."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

import warehouse
from tests.matches import HOME, Match, build, player, rows, write_source

M = 90


def variances(edges, edge_count=M):
    """σ² of the multiplicities after each pass, the long way."""
    counts = (list(Counter(edges[:tau]).values()) for tau in range(1, len(edges) + 1))
    return np.array([np.var(used + [0] * (edge_count - len(used))) for used in counts])


def least_squares_alpha(edges, edge_count=M):
    tau, observed = np.arange(1, len(edges) + 1), variances(edges, edge_count)

    def squared_error(alpha):
        expected = (edge_count - 1) * (alpha * tau**2 + edge_count * tau) / (edge_count**2 * (edge_count + alpha))
        return ((expected - observed) ** 2).sum()

    return minimize_scalar(squared_error, bounds=(-2, 200), method="bounded", options={"xatol": 1e-9}).x


def edges_of(events):
    return [(event["player"]["id"], event["pass"]["recipient"]["id"]) for event in events]


def completed(match, period, minutes=(0, 200)):
    return [
        event
        for event in match.events
        if "pass" in event
        and "outcome" not in event["pass"]
        and (event["period"], event["team"]["id"]) == (period, HOME)
        and minutes[0] <= event["minute"] < minutes[1]
    ]


@pytest.fixture(scope="module")
def matches():
    rng = random.Random(0)
    matches = [Match(1)]
    for match_id in range(2, 14):
        shirts = range(2, rng.randint(5, 12))
        matches.append(Match(match_id).keep_passes([rng.sample(shirts, 2) for _ in range(rng.randint(6, 20))]))
    changed = Match(14)
    at = next(at for at, event in enumerate(changed.events) if event["minute"] >= 30)
    return [*matches, changed.insert(at, 19, shirt=7, substitution={"replacement": player(12)})]


@pytest.fixture(scope="module")
def db(matches, tmp_path_factory):
    folder = write_source(tmp_path_factory.mktemp("networks"), matches)
    return build(folder, folder / "w.duckdb").db


def test_the_papers_figure_1(db):
    # Three players, and after four passes one edge is used twice and two once.
    with warehouse.connect(db) as con:
        states = con.sql("""
            with example as (
                select 0 as batch_id, 0 as network_id, *, 6 as edge_count
                from (values (1, 'a', 'b'), (2, 'b', 'c'), (3, 'c', 'a'), (4, 'a', 'b')) as passes (tau, source, target)
            )
            select distinct_edges, variance from _urn.states('example') order by tau
        """).fetchall()
    assert [edges for edges, _ in states] == [1, 2, 3, 3]
    assert [variance for _, variance in states] == pytest.approx([5 / 36, 8 / 36, 9 / 36, 20 / 36])


def test_multiplicities_and_alpha_equal_brute_force(db, matches):
    for match in matches[:-1]:
        edges = edges_of(match.network_passes())
        where = f"where match_id = {match.id} and team_id = {HOME}"
        found = rows(db, f"select multiplicity, distinct_edges, variance from edge_multiplicities {where} order by tau")
        so_far = [edges[:tau] for tau in range(1, len(edges) + 1)]
        assert [row[:2] for row in found] == [(some.count(some[-1]), len(set(some))) for some in so_far]
        assert [row[2] for row in found] == pytest.approx(variances(edges))
        assert rows(db, f"select pass_count, alpha_var from match_alpha {where}") == [
            (len(edges), pytest.approx(least_squares_alpha(edges), abs=1e-5))
        ]


def test_accuracy_counts_every_outfield_attempt(db, matches):
    attempts = [
        event
        for event in matches[0].events
        if "pass" in event
        and (event["period"], event["team"]["id"]) == (1, HOME)
        and 900101 not in edges_of([event])[0]
    ]
    assert rows(
        db, f"select pass_accuracy, is_home, opponent_name from match_alpha where match_id = 1 and team_id = {HOME}"
    ) == [(len(matches[0].network_passes()) / len(attempts), True, "Simulated B")]


def test_team_and_league_rows_summarise_the_networks(db):
    for relation, where in (("team_alpha", f"where team_id = {HOME}"), ("league_alpha", "")):
        alphas = [alpha for (alpha,) in rows(db, f"select alpha_var from match_alpha {where}")]
        (found,) = rows(db, f"select network_count, mean_alpha, sd_alpha from {relation} {where}")
        assert found == pytest.approx((len(alphas), np.mean(alphas), np.std(alphas, ddof=1)))


def test_only_a_complete_season_has_ranks(db, modelled):
    assert rows(db, "select distinct league_rank from team_alpha") == [(None,)]
    points = Counter()
    for team, scored, conceded in rows(modelled, "select team_id, goals_for, goals_against from team_matches"):
        points[team] += 3 * (scored > conceded) + (scored == conceded)
    ranked = [points[team] for (team,) in rows(modelled, "select team_id from team_alpha order by league_rank")]
    assert ranked == sorted(points.values(), reverse=True)


def test_the_default_stretch_is_the_papers(db):
    columns = "select match_id, team_id, pass_count, round(alpha_var, 9)"
    assert rows(db, f"{columns} from stretch_alpha() order by all") == rows(
        db, f"{columns} from match_alpha order by all"
    )


@pytest.mark.parametrize(("period", "minutes"), [(1, (0, 200)), (1, (10, 40)), (2, (45, 200))])
def test_a_stretch_with_the_goalkeeper_equals_brute_force(db, matches, period, minutes):
    start, end = minutes
    call = f"stretch_alpha(period := {period}, from_minute := {start}, to_minute := {end}, with_goalkeeper := true)"
    found = rows(db, f"select node_count, alpha_var from {call} where match_id = 1 and team_id = {HOME}")
    expected = least_squares_alpha(edges_of(completed(matches[0], period, minutes)), 110)
    assert found == [(11, pytest.approx(expected, abs=1e-5))]


def test_a_stretch_needs_an_unchanged_eleven(db):
    query = f"select count(*) from stretch_alpha(to_minute := {{}}) where match_id = 14 and team_id = {HOME}"
    assert (rows(db, query.format(30)), rows(db, query.format(35))) == ([(1,)], [(0,)])


@pytest.mark.real_data
def test_the_papers_networks_on_real_data(paper_seasons, real_data):
    counts = rows(paper_seasons, "select competition_id, network_count from league_alpha order by 1")
    assert counts == [(37, 244), (1238, 193)]
    reference = real_data / "statsbomb/networks-isl-wsl.csv"
    if not reference.exists():
        pytest.skip("the reference values are not beside the matches")
    expected = rows(paper_seasons, f"select match_id, team_id, pass_count, alpha_var from '{reference}' order by all")
    found = rows(paper_seasons, "select match_id, team_id, pass_count, alpha_var from match_alpha order by all")
    assert np.array(found) == pytest.approx(np.array(expected, float), abs=1e-8, rel=0)
