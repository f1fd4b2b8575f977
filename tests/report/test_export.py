import csv
import json

import pyarrow.parquet
import pytest

import warehouse
from tests.report.awkward import FORMULA, NAMES
from warehouse import describe, lock
from warehouse.export import export


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_parquet_holds_every_public_relation(toolkit, awkward, tmp_path):
    out = tmp_path / "it's [new] é"
    assert toolkit("export", "--db", awkward, "--out", out)[0] == 0
    manifest = json.loads((out / "_export.json").read_text())
    with warehouse.connect(awkward) as con:
        names = [name for name, (kind, _) in describe.relations(con).items() if kind != "macro"]
        assert {path.name for path in out.iterdir()} == {"_export.json", *(f"{name}.parquet" for name in names)}
        for name in ("passes", "match_alpha", "teams", "tracked_passes", "cards"):
            written = pyarrow.parquet.read_table(out / f"{name}.parquet")
            assert sorted(map(repr, zip(*written.to_pydict().values(), strict=True))) == sorted(
                map(repr, con.table(name).fetchall())
            )
            assert manifest[f"{name}.parquet"]["row_count"] == len(written)
    assert json.loads(pyarrow.parquet.read_metadata(out / "teams.parquet").metadata[b"polya_toolkit"])["is_simulated"]


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers(altered, tmp_path):
    db = altered("""create view "a/b" as select -1.5 as "=x", unnest(['+1', '-1', '@a', e'\\tb', 'a=', '']) as text""")
    teams, mine = export(tmp_path / "out", db, "csv", ["teams", "a/b"])
    assert {row["team_name"] for row in read_csv(teams)} == set(NAMES) - {FORMULA} | {f"'{FORMULA}"}
    assert teams.read_bytes().startswith(b"\xef\xbb\xbfteam_id,")
    assert mine.parent == teams.parent
    assert read_csv(mine) == [{"'=x": "-1.5", "text": text} for text in ("'+1", "'-1", "'@a", "'\tb", "a=", "")]


def test_an_export_replaces_its_own_files_only(awkward, altered, tmp_path):
    out = tmp_path / "out"
    export(out, awkward, "csv", "teams")
    (teams,) = export(out, altered("update _data.names set name = 'New' where kind = 'team'"), "csv", "teams")
    assert {row["team_name"] for row in read_csv(teams)} == {"New"}
    for name in ("players", "teams"):
        (out / f"{name}.csv").write_text("mine")
        with pytest.raises(warehouse.UsageError, match=rf"{name}\.csv is not as an export left it"):
            export(out, awkward, "csv", ["matches", name])
        assert (out / f"{name}.csv").read_text() == "mine"


def test_a_failed_export_leaves_the_earlier_one(toolkit, awkward, altered, tmp_path):
    out = tmp_path / "out"
    export(out, awkward, "parquet", "teams")
    before = {path: path.read_bytes() for path in out.iterdir()}
    db = altered("delete from _data.names", "create view broken as select cast(source as integer) from sources")
    assert toolkit("export", "teams", "broken", "--db", db, "--out", out)[0] == 1
    assert {path: path.read_bytes() for path in out.iterdir()} == before


def test_an_export_removes_what_a_killed_one_left(awkward, tmp_path):
    left = lock.workspace(tmp_path / "_export.json")
    left.mkdir()
    (left / "events.parquet").write_text("cut sh")
    export(tmp_path, awkward, "parquet", "teams")
    assert {path.name for path in tmp_path.iterdir()} == {"_export.json", "teams.parquet"}


@pytest.mark.parametrize(("arguments", "hint"), [(["--format", "xlsx"], "parquet or csv"), (["pases"], "passes")])
def test_a_bad_request_writes_nothing(toolkit, awkward, tmp_path, arguments, hint):
    status, _, message = toolkit("export", *arguments, "--db", awkward, "--out", tmp_path / "out")
    assert status == 2
    assert hint in message
    assert not (tmp_path / "out").exists()
