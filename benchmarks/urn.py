"""The simulator beside NumPy, the time of the default `toolkit simulate`, and what its rows show. All simulated.

Usage: python benchmarks/urn.py
"""

import io
import os
import subprocess
import sys
import tempfile
import time
import timeit

import numpy as np
import polars as pl

import pypolar

ALPHA, EDGES, TRIALS = 0.7, 90, 10_000
PASS_COUNTS = range(50, 501, 50)


def numpy_alpha_var(pass_count: int) -> np.ndarray:
    """The same O(1) draw, vectorised over trials. Only the step from one pass to the next is a loop."""
    rng = np.random.default_rng(0)
    trial = np.arange(TRIALS)
    # Each row holds one place in the urn for every trial, as an index into `counts`.
    urn = np.empty((EDGES + pass_count, TRIALS), np.int32)
    urn[:EDGES] = np.arange(EDGES * TRIALS).reshape(EDGES, TRIALS)
    counts = np.zeros(EDGES * TRIALS, np.int16)
    pairs, weighted_pairs = np.zeros((2, TRIALS))
    for t in range(pass_count):
        point = rng.random(TRIALS) * (EDGES + ALPHA * t)
        place = point + np.maximum(point - EDGES, 0) * (1 / ALPHA - 1)
        urn[EDGES + t] = edge = urn.take(place.astype(np.intp) * TRIALS + trial)
        earlier = counts.take(edge)
        counts.put(edge, earlier + 1)
        pairs += earlier
        weighted_pairs += t * (t + 1) * pairs
    tau = np.arange(1.0, pass_count + 1)
    same_edge = 2 * weighted_pairs / np.sum((tau * (tau - 1)) ** 2)
    return (EDGES * same_edge - 1) / (1 - same_edge)


def pypolar_alpha_var(pass_count: int) -> np.ndarray:
    return pypolar.simulate_alpha_var(ALPHA, pass_count, TRIALS)


def compare_simulators() -> None:
    nanoseconds = []
    for simulate in (numpy_alpha_var, pypolar_alpha_var):
        estimates = simulate(200)
        # The best run in five seconds each, so that a passing disturbance costs neither side.
        runs: list[float] = []
        while sum(runs) < 5:
            runs.append(timeit.timeit(lambda run=simulate: list(map(run, PASS_COUNTS)), number=1))
        nanoseconds.append(min(runs) / (TRIALS * sum(PASS_COUNTS)) * 1e9)
        print(f"{simulate.__name__}: {nanoseconds[-1]:.2f} ns a draw; {estimates.mean():.3f} ± {estimates.std():.3f}")
    print(f"Speed-up on {os.cpu_count()} cores: {nanoseconds[0] / nanoseconds[1]:.1f}x (target 15x)")


def time_the_command() -> pl.DataFrame:
    with tempfile.TemporaryDirectory() as cache:
        for run in ("first run, compiling", "later run"):
            started = time.perf_counter()
            rows = subprocess.check_output(
                [sys.executable, "-c", "import cli; cli.main()", "simulate", "--format", "csv"],
                env={**os.environ, "NUMBA_CACHE_DIR": cache},
                stderr=subprocess.DEVNULL,
            )
            print(f"toolkit simulate, {run}: {time.perf_counter() - started:.1f} s (target 10 s)")
    return pl.read_csv(io.BytesIO(rows))


def describe(rows: pl.DataFrame) -> None:
    for estimator, alpha, mean in rows.filter(pass_count=50).sort("estimator")["estimator", "alpha", "mean"].rows():
        print(f"Bias of {estimator} at T = 50, α = {alpha}: {mean - alpha:+.3f}")
    longer = rows.filter(pl.col("pass_count") >= 150)
    by_variance, by_likelihood = (longer.filter(estimator=name) for name in ("alpha_var", "alpha_mle"))
    ratio, coverage = (by_variance["rmse"] / by_likelihood["rmse"]) ** 2, by_likelihood["coverage"]
    print(f"T ≥ 150, MSE of alpha_var over alpha_mle's: {ratio.mean():.2f} ({ratio.min():.2f} to {ratio.max():.2f})")
    print(f"T ≥ 150, coverage of the interval: {coverage.min():.1%} to {coverage.max():.1%}")


if __name__ == "__main__":
    compare_simulators()
    describe(time_the_command())
