"""What a report or a figure is about, and the rows that belong to it."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import polars as pl
from duckdb import DuckDBPyConnection

from loaders.errors import UsageError
from warehouse.connection import scalar
from warehouse.queries import loaded_seasons
from warehouse.report.wording import NEEDS_MATCHES, NO_NETWORKS
from warehouse.schema import run
from warehouse.steps.seasons import KEY


class NoDataError(UsageError):
    """The warehouse lacks what a figure shows. The message says how to get it."""


class Named(NamedTuple):
    id: Any
    name: str


@dataclass(frozen=True)
class Selection:
    con: DuckDBPyConnection
    is_simulated: bool
    # Largest first. A season's id is `COMPETITION/SEASON`, which is just "/" for bare event files.
    seasons: tuple[Named, ...] = ()
    team: Named | None = None
    match: Named | None = None
    player: Named | None = None
    tracked_match: Named | None = None
    pass_id: str | None = None
    is_everything: bool = False

    @property
    def title(self) -> str:
        if subject := self.tracked_match or self.match or self.team:
            return subject.name
        return self.season_names or "Tracked matches"

    @property
    def season_names(self) -> str:
        return (
            f"{len(self.seasons)} seasons" if len(self.seasons) > 2 else " and ".join(name for _, name in self.seasons)
        )

    @property
    def has_tracking(self) -> bool:
        """Tracked matches have ids of their own, so they belong to no season or team."""
        return self.is_everything or bool(self.tracked_match)

    @property
    def tracked_id(self) -> str | None:
        return self.tracked_match.id if self.tracked_match else None

    def query(self, name: str, **given: Any) -> pl.DataFrame:
        """The rows of `sql/report/<name>.sql`, which may use $seasons, $team_id, $match_id and what is given."""
        values = {
            "seasons": [season.id for season in self.seasons],
            "team_id": self.team and self.team.id,
            "match_id": self.match and self.match.id,
            **given,
        }
        return run(self.con, f"report/{name}", **values).pl()

    def rows(self, relation: str, order: str, where: str = "true") -> pl.DataFrame:
        """A relation's rows in these seasons, each with its season's id as `season`."""
        query = f"select *, {KEY} as season from {relation} where list_contains(?, season) and {where} order by {order}"
        return self.con.sql(query, params=[[season.id for season in self.seasons]]).pl()

    def model_rows(self, relation: str, order: str) -> tuple[pl.DataFrame, str]:
        """An xPass relation's rows for the one chosen season, or else for the whole warehouse, and which it is."""
        if len(self.seasons) == 1:
            return self.rows(relation, order, "scope = 'season' and subset = 'all passes'"), self.season_names
        query = f"from {relation} where scope = 'all' and subset = 'all passes' order by {order}"
        return self.con.sql(query).pl(), "All seasons in the warehouse"

    def largest(self, count: int = 1) -> "Selection":
        if not self.seasons:
            raise NoDataError(NEEDS_MATCHES)
        return replace(self, seasons=self.seasons[:count])

    def chosen_teams(self) -> list[Named]:
        """The team, or else the match's two, home side first."""
        if self.team or not self.match:
            return [self.team] if self.team else []
        return [Named(*side) for side in self.query("choice/sides").rows()]

    def example(self) -> "Selection":
        """Narrowed to one team and match: by default the team with the highest α, and a typical match of it."""
        found = need(self.query("choice/example"), NO_NETWORKS).row(0)
        return select(self.con, team=found[0], match=found[1])


def need(rows: pl.DataFrame, remedy: str) -> pl.DataFrame:
    if rows.is_empty():
        raise NoDataError(remedy)
    return rows


def select(
    con: DuckDBPyConnection,
    seasons: str | Sequence[str] = (),
    team: str | int | None = None,
    match: str | int | None = None,
    player: str | int | None = None,
    pass_id: str | int | None = None,
) -> Selection:
    """Look up what the user names. Choices that share no match are refused."""
    names = [seasons] if isinstance(seasons, str) else list(seasons)
    chosen = Selection(con, bool(scalar(con, "select is_simulated from warehouse_info")))
    is_by_events = bool(names) or team is not None or player is not None
    if match is not None:
        found = {row[0]: Named(*row[1:]) for row in chosen.query("choice/match", wanted=str(match).strip()).rows()}
        if not found:
            raise UsageError(f"There is no match {match!r}. The tables matches and tracked_matches list their ids.")
        chosen = replace(chosen, tracked_match=found.get("tracked"))
        if "events" in found:
            chosen = replace(chosen, match=Named(int(found["events"].id), found["events"].name))
    if pass_id is not None:
        if not chosen.tracked_match:
            raise UsageError("--pass needs --match with a tracked match. The table tracked_passes lists both ids.")
        chosen = replace(chosen, pass_id=str(pass_id))
    if chosen.tracked_match and not chosen.match:
        if is_by_events:
            raise UsageError(f"Match {match} has tracking data only: leave out --season, --team and --player.")
        return chosen

    # Until they are looked up below, no seasons means no limit.
    limit = (Named(f"{season.competition_id}/{season.season_id}", "") for season in loaded_seasons(con, names))
    chosen = replace(chosen, seasons=tuple(limit), is_everything=match is None and not is_by_events)
    # Each choice narrows the next, so that a short name need only be clear within the season or the team.
    if team is not None:
        chosen = replace(chosen, team=_find(chosen, "team", str(team)))
    if player is not None:
        chosen = replace(chosen, player=_find(chosen, "player", str(player)))
    held = chosen.query("choice/seasons", player_id=chosen.player and chosen.player.id)
    if held.is_empty() and not chosen.is_everything:
        what = "No match is loaded" if match is None else f"Match {match} is not"
        raise UsageError(f"{what} in {' or '.join(names)}. Leave out --season, or name another.")
    return replace(chosen, seasons=tuple(Named(*season) for season in held.rows()))


def _find(chosen: Selection, kind: str, wanted: str) -> Named:
    """By id, by whole name, or by a part that only one name has. Case and accents do not matter."""
    listed = chosen.query("choice/names", kind=kind, wanted=wanted.strip())
    if listed["likeness"].sum():
        found = [Named(*row) for row in listed["id", "name"].rows()]
        if len(found) == 1:
            return found[0]
        some = ", ".join(f"{name} ({number})" for number, name in found[:10])
        raise UsageError(f"{wanted!r} fits {len(found)} {kind}s. Name one by its id: {some}.")
    nearest = ", ".join(difflib.get_close_matches(wanted[:100], listed["name"].to_list(), cutoff=0.3))
    hint = f"The nearest are: {nearest}." if nearest else f"The table {kind}s lists them."
    raise UsageError(f"No {kind} in the chosen matches is called {wanted!r}. {hint}")
