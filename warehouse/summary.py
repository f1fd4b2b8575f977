"""Puts what a build did into words."""

from collections.abc import Iterator

from warehouse.build import BuildSummary
from warehouse.output import printable, shell_word

SHOWN_ERRORS = 50
SHOWN_OTHERS = 10


def describe_build(summary: BuildSummary) -> str:
    return "\n".join(map(printable, _lines(summary)))


def next_steps(summary: BuildSummary) -> str:
    db = shell_word(summary.db)
    return f"""Try next:
  toolkit sql --db {db} "select team_name, opponent_name, pass_count, alpha_var from match_alpha limit 5"
  toolkit passers --db {db}
  toolkit report --db {db} --out report.html
  toolkit build-warehouse --season 37/90    (real matches, downloaded into football.duckdb)"""


def _lines(summary: BuildSummary) -> Iterator[str]:
    did = f"Wrote {summary.db}" if summary.is_written else f"{summary.db} is up to date"
    kind = "simulated matches" if summary.is_simulated else "matches"
    yield (
        f"{did}: {summary.match_count:,} {kind} ({summary.changed_count:,} new or changed), "
        f"{summary.network_count:,} networks (a team's first half), "
        f"{summary.excluded_count:,} more in excluded_networks."
    )
    # Absent seasons come last: a partial copy has dozens, and they would hide the rest.
    problems = sorted(summary.problems, key=lambda problem: problem.problem == "is missing or empty")
    for heading, is_error, shown in (("Skipped", True, SHOWN_ERRORS), ("Missing or unlisted", False, SHOWN_OTHERS)):
        if group := [problem for problem in problems if problem.is_error == is_error]:
            yield f"{heading}: {len(group):,} (all are in load_problems)"
            yield from (f"  {problem.path} {problem.problem}" for problem in group[:shown])
            if len(group) > shown:
                yield f"  and {len(group) - shown:,} more"
    warnings = [result for result in summary.checks if not result.success]
    yield f"Quality: {len(summary.checks) - len(warnings)} checks passed, {len(warnings)} gave a warning."
    yield from (f"  {result.summary}" for result in warnings)
    yield from summary.notes
    stages = ", ".join(f"{name} {seconds:.1f}" for name, seconds in summary.seconds.items())
    yield f"Took {sum(summary.seconds.values()):.1f} s: {stages}."
