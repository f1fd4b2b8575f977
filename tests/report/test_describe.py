import json
from pathlib import Path

from warehouse import describe


def test_the_data_dictionary_is_current():
    page = (Path(__file__).parents[2] / describe.DICTIONARY).read_text(encoding="utf-8")
    assert page == describe.dictionary(), "Run `python -m warehouse.describe`."


def test_describe_lists_public_relations_and_the_users_own(toolkit, altered):
    db = altered("create view mine as select 1 as one", "comment on view mine is 'My view.'")
    status, out, _ = toolkit("describe", "--db", db, "--format", "json")
    listed = {row["relation"]: row for row in json.loads(out)}
    assert status == 0
    assert listed["mine"] == {"relation": "mine", "kind": "view", "description": "My view."}
    assert listed["quality_results"]["kind"] == "table"
    assert "from_minute" in listed["stretch_alpha"]["description"]
    assert "fixtures" not in listed


def test_describe_reads_the_files_own_comments(toolkit, altered):
    db = altered("comment on column match_alpha.v is 'Changed here.'")
    _, out, _ = toolkit("describe", "main.Match_Alpha", "--db", db, "--format", "json")
    assert {"column": "v", "type": "DOUBLE", "description": "Changed here."} in json.loads(out)


def test_an_unknown_relation_gets_the_nearest(toolkit, awkward):
    status, out, message = toolkit("describe", "team_alfa", "--db", awkward)
    assert (status, out) == (2, "")
    assert "team_alpha" in message
