"""Puts what `toolkit tracking` did into words and rows."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from warehouse.connection import scalar
from warehouse.output import printable, shell_word
from warehouse.tracking.build import TrackingSummary


def model_scores(con: DuckDBPyConnection) -> DuckDBPyRelation:
    """The paper's Table 3, best model first."""
    return con.sql("from tracked_model_scores where model != 'blocking' order by mse")


def describe_tracking(con: DuckDBPyConnection, summary: TrackingSummary) -> str:
    return "\n".join(map(printable, _lines(con, summary)))


def _lines(con: DuckDBPyConnection, summary: TrackingSummary) -> Iterator[str]:
    kind = "simulated tracked" if scalar(con, "select is_simulated from warehouse_info") else "tracked"
    totals = "select count(*), coalesce(sum(scored_count), 0), coalesce(sum(pass_count), 0) from tracked_matches"
    ((matches, scored, passes),) = con.sql(totals).fetchall()
    yield (
        f"Wrote {summary.db}: {matches:,} {kind} matches ({summary.changed_count:,} new or changed), "
        f"{scored:,} of {passes:,} passes scored."
    )
    reasons = "select reason, count(*) from tracked_passes where reason is not null group by 1 order by 2 desc, 1"
    yield from (f"  {count:,} not scored: {reason}" for reason, count in con.sql(reasons).fetchall())
    if summary.problems:
        yield f"Skipped: {len(summary.problems):,} (all are in load_problems)"
        yield from (f"  {problem}" for problem in dict.fromkeys(summary.problems))
    receivers = "select correct_count, pass_count from tracked_receiver_scores where rule = 'most_likely'"
    for correct, count in con.sql(receivers).fetchall():
        yield f"The estimated target is the recipient of {correct:,} of {count:,} completed passes."
    if scalar(con, "select bool_or(not is_blocking_learned) from _tracking.scorings"):
        yield "There are too few blocks to learn from, so block_probability is the physical estimate."
    warnings = [result for result in summary.checks if not result.success]
    yield f"Quality: {len(summary.checks) - len(warnings)} checks passed, {len(warnings)} gave a warning."
    yield from (f"  {result.summary}" for result in warnings)
    stages = ", ".join(f"{name} {seconds:.1f}" for name, seconds in summary.seconds.items())
    yield f"Took {sum(summary.seconds.values()):.1f} s: {stages}."
    query = "from tracked_player_passing order by over_performance desc"
    yield f'Try next: toolkit sql --db {shell_word(summary.db)} "{query}"'
