"""A lineups file as tables."""

import re
from collections import defaultdict

import pyarrow as pa

from loaders.statsbomb.files import BadFileError, decode
from loaders.statsbomb.schema import Card, Squad

CARDS = ("Yellow Card", "Second Yellow", "Red Card")


def lineup_tables(content: bytes, listed_teams: frozenset[int]) -> dict[str, pa.Table]:
    squads = sorted(decode(content, Squad), key=lambda squad: squad.team_id)
    if strangers := listed_teams and {squad.team_id for squad in squads} - listed_teams:
        raise BadFileError(f"holds teams {sorted(strangers)}, but the match is listed for {sorted(listed_teams)}")
    lineups, positions, cards = [], [], []
    listed_cards = _cards_among_incidents(squads)
    for squad, player in {(s.team_id, p.player_id): (s, p) for s in squads for p in s.lineup}.values():
        key = {"team_id": squad.team_id, "player_id": player.player_id}
        lineups.append(
            {
                **key,
                "team_name": squad.team_name,
                "player_name": player.player_name,
                "player_nickname": player.player_nickname,
                "jersey_number": player.jersey_number,
                "country_id": player.country and player.country.id,
                "country_name": player.country and player.country.name,
            }
        )
        positions += [
            {
                **key,
                "position_id": spell.position_id,
                "position_name": spell.position,
                "from_period": spell.from_period,
                "from_clock": _clock(spell.from_),
                "to_period": spell.to_period,
                "to_clock": _clock(spell.to),
                "start_reason": spell.start_reason,
                "end_reason": spell.end_reason,
            }
            for spell in player.positions or ()
        ]
        cards += [
            {**key, "period": card.period, "clock": card.time, "card_name": card.card_type, "reason": card.reason}
            for card in player.cards or listed_cards[squad.team_id, player.player_id]
        ]
    tables = {"lineups": lineups, "lineup_positions": positions, "lineup_cards": cards}
    return {name: pa.Table.from_pylist(rows) for name, rows in tables.items()}


def _cards_among_incidents(squads: list[Squad]) -> defaultdict[tuple[int, int | None], list[Card]]:
    cards = defaultdict(list)
    for squad in squads:
        for incident in squad.events or ():
            if incident.outcome in CARDS:
                card = Card(_clock(incident.timestamp), incident.outcome, incident.type, incident.period)
                cards[squad.team_id, incident.player_id].append(card)
    return cards


def _clock(time: str | None) -> str | None:
    """The customer API's 01:27:03.975 as the open data's 87:03."""
    parts = re.fullmatch(r"(\d\d):(\d\d):(\d\d)[.\d]*", time or "")
    return f"{int(parts[1]) * 60 + int(parts[2]):02}:{parts[3]}" if parts else time
