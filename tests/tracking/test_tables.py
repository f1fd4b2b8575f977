"""The tracking tables as users save them: the same match, or a message that names the cause."""

from dataclasses import replace
from unittest.mock import Mock

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from loaders.errors import ToolkitError, UsageError
from loaders.tracking import folders, shelf
from loaders.tracking.sources import find_matches, survey
from loaders.tracking.tables import REQUIRED, make_match, write_match

IS_BALL = pl.col("player_id").is_null()
IS_FIRST = pl.int_range(pl.len()) == 0


@pytest.fixture(scope="module")
def match(sparse):
    return sparse


def read(folder):
    (source,) = find_matches([folder])
    return source.read()


def assert_same(found, expected):
    for name in REQUIRED:
        assert_frame_equal(getattr(found, name), getattr(expected, name), check_row_order=name != "frames")


def retitled(text):
    header, _, body = text.partition("\n")
    return f"Tracking export\n\n{header.upper().replace(',', ', ')}\n{body}"


SAVED = {
    "plain": lambda table: table.write_csv(),
    "semicolons and decimal commas": lambda table: table.write_csv(separator=";", decimal_comma=True),
    "tabs": lambda table: table.write_csv(separator="\t"),
    "byte-order mark and CRLF": lambda table: "\ufeff" + table.write_csv(line_terminator="\r\n"),
    "title, header case and spaces": lambda table: retitled(table.write_csv()),
    "blank rows": lambda table: table.write_csv().replace("\n", "\n\n", 3) + "\n",
    "from R": lambda table: table.write_csv(null_value="NA").replace("true", "TRUE").replace("false", "FALSE"),
    "from pandas": lambda table: table.to_pandas().to_csv(),
    "shuffled": lambda table: table.sample(fraction=1, shuffle=True, seed=0).select(table.columns[::-1]).write_csv(),
}


@pytest.mark.parametrize("style", SAVED)
def test_csv_gives_the_same_match(match, style, tmp_path):
    for name in REQUIRED:
        (tmp_path / f"{name}.csv").write_bytes(SAVED[style](getattr(match, name)).encode())
    assert_same(read(tmp_path), match)


def test_ids_stay_text_and_numbers_agree_between_formats(match, tmp_path):
    numbers = {player: number for number, player in enumerate(match.players["player_id"])}
    numbered = pl.col("^(player|recipient)_id$").replace_strict(numbers, return_dtype=pl.Int64)
    match.players.with_columns(numbered, match_id=pl.lit("007")).write_csv(tmp_path / "players.csv")
    # pandas makes floats of a column of numbers that has an empty cell.
    floats = numbered.cast(pl.Float64)
    match.frames.with_columns(floats, match_id=pl.lit("007")).write_parquet(tmp_path / "frames.parquet")
    match.passes.with_columns(floats, match_id=pl.lit("007")).write_csv(tmp_path / "Passes.CSV")
    found = read(tmp_path)
    assert found.match_id == "007"
    assert set(found.frames["player_id"].drop_nulls()) == set(map(str, range(22)))


def test_passes_in_the_same_second_keep_the_order_of_their_ids(match, tmp_path):
    write_match(replace(match, passes=match.passes.reverse().with_columns(period=1, seconds=5)), tmp_path)
    assert read(tmp_path).passes["pass_id"].to_list() == [str(number + 1) for number in range(match.passes.height)]


@pytest.mark.parametrize("count", [1, 500])
def test_codes_for_the_unseen_are_not_positions(match, count, tmp_path):
    row = pl.int_range(pl.len())
    x = pl.when(row < count).then(-9999).when(row == count).then(1e12).otherwise("x")
    frames = match.frames.with_columns(x=x, z=pl.when(pl.col("frame") == 1000).then(-9999).otherwise(0))
    write_match(replace(match, frames=frames), tmp_path)
    expected = match.frames[count + 1 :].with_columns(z=pl.lit(None, pl.Float64))
    assert_same(read(tmp_path), replace(match, frames=expected))


def test_the_highest_frame_rate_is_read_with_times_in_milliseconds(match, tmp_path):
    write_match(replace(match, frames=match.frames.with_columns((pl.col("seconds") / 120).round(3))), tmp_path)
    assert read(tmp_path).frames.height == match.frames.height


def test_kinds_have_one_spelling(match, tmp_path):
    kinds = {"Throw-in": "throw_in", "FreeKick": "free_kick", "corner": "corner_kick", "Back kick": "back_kick"}
    write_match(replace(match, passes=match.passes[:4].with_columns(kind=pl.Series(list(kinds)))), tmp_path)
    assert read(tmp_path).passes["kind"].to_list() == list(kinds.values())


def first_is(column, value):
    return lambda table: table.with_columns(
        pl.when(IS_FIRST).then(pl.lit(value)).otherwise(pl.col(column).cast(pl.String)).alias(column)
    )


def changed(*columns, **named):
    return lambda table: table.with_columns(*columns, **named)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("frames", lambda table: table.drop("seconds"), "no column named 'seconds'"),
        ("frames", first_is("x", "12 m"), "row 1: 'x' value '12 m' is not a number"),
        ("frames", first_is("frame", "1.5"), "'frame' value '1.5' is not a whole number"),
        ("frames", changed(pl.col("frame") + 2**60), "is not a whole number of a usable size"),
        ("frames", changed(x=pl.concat_list("x")), "column 'x' holds List"),
        ("frames", first_is("match_id", None), "row 1: 'match_id' is missing"),
        ("frames", changed(match_id=pl.lit("other")), "it has no frames"),
        ("passes", first_is("is_complete", "maybe"), "'maybe' is not true or false"),
        ("passes", first_is("seconds", None), "row 1: 'seconds' is missing"),
        ("passes", first_is("length_class", "huge"), "not short, medium or long"),
        ("passes", lambda table: table[:0], "it has no rows"),
        ("players", first_is("team_id", "referees"), "3 team"),
    ],
)
def test_bad_tables_are_refused_with_the_cause(match, name, change, message, tmp_path):
    write_match(replace(match, **{name: change(getattr(match, name))}), tmp_path)
    with pytest.raises(ToolkitError, match=message) as raised:
        read(tmp_path)
    assert str(tmp_path) in str(raised.value)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("frames", first_is("player_id", "ball"), "'ball', which players lacks.*empty player_id"),
        ("frames", lambda table: pl.concat([table, table[:1]]), "more than one row for .*'frame': 0"),
        ("frames", changed(pl.col("seconds") // 10), "seconds do not rise"),
        ("frames", changed(pl.col("seconds") * 1000), "Give their time in seconds"),
        ("frames", changed(pl.col("seconds") / 86400), "Give their time in seconds"),
        ("frames", changed(period="frame"), "periods, and the limit is 10"),
        ("frames", changed(pl.col("x", "y") * 100), "not metres from the centre spot"),
        ("frames", changed(pl.col("x", "y") / 105), "not metres from the centre spot"),
        ("frames", changed(pl.col("x") + 52.5, pl.col("y") + 34), "not metres from the centre spot"),
        ("frames", changed(x="y", y=pl.col("x") * 0.9), "Swap the columns"),
        ("frames", changed(z=pl.when(IS_BALL).then(pl.col("frame"))), "z reaches"),
        ("frames", changed(vx=pl.col("x") / 2, vy=0), "which is not m/s"),
        ("passes", changed(pl.col("period") - 1), "Number the halves 1 and 2"),
        ("passes", first_is("pass_id", "2"), "more than one row for {'pass_id': '2'}"),
        ("passes", first_is("recipient_id", "nobody"), "recipient_id 'nobody', which players lacks"),
    ],
)
def test_a_match_that_breaks_a_rule_is_refused_with_the_cause(match, name, change, message):
    broken = replace(match, **{name: change(getattr(match, name))})
    with pytest.raises(ToolkitError, match=f"^its folder, match m: .*{message}"):
        make_match("m", broken.players, broken.frames, broken.passes, "its folder")


@pytest.mark.parametrize("limit", ["tables.MAX_FRAMES", "tables.MAX_PLAYERS", "tables.MAX_PASSES", "folders.MAX_ROWS"])
def test_a_match_past_a_limit_is_refused(match, limit, tmp_path, monkeypatch):
    write_match(match, tmp_path)
    monkeypatch.setattr(f"loaders.tracking.{limit}", 5)
    with pytest.raises(ToolkitError, match="the limit is 5"):
        read(tmp_path)


@pytest.mark.parametrize("name", REQUIRED)
def test_a_file_cut_short_is_named(match, name, tmp_path):
    write_match(match, tmp_path)
    path = tmp_path / f"{name}.parquet"
    path.write_bytes(path.read_bytes()[:-50])
    with pytest.raises(ToolkitError, match=f"{name}.parquet: cannot be read"):
        read(tmp_path)


def renamed(match, match_id):
    return replace(
        match,
        match_id=match_id,
        **{name: getattr(match, name).with_columns(match_id=pl.lit(match_id)) for name in REQUIRED},
    )


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_one_set_of_tables_may_hold_many_matches(match, suffix, tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "BATCH_ROWS", 500)
    monkeypatch.setattr(shelf, "MEMORY_BYTES", 10_000)
    matches = [renamed(match, "../a b"), renamed(replace(match, frames=match.frames[23:]), "c")]
    for name in REQUIRED:
        table = pl.concat(getattr(each, name) for each in matches).sample(fraction=1, shuffle=True, seed=0)
        getattr(table, f"write_{suffix}")(tmp_path / f"{name}.{suffix}")
    for source, expected in zip(find_matches([tmp_path]), matches, strict=True):
        assert_same(source.read(), expected)


def test_a_damaged_file_of_many_matches_is_scanned_once(match, tmp_path, monkeypatch):
    write_match(replace(match, passes=match.passes.with_columns(match_id="pass_id")), tmp_path)
    match.players.join(match.passes.select("pass_id"), how="cross").with_columns(match_id="pass_id").write_parquet(
        tmp_path / "players.parquet"
    )
    (tmp_path / "frames.parquet").write_bytes(b"<html>")
    sources = find_matches([tmp_path])
    scan = Mock(wraps=folders.scan_table)
    monkeypatch.setattr(folders, "scan_table", scan)
    for source in sources:
        with pytest.raises(ToolkitError, match=r"frames\.parquet: cannot be read"):
            source.read()
    assert [call.args[0].stem for call in scan.call_args_list] == ["players", "frames"]


def test_the_working_folder_is_searched_when_its_parent_is_named(match, tmp_path, monkeypatch):
    write_match(match, tmp_path / "here")
    monkeypatch.chdir(tmp_path / "here")
    assert read("..").match_id == match.match_id


def test_folders_are_searched_in_depth_and_a_bad_one_spoils_no_other(match, tmp_path):
    write_match(renamed(match, "b"), tmp_path / "2023" / "round 1")
    write_match(renamed(match, "a"), tmp_path / "2024")
    write_match(match, tmp_path / "partial")
    (tmp_path / "partial" / "frames.parquet").unlink()
    (tmp_path / "2023" / "across").symlink_to(tmp_path / "2024")
    (tmp_path / "2024" / "back").symlink_to(tmp_path / "2023")
    sources, problems = survey([tmp_path])
    assert [source.match_id for source in sources] == ["a", "b"]
    assert "there is no frames.csv or frames.parquet" in problems.pop(tmp_path / "partial")
    assert not problems


def test_two_versions_of_a_match_are_refused(match, tmp_path):
    write_match(match, tmp_path / "old")
    write_match(replace(match, passes=match.passes[1:]), tmp_path / "new")
    with pytest.raises(UsageError, match="both hold match simulated-1"):
        find_matches([tmp_path])
