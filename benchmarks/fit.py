"""`toolkit fit` on 10 million simulated e-mails among 100,000 addresses: time, memory and digits.

Usage: python benchmarks/fit.py
"""

import json
import tempfile
from fractions import Fraction
from pathlib import Path

import numpy as np
import polars as pl
from measure import TOOLKIT, measure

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


def time_fit(path: Path, exact: Fraction, note: str = "") -> None:
    measured = measure(TOOLKIT, "fit", path, "--format", "json", NUMBA_CACHE_DIR=str(path.parent / "compiled"))
    (row,) = json.loads(measured.output)
    print(f"{path.name + note:40} {measured}")
    print(f"  alpha_var's relative error: {float(abs(Fraction(row['alpha_var']) / exact - 1)):.0e}")
    print(f"  alpha_mle: {row['alpha_mle']:.1f} ({row['alpha_low']:.1f} to {row['alpha_high']:.1f}), truly {ALPHA}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        exact = write_files(Path(name))
        paths = sorted(Path(name).iterdir())
        time_fit(paths[0], exact, ", first run, compiling")
        for path in paths:
            time_fit(path, exact)
