"""Scores passes with the models of their fold, and stores what is worked out from the scores."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from pypolar import xpass
from warehouse.schema import statement
from warehouse.steps.seasons import store
from warehouse.xpass.passes import Passes
from warehouse.xpass.training import Boosters

# Each table holds the rows of a view.
SUMMARIES = {
    "_xpass.network_difficulty": "_xpass.averaging order by match_id, team_id",
    "_xpass.passers": "_xpass.totalling order by all",
    "_xpass.deciles": "_xpass.grading order by all",
}


def score(con: DuckDBPyConnection, chunks: Iterable[Passes], boosters: Boosters, scored: dict[int, list[int]]) -> None:
    """`scored` holds the matches of each fold."""
    for booster in boosters.values():
        booster.set_param("nthread", 0)
    for chunk in chunks:
        for fold, match_ids in scored.items():
            rows, features = chunk.of_matches(match_ids)
            if not len(rows):
                continue
            chances = {
                (name, seed): xpass.predict(booster, features[:, : booster.num_features()])
                for (name, of_fold, seed), booster in boosters.items()
                if of_fold == fold
            }
            kept = {name: chance for (name, seed), chance in chances.items() if seed == 0}
            store(con, "_xpass.passes", **rows.to_dict(), **kept)
            if len(chances) > len(kept):
                _store_refits(con, rows, {seed: chance for (name, seed), chance in chances.items() if name == "xpass"})


def summarise(con: DuckDBPyConnection) -> None:
    for table, view in SUMMARIES.items():
        con.execute(f"delete from {table}; insert into {table} by name from {view}")


def _store_refits(con: DuckDBPyConnection, rows: pl.DataFrame, chances: dict[int, np.ndarray]) -> None:
    con.register("refitted", pl.concat(rows.with_columns(seed=seed, xpass=each) for seed, each in chances.items()))
    con.execute(statement("xpass/queries/store_refits"))
    con.unregister("refitted")
