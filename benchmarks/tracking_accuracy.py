"""Kick frames, receivers and xPass on the open DFL, SkillCorner and Metrica data, with 95% intervals.

Usage: python benchmarks/tracking_accuracy.py DIR, where DIR holds the folders and files that docs/tracking.md lists.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection
from scipy import stats

from loaders.tracking.sources import find_matches
from loaders.tracking.tables import Match
from warehouse import connect
from warehouse.output import Format, print_rows
from warehouse.tracking import add_tracking
from warehouse.tracking.analysis import analyse

RESAMPLES = 5_000


def share(hits: pl.Series) -> str:
    low, high = stats.binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
    return f"{hits.sum()} of {len(hits)}, {hits.sum() / len(hits):.1%} ({low:.1%} to {high:.1%})"


def auc(is_complete: np.ndarray, score: np.ndarray) -> np.ndarray:
    """Along the last axis."""
    hits, misses = is_complete.sum(axis=-1), (~is_complete).sum(axis=-1)
    return ((stats.rankdata(score, axis=-1) * is_complete).sum(axis=-1) / hits - (hits + 1) / 2) / misses


def auc_lead(rows: pl.DataFrame, other: str) -> str:
    """xpass against another column, on the same resampled passes."""
    is_complete, ours, theirs = (rows[name].to_numpy() for name in ("is_complete", "xpass", other))
    draws = np.random.default_rng(0).integers(rows.height, size=(RESAMPLES, rows.height))
    leads = auc(is_complete[draws], ours[draws]) - auc(is_complete[draws], theirs[draws])
    low, high = np.quantile(leads, [0.025, 0.975])
    lead = auc(is_complete, ours) - auc(is_complete, theirs)
    return f"{other}: AUC {auc(is_complete, theirs):.3f}; xpass leads by {lead:+.3f} ({low:+.3f} to {high:+.3f})"


def kick_frames(name: str, match: Match, truth: pl.DataFrame) -> None:
    found = truth.join(analyse(match)["kicks"].select("pass_id", found="kick_frame"), on="pass_id", how="left")
    error = (found["found"] - found["kick_frame"]).abs()
    print(f"{name}: kick within one frame {share(error <= 1)}; exact {share(error == 0)}")


def models(con: DuckDBPyConnection) -> pl.DataFrame:
    print_rows(con.sql("from tracked_model_scores order by model = 'blocking', mse"), Format.TABLE)
    rows = con.sql("""
        select pass_id, is_complete, xpass, receiver_agnostic, event_only
        from tracked_passes inner join _tracking.scorings using (match_id, pass_id)
        order by match_id, pass_index
    """).pl()
    for other in "receiver_agnostic", "event_only":
        print(auc_lead(rows, other))
    return rows


def main(folder: Path, scratch: Path) -> None:
    def scored(name: str) -> DuckDBPyConnection:
        print(f"\n{name}")
        con = connect(add_tracking(folder / name, scratch / f"{name}.duckdb").db)
        print_rows(con.sql("select match_id, pass_count, scored_count from tracked_matches order by 1"), Format.TABLE)
        print_rows(con.sql("from tracked_receiver_scores order by accuracy desc, rule"), Format.TABLE)
        return con

    dfl, metrica = (find_matches([folder / name])[0].read() for name in ("dfl-4min", "metrica-84s"))
    kick_frames(
        "dfl-4min", dfl, pl.read_csv(folder / "dfl-4min-kick-frames.csv", schema_overrides={"pass_id": pl.String})
    )
    # Metrica gives the frame: hide it, and blur the event times as much as DFL's are.
    blur = np.random.default_rng(0).normal(0, 1, metrica.passes.height)
    hidden = metrica.passes.with_columns(seconds=metrica.passes["seconds"] + blur, frame=pl.lit(None, pl.Int64))
    hidden = hidden.with_columns(pl.col("seconds").sort().over("period"))
    kick_frames("metrica-84s", replace(metrica, passes=hidden), metrica.passes.select("pass_id", kick_frame="frame"))

    with scored("dfl-13min") as con:
        models(con)
        print_rows(con.sql("from tracked_importance order by mean_abs_shap desc limit 6"), Format.TABLE)
    with scored("aleague-snapshots") as con:
        rows = models(con).join(pl.read_csv(folder / "aleague-vendor-xpass.csv"), on="pass_id", maintain_order="left")
        print(auc_lead(rows, "vendor_xpass"))
    for name in "metrica-84s", "sportec-30s":
        scored(name).close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(Path(sys.argv[1]), Path(directory))
