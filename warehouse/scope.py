"""Limits a query to some matches, so that the work follows the size of a change and not of the warehouse."""

from collections.abc import Collection, Iterator

from duckdb import DuckDBPyConnection

CHUNK_MATCHES = 800


def match_filter(match_ids: Collection[int]) -> str:
    """A SQL condition that holds for these matches."""
    ids = sorted(map(int, match_ids))
    # The planner carries a list down through windows, but only a range through joins.
    return f"match_id between {ids[0]} and {ids[-1]} and match_id in ({', '.join(map(str, ids))})" if ids else "false"


def match_filters(match_ids: Collection[int], size: int = CHUNK_MATCHES) -> Iterator[str]:
    """Conditions that together cover the matches, each few enough to work on in memory."""
    ordered = sorted(match_ids)
    return (match_filter(ordered[start : start + size]) for start in range(0, len(ordered), size))


def delete_matches(con: DuckDBPyConnection, tables: Collection[str], match_ids: Collection[int]) -> None:
    for table in tables if match_ids else ():
        con.execute(f"delete from {table} where {match_filter(match_ids)}")


def loaded_matches(con: DuckDBPyConnection) -> list[int]:
    return [row[0] for row in con.sql("select match_id from _data.files where part = 'events' order by 1").fetchall()]
