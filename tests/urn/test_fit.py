"""`fit` on files as users have them, and its SQL against the simulator."""

from datetime import datetime, timedelta

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pypolar
from loaders.edge_lists import read_edge_list
from loaders.errors import ToolkitError, UsageError
from warehouse.fit import fit
from warehouse.schema import statement

PAIRS = [("007", "7"), ("7", "Zoë"), ("007", "7"), ("Zoë", "007"), ("007", "7"), ("7", "Zoë"), ("7", "007")] * 2
NUMBERED = [tuple(map(["007", "7", "Zoë"].index, pair)) for pair in PAIRS]
LABELS = [f"{source}>{target}" for source, target in PAIRS]
EXPECTED = pypolar.alpha_var(pypolar.multiplicities(LABELS), 6)


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "it's [my] passes.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return write


def lines(pattern="{},{}\n"):
    return "".join(pattern.format(*pair) for pair in PAIRS)


def read_pairs(path, **options):
    """The rows in the order that `fit` takes them, with the nodes numbered by first appearance in that order."""
    numbers = {}
    rows = read_edge_list(path, **options).edges.sort("tau")["source", "target"].rows()
    return [tuple(numbers.setdefault(node, len(numbers)) for node in row) for row in rows]


def node_count(path, **options):
    return read_edge_list(path, **options).networks["node_count"].item()


def as_pairs(edges, nodes):
    source = edges.astype(np.int64) // (nodes - 1)
    return {"source": source, "target": (source + 1 + edges % (nodes - 1)) % nodes}


@pytest.mark.parametrize("alpha", [-0.2, 0, 0.7, 20])
def test_the_sql_gives_the_simulators_alpha_var(tmp_path, alpha):
    edges = pypolar.simulate_edges(alpha, 150, 40)
    # The trials are interleaved, as two teams' passes are.
    pl.DataFrame({"trial": np.tile(range(40), 150), **as_pairs(edges.T.ravel(), 10)}).write_parquet(
        tmp_path / "a.parquet"
    )
    found = fit(tmp_path / "a.parquet", group="trial", nodes=10)
    sequences = pypolar.multiplicities(edges)
    assert found["group"].to_list() == [str(trial) for trial in range(40)]
    assert found["alpha_var"].to_numpy() == pytest.approx(pypolar.simulate_alpha_var(alpha, 150, 40), abs=1e-10)
    assert found["alpha_m"].to_numpy() == pytest.approx(pypolar.alpha_m(sequences))
    limits = found.select("alpha_mle", "alpha_low", "alpha_high").to_numpy().T
    assert limits == pytest.approx(np.array(pypolar.alpha_mle_interval(sequences)))


def test_the_sql_follows_the_papers_worked_example():
    with duckdb.connect() as con:
        con.execute(f"create schema _urn; {statement('urn/states')}; {statement('urn/fits')}")
        con.execute("""
            create table edges as select 0 as batch_id, 0 as network_id, 6 as edge_count, *
            from (values (1, 1, 2), (2, 2, 3), (3, 3, 2), (4, 2, 3)) as passes (tau, source, target);
            create table states as from _urn.states('edges')
        """)
        states, found = con.sql("from states order by tau").pl(), con.sql("from _urn.fits('states')").pl()
    # Yamamoto's Fig. 1, then Eqs. (5) and (4) as printed.
    assert states["distinct_edges"].to_list() == [1, 2, 3, 3]
    assert states["variance"].to_list() == pytest.approx([5 / 36, 8 / 36, 9 / 36, 20 / 36])
    v = (2 * 8 + 6 * 9 + 12 * 20) / 36 / (5 * 4 * 3)
    assert found["v"].item() == pytest.approx(v)
    assert found["alpha_var"].item() == pytest.approx(-6 * (2160 * v - 25 * 14) / (2160 * v - 5 * 254))


@pytest.mark.parametrize(
    "text",
    [
        "source,target\n" + lines(),
        "\ufeff Source ;TARGET\r\n" + lines("{} ; {}\r\n"),
        "source\ttarget\tminute\n" + lines("{}\t{}\t1,5\n"),
        "Passes, first half\n\nsource,target\n" + lines('"{}","{}"\n,\n\n'),
        "target|source\r" + lines("{1}|{0}\r"),
    ],
)
def test_spreadsheet_forms_give_the_same_result(write, text):
    assert read_pairs(write(text)) == NUMBERED


def test_a_long_cell_does_not_hide_the_header(write):
    path = write(f"source,target,body\na,b,{'words ' * 30_000}\nb,a,short\n")
    assert fit(path)["pass_count"].item() == 2


def test_spellings_that_look_the_same_are_one_node(write):
    path = write("source,target\nZo\u00eb Li,b\nb,Zoe\u0308 Li\nZo\u00eb\u00a0Li,b\n")
    assert node_count(path) == 2


@pytest.mark.parametrize("twin", ["ANN", "Ann.", "Ann\u200b", ' "Ann"', "\uff21nn"])
def test_spellings_that_may_be_one_name_need_a_decision(write, twin):
    path = write(f"source,target\nAnn,b\nb,{twin}\n")
    with pytest.raises(ToolkitError, match=r"row 3: 'target' value .* may be 'Ann'.*--names loose"):
        fit(path)
    assert [node_count(path, names=names) for names in ("loose", "exact")] == [2, 3]


def test_exact_names_are_taken_as_written(write):
    assert fit(write("a,b\na,b\nNA,null\n"), "a", "b", names="exact")["node_count"].item() == 4


def test_loose_names_merge_groups_too(write):
    path = write("source,target,team\na,b,Reds\na,b,Blues\nb,a,REDS\nb,c,Greens\n")
    found = fit(path, group="team", names="loose")
    assert found.select("group", "pass_count").rows() == [("Reds", 2), ("Blues", 1), ("Greens", 1)]


def test_column_names_are_only_ever_text(write):
    path = write("^.*$,x'); drop table edges; --,*\n" + lines("{},{},a\n"))
    found = fit(path, source="^.*$", target="X'); drop table edges; --", group="*")
    assert found["alpha_var"].item() == pytest.approx(EXPECTED)


@pytest.mark.parametrize(
    "key",
    [
        str,
        lambda step: f"{step * 0.75}".replace(".", ","),
        lambda step: str(1_700_000_000_000_000_000 + step),
        lambda step: str(10**20 + step),
        lambda step: f"1700000000.{step:09}",
        lambda step: f"2024-03-10T12:00:00.{150 * step:09}".rstrip("0") + "0",
        lambda step: f"{step}:05",
        lambda step: f"2024/03/{10 + step}",
        lambda step: str(timedelta(minutes=55 * step)),
        lambda step: str(datetime(2024, 1, 30) + timedelta(hours=7 * step)),
        lambda step: f"2024-03-{10 + step // 2}T12:00:00+0{2 - step % 2}:00",
    ],
)
def test_an_order_column_is_sorted_by_value(write, key):
    rows = [f"{source};{target};{key(step)}\n" for step, (source, target) in enumerate(PAIRS)]
    path = write("source;target;when\n" + "".join(np.random.default_rng(0).permutation(rows)))
    assert read_pairs(path, order="When") == NUMBERED


def test_ties_keep_the_files_order(write):
    path = write("source,target,minute\n" + lines("{},{},3\n"))
    assert fit(path, order="minute")["alpha_var"].item() == pytest.approx(EXPECTED)


@pytest.mark.parametrize("kind", [pl.Float64, pl.UInt8, pl.String, pl.Categorical, pl.Enum(["1", "2"])])
def test_parquet_columns_of_different_types_name_the_same_nodes(tmp_path, kind):
    pl.DataFrame({"source": [1, 2, 1], "target": pl.Series(["2", "1", "2"]).cast(kind)}).write_parquet(
        tmp_path / "a.parquet"
    )
    assert node_count(tmp_path / "a.parquet") == 2


def test_each_group_has_its_own_nodes_and_says_why_it_has_no_estimate(write):
    path = write("source,target,team\na,b,lone\n" + lines("{},{},full\n") + "a,b,stuck\n" * 3)
    found = fit(path, group="team")
    assert found.select("group", "node_count").rows() == [("lone", 2), ("full", 3), ("stuck", 2)]
    assert found["alpha_mle"].to_list() == [
        None,
        pytest.approx(pypolar.alpha_mle(pypolar.multiplicities(LABELS), 6)),
        None,
    ]
    assert found["note"].to_list() == ["fewer than 2 passes", None, "every pass on one edge, so α is infinite"]
    assert fit(write("source,target\na,b\na,b\n"))["alpha_var"].item() is None


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("source,target\na,b\n\nc,c\n", {}, "row 4: 'source' value 'c' is also its 'target'"),
        ("source,target\na,b\nb, \n", {}, "row 3: 'target' is empty"),
        ("source,target,t\na,b,1\n,,2\n", {}, "row 3: 'source' is empty"),
        ("source,target\na,b\nb,c\n", {"nodes": 2}, "has 3 nodes, but --nodes is 2"),
        ("source,target,g\na,b,x\nb,c,x\n", {"nodes": 2, "group": "g"}, "group 'x' has 3 nodes"),
        ("from,to\na,b\n", {}, "no column named 'source', 'target'. Its header reads: from, to"),
        ("source,Source,target\na,b,c\n", {}, "more than one column"),
        ("source,target\na,b\nb,c,d\n", {}, "more cells"),
        ("source,target\na,b\nb,NA\n", {}, "row 3: 'target' value 'NA' stands for an empty cell"),
        ("source,target\n1,2.0\n2,1.0\n", {}, "'2.0' may be '2'"),
        ("\ufeffSource,target\na,b\n" * 2, {}, "row 3.*repeats the header"),
        ('source,target\na,"b\nb,a\n', {}, "paired quotes"),
        ("source,target\na,b\n", {}, "this file has 1"),
        ("", {}, "empty"),
        ("source,target,t\na,b,1\nb,a,soon\n", {"order": "t"}, "row 3: 't' value 'soon' is not a number"),
        ("source;target;t\na;b;999\nb;a;1,000\n", {"order": "t"}, "'1,000' is ambiguous"),
        ("source,target,t\na,b,01/02/2024\nb,a,02/01/2024\n", {"order": "t"}, "row 2.*cannot be put in order"),
        ("source,target,t\na,b,\u0663:10\nb,a,4:10\n", {"order": "t"}, "row 2.*cannot be put in order"),
        ("source,target\na,b\n\x1b[2Jc,\x1b[2Jc\n", {}, r"value '\\x1b\[2Jc' is also"),
        ("source,target,t\na,b,2024-13-45\nb,a,2024-13-46\n", {"order": "t"}, "row 2.*cannot be put in order"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(write, text, options, message):
    with pytest.raises(ToolkitError, match=rf"passes\.csv.*{message}"):
        fit(write(text), **options)


def test_unreadable_files(write, tmp_path):
    with pytest.raises(ToolkitError, match="UTF-8"):
        fit(write("source,target\n" + lines(), "utf-16"))
    with pytest.raises(ToolkitError, match="Check the path"):
        fit(tmp_path / "absent.parquet")
    with pytest.raises(ToolkitError, match="Check the path"):
        fit("~passes.csv")
    with pytest.raises(ToolkitError, match="Rename the file"):
        fit(tmp_path / "caf\udce9.csv")
    with pytest.raises(ToolkitError, match="folder or a pipe"):
        fit(tmp_path)


@pytest.mark.parametrize("cells", [[[1], [2]], [b"a", b"b"], [timedelta(1), timedelta(2)]])
def test_parquet_types_that_name_no_node(tmp_path, cells):
    pl.DataFrame({"source": cells, "target": cells[::-1]}).write_parquet(tmp_path / "a.parquet")
    with pytest.raises(ToolkitError, match="Store it as text or numbers"):
        fit(tmp_path / "a.parquet")


@pytest.mark.parametrize(
    "cells",
    [pa.array([1, 2**31 - 1], pa.date32()), pa.array([1, 2], pa.timestamp("ms", "Mars/X")), pa.array("12", pa.json_())],
)
def test_parquet_values_that_polars_cannot_use(tmp_path, cells):
    pq.write_table(pa.table({"source": cells, "target": ["a", "b"]}), tmp_path / "a.parquet")
    with pytest.raises(ToolkitError, match=r"a\.parquet.*plain text and number columns"):
        fit(tmp_path / "a.parquet")


def test_a_file_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr("loaders.edge_lists.MAX_ROWS", 13)
    with pytest.raises(ToolkitError, match="has 14 rows, and the limit is 13"):
        fit(write("source,target\n" + lines()))


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_a_damaged_file_gives_a_result_or_a_message(tmp_path, suffix):
    path, rng = tmp_path / f"damaged{suffix}", np.random.default_rng(0)
    rows = pl.DataFrame(PAIRS, ["source", "target"], orient="row").with_row_index("step")
    rows.write_csv(path) if suffix == ".csv" else rows.write_parquet(path)
    whole, refused = path.read_bytes(), 0
    for start in rng.integers(len(whole), size=20):
        path.write_bytes(whole[:start] + rng.choice([b'"', b",", b"\n", b"\xff"]) + whole[start + rng.integers(9) :])
        try:
            assert 12 <= fit(path, order="step")["pass_count"].item() <= 14
        except ToolkitError as error:
            refused += str(path) in str(error)
    assert refused > 10


@pytest.mark.parametrize("options", [{"nodes": 1}, {"target": "Source"}, {"names": "some"}])
def test_impossible_options(write, options):
    with pytest.raises(UsageError):
        fit(write("source,target\n" + lines()), **options)
