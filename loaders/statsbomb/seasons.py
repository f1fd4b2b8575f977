"""Finds the seasons that a user names."""

import difflib
import re
from collections.abc import Sequence

from loaders.errors import UsageError
from loaders.statsbomb.schema import Season

# Yamamoto, Table 1: each season's ids and its number of matches.
PAPER_SEASONS = {(11, 27): 380, (2, 27): 380, (12, 27): 380, (9, 27): 306, (1238, 108): 115, (37, 90): 132}


def choose_seasons(seasons: Sequence[Season], names: Sequence[str]) -> list[Season]:
    """The season for each `COMPETITION/SEASON`, by id or by name."""
    return list(dict.fromkeys(_find(seasons, name) for name in names))


def label(season: Season) -> str:
    return f"{season.competition_name}/{season.season_name} ({season.competition_id}/{season.season_id})"


def _find(seasons: Sequence[Season], name: str) -> Season:
    competition, _, year = name.partition("/")
    competition, year = _plain(competition), _short_year(year)
    found = [
        season
        for season in seasons
        if competition in (str(season.competition_id), _plain(season.competition_name or ""))
        and year in (str(season.season_id), _short_year(season.season_name or ""))
    ]
    if len(found) == 1:
        return found[0]
    if found:
        raise UsageError(f"{name!r} fits several seasons. Name one by its ids: {', '.join(map(label, found))}.")

    def likeness(season: Season) -> float:
        by_name = f"{_plain(season.competition_name or '')}/{_short_year(season.season_name or '')}"
        spellings = (by_name, f"{season.competition_id}/{season.season_id}")
        return max(difflib.SequenceMatcher(None, f"{competition}/{year}"[:100], text).ratio() for text in spellings)

    nearest = ", ".join(map(label, sorted(seasons, key=likeness, reverse=True)[:3]))
    raise UsageError(
        f"No season matches {name!r}. " + (f"The nearest are: {nearest}." if nearest else "There are none.")
    )


def _plain(name: str) -> str:
    """`1. Bundesliga` is also just `Bundesliga`."""
    return " ".join(name.casefold().split()).removeprefix("1. ")


def _short_year(name: str) -> str:
    """`2015/2016`, `2015/16` and `2015-16` are one season."""
    return re.sub(r"^(\d{4})[-/–](?:\d\d)?(\d\d)$", r"\1-\2", _plain(name))
