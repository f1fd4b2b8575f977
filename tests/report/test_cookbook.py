"""The cookbook's queries run, and those with a known answer give it."""

import collections
import json
import re
import statistics
from pathlib import Path

import pytest

import warehouse

PAGE = (Path(__file__).parents[2] / "docs/cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## (.*?)\n.*?```sql\n(.*?)```", PAGE, re.MULTILINE | re.DOTALL))


@pytest.fixture(scope="module")
def con(modelled):
    with warehouse.connect(modelled) as con:
        yield con


@pytest.fixture(scope="module")
def awkward_con(awkward):
    with warehouse.connect(awkward) as con:
        yield con


def ask(con, words):
    (query,) = (query for question, query in RECIPES.items() if words in question)
    return con.sql(query).pl().to_dicts()


@pytest.mark.parametrize("question", RECIPES)
def test_a_recipe_gives_rows(question, con, awkward_con):
    assert ask(awkward_con if "safest option" in question else con, question)


def test_the_teams_come_out_in_their_simulated_order(con):
    names = [row["team_name"] for row in ask(con, "most concentrated")]
    assert names.index("Simulated E") < names.index("Simulated C") < names.index("Simulated A")


def test_the_gifted_players_complete_more_than_expected(con):
    assert sum(row["player_name"].endswith("no. 8") for row in ask(con, "more than expected")[:5]) >= 3


def test_the_busiest_pairs_are_those_of_the_files(awkward, awkward_con):
    events = (event for path in awkward.parent.glob("league/events/*") for event in json.loads(path.read_bytes()))
    completed = (
        (event["player"]["name"], event["pass"]["recipient"]["name"])
        for event in events
        if "pass" in event and "outcome" not in event["pass"] and event["period"] == 1
    )
    pairs = collections.Counter(pair for pair in completed if not any(name.endswith("no. 1") for name in pair))
    rows = ask(awkward_con, "pairs of players")
    assert [row["pass_count"] for row in rows] == [count for _, count in pairs.most_common(20)]
    assert all(pairs[row["passer"], row["recipient"]] == row["pass_count"] for row in rows)


def test_home_is_set_against_away_team_by_team(con):
    alphas = collections.defaultdict(list)
    for team_id, is_home, alpha in con.sql("select team_id, is_home, alpha_var from match_alpha").fetchall():
        alphas[team_id, is_home].append(alpha)
    gaps = [statistics.mean(alphas[team, True]) - statistics.mean(alphas[team, False]) for team in range(9001, 9006)]
    assert ask(con, "home and away")[0]["home_less_away"] == pytest.approx(statistics.mean(gaps))
