"""The paper's experiments on simulated sequences, over a grid of α and T."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import polars as pl

from loaders.errors import UsageError
from loaders.progress import track
from pypolar.arguments import check_alpha, check_whole
from pypolar.experiments import compare_errors, compare_estimators
from pypolar.simulation import MAX_PASSES
from warehouse.connection import connect
from warehouse.inserts import store
from warehouse.steps.seasons import MAX_SEED

Result = TypeVar("Result")

# Yamamoto, Fig. 2.
ALPHAS = (0.25, 0.5, 0.75, 1.0)
PASS_COUNTS = tuple(range(50, 501, 50))
MAX_NODES = 3000
MAX_TRIALS = 10_000_000


def simulate(
    alphas: Sequence[float] = ALPHAS,
    pass_counts: Sequence[int] = PASS_COUNTS,
    trials: int = 10_000,
    nodes: int = 10,
    seed: int = 0,
    db: str | Path | None = None,
) -> pl.DataFrame:
    """How each estimator does at each α and T (Fig. 2). Given `db`, the rows replace `estimator_experiment`."""
    cells = _run(compare_estimators, alphas, pass_counts, trials, nodes, seed, db)
    rows = [{**cell, **performance._asdict()} for cell, performances in cells for performance in performances]
    result = pl.DataFrame(rows, schema_overrides=dict.fromkeys(["mean", "sd", "rmse", "coverage"], pl.Float64))
    _store(db, estimator_experiment=result.with_columns(trials=trials, node_count=nodes, seed=seed))
    return result


def simulate_errors(
    alphas: Sequence[float] = ALPHAS,
    pass_counts: Sequence[int] = PASS_COUNTS,
    trials: int = 100_000,
    nodes: int = 10,
    seed: int = 0,
    db: str | Path | None = None,
) -> pl.DataFrame:
    """ε against ε′ at each α and T (Fig. S-4). Given `db`, replaces `error_experiment` and `error_densities`."""
    cells = list(_run(compare_errors, alphas, pass_counts, trials, nodes, seed, db))
    result = pl.DataFrame(
        {**cell, "kl_divergence": found.kl_divergence, "true_sd": found.true_sd, "simulated_sd": found.simulated_sd}
        for cell, found in cells
    )
    densities = pl.concat(
        pl.DataFrame(
            {
                **cell,
                "error": found.errors,
                "true_density": found.true_density,
                "simulated_density": found.simulated_density,
            }
        )
        for cell, found in cells
    )
    _store(
        db, error_experiment=result.with_columns(trials=trials, node_count=nodes, seed=seed), error_densities=densities
    )
    return result


def _run(
    experiment: Callable[..., Result],
    alphas: Sequence[float],
    pass_counts: Sequence[int],
    trials: int,
    nodes: int,
    seed: int,
    db: str | Path | None,
) -> Iterator[tuple[dict[str, float], Result]]:
    if db is not None:
        connect(db).close()  # Refuse a wrong file before the work, not after it.
    try:
        check_alpha(alphas)
        check_whole("--passes", pass_counts, 2, MAX_PASSES)
        check_whole("--trials", trials, 2, MAX_TRIALS)
        check_whole("--nodes", nodes, 2, MAX_NODES)
        check_whole("--seed", seed, 0, MAX_SEED)
        grid = list(dict.fromkeys(itertools.product(map(float, alphas), map(int, pass_counts))))
        if not grid:
            raise ValueError("give at least one alpha and one number of passes")
        for alpha, pass_count in track(grid, "Simulating"):
            # Named by its own α and T, a cell is independent of the others and the same in any grid.
            stream = (seed, pass_count, int(np.float64(alpha).view(np.int64)))
            result = experiment(alpha, pass_count, trials, nodes * (nodes - 1), stream)
            yield {"alpha": alpha, "pass_count": pass_count}, result
    except ValueError as error:
        raise UsageError(f"Cannot simulate: {error}.") from error


def _store(db: str | Path | None, **tables: pl.DataFrame) -> None:
    if db is None:
        return
    from warehouse.edit import editing

    with editing(db) as con:
        for table, rows in tables.items():
            con.execute(f"delete from {table}")
            store(con, table, **rows.to_dict())
