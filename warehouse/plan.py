"""Compares what a source holds with what the warehouse holds."""

from dataclasses import dataclass, field

import msgspec
from duckdb import DuckDBPyConnection

from loaders.statsbomb import files
from loaders.statsbomb.fixtures import season_row
from loaders.statsbomb.matches import MatchFile
from loaders.statsbomb.survey import Problem, Survey


@dataclass
class Plan:
    """The work of one build."""

    to_read: list[list[MatchFile]] = field(default_factory=list)
    # The digest of each listing that is new or changed.
    relisted: dict[int, str] = field(default_factory=dict)
    loaded: set[int] = field(default_factory=set)
    # Rows of load_problems about what this build does not look at.
    other_problems: list[tuple] = field(default_factory=list)
    has_new_problems: bool = True

    @property
    def is_empty(self) -> bool:
        return not (self.to_read or self.relisted or self.has_new_problems)


def make_plan(con: DuckDBPyConnection | None, survey: Survey) -> Plan:
    """`con` is None where there is no warehouse yet."""

    def rows(query: str) -> list[tuple]:
        return con.sql(query).fetchall() if con else []

    known = {row[:2]: row[2:] for row in rows("select match_id, part, source, stamp, digest from _data.files")}
    listings = {
        row[0]: row[1:] for row in rows("select match_id, digest, home_team_id, away_team_id from _data.fixtures")
    }
    plan = Plan(loaded={match_id for match_id, _ in known})
    teams = {match_id: frozenset(listing[1:]) for match_id, listing in listings.items()}
    new_teams = set()
    for match_id, (season, fixture) in survey.fixtures.items():
        digest = files.digest(msgspec.json.encode([season_row(season), fixture]))
        if digest != listings.get(match_id, [None])[0]:
            plan.relisted[match_id] = digest
            listed = frozenset((fixture.home_team.id, fixture.away_team.id))
            if listed != teams.get(match_id):
                teams[match_id] = listed
                new_teams.add(match_id)

    for match_id, parts in survey.paths.items():
        changed = []
        for part, path in parts.items():
            # Files that were loaded for other teams, or for none, must be tried against the listed ones.
            source, stamp, digest = (match_id not in new_teams and known.get((match_id, part))) or (None, None, None)
            if (now := files.stamp(path)) != stamp or source != survey.source.location:
                changed.append(MatchFile(match_id, part, path, now, teams.get(match_id, frozenset()), digest))
        if changed:
            plan.to_read.append(changed)

    stored = rows(f"select {', '.join(Problem._fields)}, source from load_problems")
    plan.other_problems = [row for row in stored if not _is_revisited(survey, Problem(*row[:-1]), row[-1])]
    current = {*plan.other_problems, *((*problem, survey.source.location) for problem in survey.problems)}
    plan.has_new_problems = current != set(stored)
    return plan


def _is_revisited(survey: Survey, problem: Problem, source: str) -> bool:
    if problem.path.startswith("three-sixty/") and not survey.has_three_sixty:
        return False
    if problem.competition_id is not None:
        return (problem.competition_id, problem.season_id) in survey.examined or problem.match_id in survey.paths
    return problem.match_id in survey.paths or (survey.is_everything and source == survey.source.location)
