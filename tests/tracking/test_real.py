"""The figures of docs/tracking.md, on the open DFL, SkillCorner and Metrica data."""

import polars as pl
import pytest
from scipy import stats

import warehouse
from loaders.tracking.sources import find_matches
from warehouse.tracking import add_tracking
from warehouse.tracking.analysis import analyse

pytestmark = pytest.mark.real_data


@pytest.fixture
def load(real_data, tmp_path):
    def run(*names):
        summary = add_tracking([real_data / "tracking" / name for name in names], tmp_path / "real.duckdb")
        assert not summary.problems
        assert all(check.success for check in summary.checks)
        return warehouse.connect(summary.db)

    return run


def full_auc(con):
    """The full model's AUC, which must beat every ablation's, as must its MSE."""
    rows = con.sql("from tracked_model_scores where model != 'blocking' order by auc desc").pl()
    assert (rows["model"][0], rows["mse"].arg_min(), rows.height) == ("full", 0, 4)
    return rows["auc"][0]


def test_annotated_kick_frames(real_data):
    (source,) = find_matches([real_data / "tracking/dfl-4min"])
    truth = pl.read_csv(real_data / "tracking/dfl-4min-kick-frames.csv", schema_overrides={"pass_id": pl.String})
    found = truth.join(analyse(source.read())["kicks"], on="pass_id")
    assert ((found["kick_frame"] - found["kick_frame_right"]).abs() <= 1).sum() >= 21


def test_receivers_and_xpass_in_the_bundesliga(load):
    with load("dfl-13min") as con:
        rules = con.sql("from tracked_receiver_scores order by accuracy desc, rule desc").pl()
        assert rules["rule"].to_list() == ["most_likely", "first_to_reach", "nearest_to_line"]
        assert rules["accuracy"][0] >= 0.93
        assert rules["pass_count"][0] >= 155
        assert full_auc(con) >= 0.90


def test_snapshots_come_near_the_vendors_model(load, real_data):
    with load("aleague-snapshots") as con:
        auc = full_auc(con)
        rows = con.table("tracked_passes").pl()
    assert rows["scored_by"].to_list() == ["other matches"] * 629
    rows = rows.join(pl.read_csv(real_data / "tracking/aleague-vendor-xpass.csv"), on="pass_id")
    hits, misses = (rows.filter(is_complete=outcome)["vendor_xpass"] for outcome in (True, False))
    assert auc > stats.mannwhitneyu(hits, misses).statistic / len(hits) / len(misses) - 0.03


def test_native_files_run_through_and_agree_with_the_tables(load, real_data):
    with load("sportec-30s", "metrica-84s") as con:
        counts = con.sql("select source_format, pass_count, scored_count from tracked_matches order by 1").fetchall()
        native = con.table("tracked_passes").pl()
    assert counts == [("metrica", 24, 24), ("sportec", 6, 5)]
    (source,) = find_matches([real_data / "tracking/dfl-13min"])
    both = native.join(analyse(source.read())["kicks"], on="pass_id")
    assert both.height >= 5
    assert both["kick_seconds"].to_list() == pytest.approx(both["kick_seconds_right"].to_list(), abs=0.13)
