"""A simulated full-length match at 25 Hz, from its tables to scored passes and options: time and memory.

Usage: python benchmarks/tracking_speed.py [COUNT]...
Each COUNT also times that many copies of the match, all in one set of Parquet files.
"""

import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import polars as pl
from measure import TOOLKIT, measure

from loaders.tracking.arrays import period_tracks, player_numbers
from loaders.tracking.simulated import simulate_match
from loaders.tracking.tables import REQUIRED, write_match
from pypolar.tracking.synchronise import synchronise

RUNS = 3


def prepare(scratch: Path, counts: list[int]) -> None:
    """Write the match and its copies, and time its synchronisation alone."""
    match, truth = simulate_match()
    write_match(match, scratch / "match")
    for count, name in product(counts, REQUIRED):
        table = getattr(match, name).lazy()
        copies = pl.concat(table.with_columns(match_id=pl.lit(f"copy-{number:04}")) for number in range(count))
        copies.sink_parquet(scratch / str(count) / f"{name}.parquet", mkdir=True)
    found, seconds = [], 0.0
    for period, numbers, track in period_tracks(match.frames, match.players):
        passes = match.passes.filter(pl.col("period") == period)
        passer, recipient = (player_numbers(passes[name], match.players) for name in ("player_id", "recipient_id"))
        started = time.perf_counter()
        kicks = synchronise(track, passes["seconds"].to_numpy(), passer, recipient, passes["x", "y"].to_numpy())
        seconds += time.perf_counter() - started
        found.extend(numbers[kicks.frame])
    is_right = (pl.Series(found) - truth["kick_frame"]).abs() <= 1
    print(f"Simulated: {match.frames['frame'].n_unique():,} frames, {len(found):,} passes")
    print(f"Synchronisation: {len(found) / seconds:,.0f} passes a second, {is_right.mean():.1%} within one frame")


def timed(folder: Path, db: Path, cache: Path) -> str:
    """The whole command in a new process, with imports, checks and publishing."""
    measured = measure(TOOLKIT, "tracking", folder, "--db", db, NUMBA_CACHE_DIR=str(cache))
    return f"{measured}, file {db.stat().st_size / 1e6:.0f} MB"


def main(scratch: Path, counts: list[int]) -> None:
    prepare(scratch, counts)
    for run in range(RUNS):
        label = "Again" if run else "First ever run, which compiles the race"
        print(f"{label}: {timed(scratch / 'match', scratch / f'run-{run}.duckdb', scratch / 'cache')}")
    for count in counts:
        print(f"{count} matches: {timed(scratch / str(count), scratch / f'{count}.duckdb', scratch / 'cache')}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(Path(directory), list(map(int, sys.argv[1:])))
