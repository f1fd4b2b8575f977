"""What the table reader offers beyond edge lists."""

import polars as pl

from loaders.tabular import ROW, read_table, to_numbers


def test_optional_columns_come_when_present_and_numbers_may_have_decimal_commas(tmp_path):
    path = tmp_path / "frames.csv"
    path.write_text("id;X;other\n007;-1,5;a\n\n8;;b\n9;12;c\n")
    table = read_table(path, ["id"], ["x", "z"])
    assert table.columns == [ROW, "id", "x"]
    assert table.select(ROW, "id").rows() == [(2, "007"), (4, "8"), (5, "9")]
    assert to_numbers(table, "x", path).to_list() == [-1.5, None, 12]


def test_only_some_rows_can_be_kept(tmp_path):
    pl.DataFrame({"x": [1.0, 2.0, 3.0], "Match": [5, 6, 5]}).write_parquet(tmp_path / "frames.parquet")
    table = read_table(tmp_path / "frames.parquet", ["match", "x"], only=("match", "5"))
    assert table.select(ROW, "x").rows() == [(1, 1.0), (3, 3.0)]
