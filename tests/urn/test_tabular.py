"""What the table reader offers beyond edge lists."""

from loaders.tabular import ROW, read_table, to_numbers


def test_optional_columns_come_when_present_and_numbers_may_have_decimal_commas(tmp_path):
    path = tmp_path / "frames.csv"
    path.write_text("id;X;other\n007;-1,5;a\n\n8;;b\n9;12;c\n")
    table = read_table(path, ["id"], ["x", "z"])
    assert table.columns == [ROW, "id", "x"]
    assert table.select(ROW, "id").rows() == [(2, "007"), (4, "8"), (5, "9")]
    assert to_numbers(table, "x", path).to_list() == [-1.5, None, 12]
