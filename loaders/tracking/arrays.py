"""A match's frames as the arrays that pypolar.tracking takes."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from pypolar.tracking.track import Ints, Track


def player_numbers(ids: pl.Series, players: pl.DataFrame) -> Ints:
    """Each id's row in `players`, or -1 for a null."""
    return ids.cast(pl.Enum(players["player_id"])).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()


def period_tracks(frames: pl.DataFrame, players: pl.DataFrame) -> Iterator[tuple[int, Ints, Track]]:
    """Each period, with the provider's number of each of its frames, and its track. Players are in the order given."""
    for period in frames["period"].unique().sort():
        rows = frames.filter(pl.col("period") == period)
        clock = rows.select("frame", "seconds").unique().sort("frame")
        numbers = clock["frame"].to_numpy()
        # The ball's number, -1, puts it in the last place.
        cells = np.searchsorted(numbers, rows["frame"].to_numpy()), player_numbers(rows["player_id"], players)
        columns = ["x", "y", "z", "vx", "vy"] if rows["vx"].count() else ["x", "y", "z"]
        values = np.full((len(numbers), players.height + 1, len(columns)), np.nan, np.float32)
        values[cells] = rows.select(columns).cast(pl.Float32).to_numpy()
        velocities = values[:, :-1, 3:] if "vx" in columns else None
        yield (
            period,
            numbers,
            Track(clock["seconds"].to_numpy(), values[:, -1, :3].astype(float), values[:, :-1, :2], velocities),
        )
