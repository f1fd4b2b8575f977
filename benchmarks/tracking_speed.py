"""A simulated full-length match at 25 Hz, from its tables to scored passes and options: time and memory.

Usage: python benchmarks/tracking_speed.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 3


def prepare(folder: Path) -> None:
    """Write the match, and time its synchronisation alone."""
    import polars as pl

    from loaders.tracking.arrays import period_tracks, player_numbers
    from loaders.tracking.simulated import simulate_match
    from loaders.tracking.tables import write_match
    from pypolar.tracking.synchronise import synchronise

    match, truth = simulate_match()
    write_match(match, folder)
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
    command = [sys.executable, "-c", "import cli; cli.main()", "tracking", folder, "--db", db]
    quiet = subprocess.DEVNULL
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, env=os.environ | {"NUMBA_CACHE_DIR": str(cache)})
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("toolkit tracking failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{time.perf_counter() - started:.1f} s, {megabytes:,.0f} MB, file {db.stat().st_size / 2**20:.0f} MB"


def main(scratch: Path) -> None:
    # In a process of its own, since a child starts with its parent's peak memory.
    subprocess.run([sys.executable, __file__, scratch / "match"], check=True)
    for run in range(RUNS):
        label = "Again" if run else "First ever run, which compiles the race"
        print(f"{label}: {timed(scratch / 'match', scratch / f'{run}.duckdb', scratch / 'cache')}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        prepare(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as directory:
            main(Path(directory))
