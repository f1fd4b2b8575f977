"""Fits the defaults of `Movement` and `Rolling` on the open DFL and SkillCorner files.

Usage: python benchmarks/tracking_physics.py DIR, where DIR holds dfl-13min/ and skillcorner-2417/.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from kloppy import skillcorner

from loaders.tracking.arrays import period_tracks
from loaders.tracking.providers import frames_table, players_table
from loaders.tracking.sources import find_matches
from loaders.tracking.tables import Match
from pypolar.tracking.flight import GROUND_HEIGHT, ROLLING, fit_rolling
from pypolar.tracking.movement import MOVEMENT, fit_movement, observed_circles
from pypolar.tracking.track import Floats, Track
from warehouse.tracking.analysis import analyse


def tracks(frames: pl.DataFrame, players: pl.DataFrame) -> list[Track]:
    return [track for _, _, track in period_tracks(frames, players)]


def rolling_distances(match: Match) -> tuple[Floats, Floats]:
    """The metres that each ground pass has gone at each time, leaving out the frames of its kick and its reception."""
    x, y, seconds = pl.col("x"), pl.col("y"), pl.col("seconds")
    is_rolling = (pl.col("z").max() < GROUND_HEIGHT) & (seconds > 0) & (seconds < seconds.max() - 0.15)
    rolls = analyse(match)["flights"].filter(is_rolling.over("pass_id"))
    distance = ((x - x.first()) ** 2 + (y - y.first()) ** 2).sqrt().over("pass_id")
    table = rolls.with_columns(distance=distance).sort("seconds").pivot("seconds", index="pass_id", values="distance")
    return np.array(table.columns[1:], float), table.drop("pass_id").to_numpy()


def main(folder: Path) -> None:
    dfl = find_matches([folder / "dfl-13min"])[0].read()
    files = folder / "skillcorner-2417"
    broadcast = skillcorner.load(files / "match_data.json", files / "structured_data.json", coordinates="skillcorner")
    frames = frames_table(broadcast).with_columns(pl.col("period", "frame").cast(pl.Int64), vx=None)
    samples = {"DFL": tracks(dfl.frames, dfl.players), "SkillCorner": tracks(frames, players_table(broadcast))}
    for name, sample in samples.items():
        circles = observed_circles(sample)
        print(f"{name}: {fit_movement(sample)} from {circles[:, 4].sum():,.0f} runs")
    seconds, distances = rolling_distances(dfl)
    print(
        f"DFL: {fit_rolling(seconds, distances)} from {(np.isfinite(distances).sum(axis=1) >= 4).sum()} ground passes"
    )
    print(f"In use: {MOVEMENT}, {ROLLING}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
