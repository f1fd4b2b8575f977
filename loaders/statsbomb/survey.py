"""Finds out what a source holds of the seasons asked for, and what is missing, without reading any match."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from loaders.errors import ToolkitError, UsageError
from loaders.statsbomb import files
from loaders.statsbomb.files import BadFileError
from loaders.statsbomb.schema import Fixture, Season
from loaders.statsbomb.seasons import PAPER_SEASONS, choose_seasons, label
from loaders.statsbomb.sources import COMPETITIONS, OPEN_DATA, Fetched, Folder, Source

Record = TypeVar("Record")

NOT_YET_PLAYED = ("scheduled", "collecting", "processing", "postponed", "cancelled", "deleted")
PINNED = OPEN_DATA.replace("master", "COMMIT")


class Problem(NamedTuple):
    """A row of `load_problems`. An error is a file that exists and could not be used."""

    path: str
    problem: str
    is_error: bool = False
    match_id: int | None = None
    competition_id: int | None = None
    season_id: int | None = None


@dataclass
class Survey:
    source: Source
    is_everything: bool
    has_three_sixty: bool
    is_simulated: bool = False
    examined: list[tuple[int, int]] = field(default_factory=list)
    fixtures: dict[int, tuple[Season, Fixture]] = field(default_factory=dict)
    # For each match, its file of each part: events, lineups, three-sixty.
    paths: dict[int, dict[str, Path]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def report(self, match_id: int, part: str, problem: str, is_error: bool = False) -> None:
        season = self.fixtures[match_id][0] if match_id in self.fixtures else None
        ids = (season.competition_id, season.season_id) if season else (None, None)
        self.problems.append(Problem(f"{part}/{match_id}.json", problem, is_error, match_id, *ids))


def list_seasons(source: Source) -> list[Season] | None:
    """The seasons that the source lists, or None for a folder of bare event files."""
    (fetched,) = source.fetch([(COMPETITIONS, None)])
    if fetched is None:
        if isinstance(source, Folder) and source.event_files() and not (source.root / "matches").exists():
            return None
        raise UsageError(f"{source.location} has no {COMPETITIONS}. Give StatsBomb's layout, or bare event files.")
    try:
        seasons = _records(source, fetched, Season)
    except BadFileError as error:
        raise ToolkitError(f"{source.location}/{COMPETITIONS} {error}.") from error
    return list({(season.competition_id, season.season_id): season for season in seasons}.values())


def survey_source(source: Source, names: Sequence[str], paper: bool, three_sixty: bool) -> Survey:
    """With no names and no `paper`, every season is asked for."""
    is_everything = not names and not paper
    survey = Survey(source, is_everything, three_sixty)
    seasons = list_seasons(source)
    if seasons is None and not is_everything:
        raise UsageError(f"{source.location} holds bare event files, which have no season to choose.")
    chosen = (seasons or []) if is_everything else choose_seasons(seasons or [], names)
    if paper:
        chosen = list(dict.fromkeys([*chosen, *_paper_seasons(survey, seasons or [])]))
    kinds = {season.simulated for season in chosen}
    if len(kinds) > 1:
        raise UsageError(f"{source.location} lists both simulated and real seasons. Load them into separate files.")
    survey.is_simulated = True in kinds
    _read_listings(survey, chosen)

    match_ids = [key for key, (_, fixture) in survey.fixtures.items() if fixture.match_status not in NOT_YET_PLAYED]
    for name, match_id in source.event_files().items() if is_everything else ():
        if match_id is None:
            survey.problems.append(Problem(name, "is not named after a match id, as in 3788741.json"))
        elif seasons is None:
            match_ids.append(match_id)
        elif match_id not in survey.fixtures:
            survey.problems.append(Problem(name, "is listed by no season", match_id=match_id))
    if seasons is None and not match_ids:
        raise UsageError(f"{source.location} has no {COMPETITIONS} and no event files named like 3788741.json.")
    _locate_files(survey, sorted(set(match_ids)))
    return survey


def _records(source: Source, fetched: Path | BadFileError, record: type[Record]) -> list[Record]:
    if isinstance(fetched, BadFileError):
        raise fetched
    try:
        content = files.read_bytes(fetched)
        return files.decode(content, record) if content.strip() else []
    except BadFileError:
        source.discard(fetched)
        raise


def _paper_seasons(survey: Survey, seasons: list[Season]) -> list[Season]:
    listed = {(season.competition_id, season.season_id): season for season in seasons}
    for key in PAPER_SEASONS:
        if key not in listed:
            survey.examined.append(key)
            survey.problems.append(Problem(_listing(*key), f"is not in {COMPETITIONS}", False, None, *key))
    return [listed[key] for key in PAPER_SEASONS if key in listed]


def _listing(competition_id: int, season_id: int) -> str:
    return f"matches/{competition_id}/{season_id}.json"


def _read_listings(survey: Survey, seasons: list[Season]) -> None:
    keys = [(season.competition_id, season.season_id) for season in seasons]
    survey.examined += keys
    listings = list(survey.source.fetch([(_listing(*key), None) for key in keys]))
    for season, key, fetched in zip(seasons, keys, listings, strict=True):
        try:
            fixtures = _records(survey.source, fetched, Fixture) if fetched else []
        except BadFileError as error:
            survey.problems.append(Problem(_listing(*key), str(error), True, None, *key))
            continue
        if not fixtures:
            survey.problems.append(Problem(_listing(*key), "is missing or empty", False, None, *key))
        elif len(fixtures) < 0.9 * PAPER_SEASONS.get(key, 0):
            short = (
                f"lists {len(fixtures)} matches of {label(season)}, where the paper had {PAPER_SEASONS[key]}; "
                f"to get them all, pin an older commit (the paper's is of April 2025): {PINNED}"
            )
            survey.problems.append(Problem(_listing(*key), short, False, None, *key))
        for fixture in fixtures:
            if survey.fixtures.setdefault(fixture.match_id, (season, fixture)) != (season, fixture):
                twice = "lists a match that is already listed differently; the first listing is used"
                survey.problems.append(Problem(_listing(*key), twice, False, fixture.match_id, *key))


def _locate_files(survey: Survey, match_ids: list[int]) -> None:
    wanted: dict[tuple[int, str], str | None] = {}
    for match_id in match_ids:
        fixture = survey.fixtures[match_id][1] if match_id in survey.fixtures else None
        wanted[match_id, "events"] = wanted[match_id, "lineups"] = fixture.last_updated if fixture else None
        if survey.has_three_sixty and (fixture is None or fixture.match_status_360 == "available"):
            wanted[match_id, "three-sixty"] = fixture.last_updated_360 if fixture else None
    names = [(f"{part}/{match_id}.json", version) for (match_id, part), version in wanted.items()]
    found: dict[int, dict[str, Fetched]] = {}
    for (match_id, part), fetched in zip(wanted, survey.source.fetch(names), strict=True):
        found.setdefault(match_id, {})[part] = fetched
    for match_id, parts in found.items():
        for part, fetched in parts.items() if parts["events"] else [("events", None)]:
            if isinstance(fetched, BadFileError):
                survey.report(match_id, part, str(fetched), is_error=True)
            elif fetched is None and match_id in survey.fixtures:
                survey.report(match_id, part, "is missing")
        if isinstance(parts["events"], Path) and not isinstance(parts["lineups"], BadFileError):
            survey.paths[match_id] = {part: path for part, path in parts.items() if isinstance(path, Path)}
