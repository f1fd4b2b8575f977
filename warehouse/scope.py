"""Limits a query to some matches, so that the work follows the size of a change and not of the warehouse."""

from collections.abc import Collection, Iterator

from duckdb import DuckDBPyConnection

CHUNK_MATCHES = 800


def match_filters(match_ids: Collection[int], size: int = CHUNK_MATCHES) -> Iterator[str]:
    """SQL conditions on `match_id` that together cover the matches, each few enough to work on in memory."""
    ordered = sorted(map(int, match_ids))
    for start in range(0, len(ordered), size):
        chunk = ordered[start : start + size]
        # The planner carries a list down through windows, but only a range through joins.
        yield f"match_id between {chunk[0]} and {chunk[-1]} and match_id in ({', '.join(map(str, chunk))})"


def delete_matches(con: DuckDBPyConnection, tables: Collection[str], match_ids: Collection[int]) -> None:
    for condition in match_filters(match_ids, len(match_ids) or 1):
        for table in tables:
            con.execute(f"delete from {table} where {condition}")


def loaded_matches(con: DuckDBPyConnection) -> list[int]:
    return [row[0] for row in con.sql("select match_id from _data.files where part = 'events' order by 1").fetchall()]
