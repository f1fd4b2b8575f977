"""Runs the rules in `sql/checks/`: each is a query that returns the offending rows as (match_id, detail)."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from warehouse import schema, state
from warehouse.scope import delete_matches, match_filters

# Rules in this folder look at one match at a time, so a match is scanned only when it changes.
PER_MATCH = "matches"
# The relations that are small enough to be judged whole.
RELATIONS = {
    "competitions": "select competition_id || '/' || season_id as season from competitions",
    "matches": "select match_id from matches",
    "match_alpha": """
        select
            match_id || '/' || team_id as network, pass_count, distinct_edges, pass_accuracy,
            -- Range expectations pass over what is missing.
            if(isfinite(alpha_var), alpha_var, cast('infinity' as double)) as alpha_var
        from match_alpha
    """,
}
# The column names and rows of each of those relations, and of what the rules found.
Evidence = dict[str, tuple[Sequence[str], Sequence[Any]]]


class Result(NamedTuple):
    """A row of `quality_results`."""

    suite: str
    expectation: str
    severity: str
    success: bool
    unexpected_count: int
    example: str | None
    description: str

    @property
    def is_broken_invariant(self) -> bool:
        return self.severity == "invariant" and not self.success

    @property
    def summary(self) -> str:
        return f"{self.expectation}: {self.unexpected_count:,} found, such as {self.example}"


class Scan(NamedTuple):
    """What one rule found."""

    suite: str
    expectation: str
    severity: str
    unexpected_count: int
    example: str | None
    description: str


def forget(con: DuckDBPyConnection, match_ids: Collection[int]) -> None:
    """Have the next run scan these matches again."""
    state.remember(con, "unchecked", sorted({*state.recall(con, "unchecked", []), *match_ids}))


def gather(con: DuckDBPyConnection) -> Evidence:
    evidence: Evidence = {"rules": (Scan._fields, _scan(con))}
    for name, query in RELATIONS.items():
        relation = con.sql(query)
        evidence[name] = relation.columns, relation.fetchall()
    return evidence


def _scan(con: DuckDBPyConnection) -> list[Scan]:
    unchecked = state.recall(con, "unchecked", [])
    delete_matches(con, ["_meta.findings"], unchecked)
    scans = []
    for path in sorted((schema.SQL / "checks").glob("*/*.sql")):
        suite, name = path.parent.name, path.stem
        text = schema.statement(f"checks/{suite}/{name}")
        severity, _, description = schema.headline(text).partition(": ")
        offenders = f"""
            select
                '{name}' as expectation,
                match_id,
                count(*) as unexpected_count,
                min(concat('match ' || match_id || ': ', detail)) as example
            from ({text.rstrip().removesuffix(";")})
        """
        if suite == PER_MATCH:
            for condition in match_filters(unchecked):
                con.execute(f"insert into _meta.findings {offenders} where {condition} group by match_id")
            findings = con.sql(f"from _meta.findings where expectation = '{name}'")
        else:
            findings = con.sql(f"{offenders} group by match_id")
        ((count, example),) = findings.aggregate("coalesce(sum(unexpected_count), 0), min(example)").fetchall()
        scans.append(Scan(suite, name, severity.lower(), count, example, description[:1].upper() + description[1:]))
    state.remember(con, "unchecked", [])
    return scans
