"""Reads the judged passes and their features from the views, as arrays."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from duckdb import DuckDBPyConnection

from warehouse.scope import match_filters

CHUNK_MATCHES = 50
AFTER_RELEASE = ("end_", "flight_")


class Passes(NamedTuple):
    """Rows of `_xpass.judged_passes`, and the row of features for each."""

    rows: pl.DataFrame
    features: np.ndarray

    def of_matches(self, match_ids: Collection[int]) -> "Passes":
        is_wanted = self.rows["match_id"].is_in(list(match_ids))
        return Passes(self.rows.filter(is_wanted), self.features[is_wanted.to_numpy()])


def feature_names(con: DuckDBPyConnection) -> dict[str, list[str]]:
    """What each model knows. Those of xpass_release come first, so that they are a slice of the same array."""
    columns = con.table("_xpass.features").columns[2:]
    at_release = [name for name in columns if not name.startswith(AFTER_RELEASE)]
    return {"xpass": at_release + [name for name in columns if name not in at_release], "xpass_release": at_release}


def read_passes(con: DuckDBPyConnection, match_ids: Collection[int]) -> Iterator[Passes]:
    """A few matches at a time, in an order that does not depend on how they were loaded."""
    names = feature_names(con)["xpass"]
    for condition in match_filters(match_ids, CHUNK_MATCHES):
        joined = con.sql(f"""
            from (from _xpass.judged_passes where {condition})
            inner join (from _xpass.features where {condition}) using (match_id, event_number)
        """)
        passes = joined.pl().sort("match_id", "event_number")
        features = passes.select(pl.col(names).cast(pl.Float32)).to_numpy(order="c")
        yield Passes(passes.drop("event_number", *names), features)
