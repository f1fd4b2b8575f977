import json

import pytest

import warehouse
from tests.report.awkward import FIRST_ID


def test_a_top_beyond_any_integer_lists_the_whole_team(toolkit, awkward):
    options = f"--team {FIRST_ID} --min-passes 1 --top {10**50} --format json"
    _, out, _ = toolkit("passers", "--db", awkward, *options.split())
    with warehouse.connect(awkward) as con:
        team = con.sql(f"from player_passing where team_id = {FIRST_ID} order by over_performance desc").pl()
    assert [row["player_id"] for row in json.loads(out)] == team["player_id"].to_list()


@pytest.mark.parametrize(
    ("change", "hint"), [("select 1", "Lower --min-passes"), ("delete from _xpass.passers", "toolkit xpass")]
)
def test_an_empty_list_says_why(toolkit, altered, change, hint):
    status, out, message = toolkit("passers", "--db", altered(change), "--min-passes", 10**50)
    assert (status, out) == (2, "")
    assert hint in message
