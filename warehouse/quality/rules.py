"""Runs the rules in `sql/checks/`: each is a query that returns the offending rows as (match_id, detail)."""

from collections.abc import Collection
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from warehouse import schema, state
from warehouse.scope import delete_matches, match_filters

# Rules in this folder look at one match at a time, so a match is scanned only when it changes.
PER_MATCH = "matches"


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


def scan(con: DuckDBPyConnection) -> list[Scan]:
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
