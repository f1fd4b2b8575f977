"""Scores passes with the models of their fold, and stores what is worked out from the scores."""

import itertools
from collections.abc import Iterable

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from pypolar import xpass
from warehouse.inserts import store
from warehouse.schema import statement
from warehouse.xpass.passes import Passes
from warehouse.xpass.training import Boosters

# Each table holds the rows of a view.
SUMMARIES = {
    "_xpass.network_difficulty": "_xpass.averaging order by match_id, team_id",
    "_xpass.passers": "_xpass.totalling order by all",
    "_xpass.deciles": "_xpass.grading order by all",
}
# The matches of each fold. Under None are those that no model saw, which get the mean of all folds.
Scored = dict[int | None, list[int]]


def score(con: DuckDBPyConnection, chunks: Iterable[Passes], boosters: Boosters, scored: Scored) -> None:
    for booster in itertools.chain(*boosters.values()):
        booster.set_param({"nthread": 0})
    for chunk in chunks:
        for fold, match_ids in scored.items():
            rows, features = chunk.of_matches(match_ids)
            if len(rows):
                chances = _chances(features, boosters, fold)
                store(con, "_xpass.passes", **rows.to_dict(), **{name: each[0] for name, each in chances.items()})
                if len(chances["xpass"]) > 1:
                    _store_refits(con, rows, chances["xpass"])


def _chances(features: np.ndarray, boosters: Boosters, fold: int | None) -> dict[str, np.ndarray]:
    """For each model, a row of probabilities for each seed."""
    by_fold: dict[str, list[list[np.ndarray]]] = {}
    for (name, of_fold), seeded in boosters.items():
        if fold in (of_fold, None):
            known = np.ascontiguousarray(features[:, : seeded[0].num_features()])
            by_fold.setdefault(name, []).append([xpass.predict(booster, known) for booster in seeded])
    return {name: np.mean(each, axis=0) for name, each in by_fold.items()}


def summarise(con: DuckDBPyConnection) -> None:
    for table, view in SUMMARIES.items():
        con.execute(f"delete from {table}; insert into {table} by name from {view}")


def _store_refits(con: DuckDBPyConnection, rows: pl.DataFrame, chances: np.ndarray) -> None:
    con.register("refitted", pl.concat(rows.with_columns(seed=seed, xpass=each) for seed, each in enumerate(chances)))
    con.execute(statement("xpass/queries/store_refits"))
    con.unregister("refitted")
