"""`toolkit fit` on 10 million simulated e-mails among 100,000 addresses: time, memory and digits.

Usage: python benchmarks/fit.py
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import polars as pl

import pypolar

ROWS, NODES, ALPHA = 10_000_000, 100_000, 500
EDGES = NODES * (NODES - 1)


def draw_edges() -> np.ndarray:
    """The urn with no array of size M: each row is a uniform edge, or follows its chain of copies back to one."""
    row = np.arange(ROWS)
    point = np.random.default_rng(0).random(ROWS) * (EDGES + ALPHA * row)
    origin = np.where(point < EDGES, row, ((point - EDGES) / ALPHA).astype(np.int64))
    while (origin != origin[origin]).any():
        origin = origin[origin]
    return point[origin].astype(np.int64)


def exact_alpha_var(edges: np.ndarray) -> Fraction:
    """Eqs. (4) and (5) as the paper writes them, in exact arithmetic."""
    squares = np.cumsum(2 * pypolar.multiplicities(edges).astype(np.int64) - 1).tolist()
    total = sum(tau * (tau - 1) * (EDGES * square - tau * tau) for tau, square in enumerate(squares, 1))
    scaled_v = Fraction(60 * total, (ROWS + 1) * ROWS * (ROWS - 1))
    return (
        -EDGES
        * (scaled_v - 5 * (EDGES - 1) * (3 * ROWS + 2))
        / (scaled_v - (EDGES - 1) * (12 * ROWS**2 + 15 * ROWS + 2))
    )


def write_files(folder: Path) -> Fraction:
    edges = draw_edges()
    source = edges // (NODES - 1)
    rows = pl.DataFrame({"source": source, "target": (source + 1 + edges % (NODES - 1)) % NODES})
    rows.write_csv(folder / "numbers.csv")
    rows.write_parquet(folder / "numbers.parquet")
    rows.select(**{end: pl.format("user{}@example.org", end) for end in rows.columns}).write_csv(
        folder / "addresses.csv"
    )
    return exact_alpha_var(edges)


def measure(path: Path, exact: Fraction, note: str = "") -> None:
    command = [sys.executable, "-c", "import cli; cli.main()", "fit", path, "--format", "json"]
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(path.parent / "compiled")}
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        (row,) = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    gigabytes = usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    print(f"{path.name}{note}: {time.perf_counter() - started:.1f} s and {gigabytes:.2f} GB (targets 10 s and 2 GB)")
    print(f"  processor time: {usage.ru_utime + usage.ru_stime:.1f} s")
    print(f"  alpha_var's relative error: {float(abs(Fraction(row['alpha_var']) / exact - 1)):.0e}")
    print(f"  alpha_mle: {row['alpha_mle']:.1f} ({row['alpha_low']:.1f} to {row['alpha_high']:.1f}), truly {ALPHA}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as writer:
        # Made elsewhere, since a child's peak memory starts from its parent's.
        exact = writer.submit(write_files, Path(name)).result()
        writer.shutdown()
        paths = sorted(Path(name).iterdir())
        measure(paths[0], exact, ", first run, compiling")
        for path in paths:
            measure(path, exact)
