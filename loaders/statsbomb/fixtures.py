"""Seasons and their match listings as table rows."""

from collections.abc import Iterator
from typing import Any

from loaders.statsbomb.schema import Fixture, Named, Season


def season_row(season: Season) -> dict[str, Any]:
    return {
        "competition_id": season.competition_id,
        "season_id": season.season_id,
        "competition_name": season.competition_name,
        "season_name": season.season_name,
        "country_name": season.country_name,
        "gender": season.competition_gender,
        "is_youth": season.competition_youth,
        "is_international": season.competition_international,
    }


def fixture_row(season: Season, fixture: Fixture) -> dict[str, Any]:
    versions = fixture.metadata
    stage = fixture.competition_stage or Named()
    row: dict[str, Any] = {
        "match_id": fixture.match_id,
        "competition_id": season.competition_id,
        "season_id": season.season_id,
        "match_date": fixture.match_date,
        "kick_off": fixture.kick_off,
        "match_week": fixture.match_week,
        "stage_id": stage.id,
        "stage_name": stage.name,
        "home_score": fixture.home_score,
        "away_score": fixture.away_score,
        "match_status": fixture.match_status,
        "match_status_360": fixture.match_status_360,
        "last_updated": fixture.last_updated,
        "last_updated_360": fixture.last_updated_360,
    }
    for name in ("data_version", "shot_fidelity_version", "xy_fidelity_version"):
        version = getattr(versions, name, None)
        row[name] = None if version is None else str(version)
    for prefix, side in (("home_team", fixture.home_team), ("away_team", fixture.away_team)):
        row |= _named(prefix, Named(side.id, side.name, country=side.country))
        row |= {f"{prefix}_gender": side.gender, f"{prefix}_group": side.group}
    return row | _named("stadium", fixture.stadium or Named()) | _named("referee", fixture.referee or Named())


def manager_rows(fixture: Fixture) -> Iterator[dict[str, Any]]:
    for side in (fixture.home_team, fixture.away_team):
        for manager in side.managers or ():
            row = {"match_id": fixture.match_id, "team_id": side.id, "manager_nickname": manager.nickname}
            yield row | {"birth_date": manager.dob} | _named("manager", manager)


def _named(prefix: str, named: Named) -> dict[str, Any]:
    return {
        f"{prefix}_id": named.id,
        f"{prefix}_name": named.name,
        f"{prefix}_country_id": named.country and named.country.id,
        f"{prefix}_country_name": named.country and named.country.name,
    }
