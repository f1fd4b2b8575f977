"""A simulated league in StatsBomb's format, with a known α per team and a known chance for every pass.

Each half, a team's completed outfield passes follow the urn at the team's α. A pass is attempted, from a fresh
situation each time, until it succeeds, so every attempt succeeds with `success_probability`. Teams with a higher
α play shorter passes, which gives α a true correlation with accuracy and difficulty.
"""

import datetime
import itertools
import math
import random
import uuid
from pathlib import Path
from typing import Any

import msgspec

import pypolar

COMPETITION_ID, SEASON_ID = 9000, 1
TEAM_ALPHAS = {9001: 0.2, 9002: 0.35, 9003: 0.5, 9004: 0.7, 9005: 0.9, 9006: 1.1, 9007: 1.35, 9008: 1.6}
# A 4-4-2, by shirt number: StatsBomb's position, and where on the pitch it plays.
POSITIONS = {
    1: (1, "Goalkeeper", 8, 40),
    2: (2, "Right Back", 45, 70),
    3: (3, "Right Center Back", 32, 52),
    4: (5, "Left Center Back", 32, 28),
    5: (6, "Left Back", 45, 10),
    6: (12, "Right Midfield", 72, 68),
    7: (13, "Right Center Midfield", 58, 48),
    8: (15, "Left Center Midfield", 58, 32),
    9: (16, "Left Midfield", 72, 12),
    10: (22, "Right Center Forward", 90, 48),
    11: (24, "Left Center Forward", 90, 32),
}
SUBSTITUTE, GIFTED = 12, 8
EDGES = list(itertools.permutations(range(2, 12), 2))
HALF_SECONDS = 45 * 60

Json = dict[str, Any]


def success_probability(length: float, end_x: float, is_high: bool, is_under_pressure: bool, shirt: int) -> float:
    """The true chance that a simulated pass is completed. Every team's number 8 is better than the rest."""
    logit = 4.4 - 0.06 * length - 0.02 * end_x - 1.2 * is_high - 0.7 * is_under_pressure + 0.9 * (shirt == GIFTED)
    return 1 / (1 + math.exp(-logit))


def write_league(folder: Path, team_count: int = len(TEAM_ALPHAS), passes: int = 170, seed: int = 0) -> None:
    """Write a double round robin in the open-data layout. `passes` is a team's usual number in a half."""
    season = {
        "competition_id": COMPETITION_ID,
        "season_id": SEASON_ID,
        "competition_name": "Simulated League",
        "season_name": "2000/2001",
        "country_name": "Simulated",
        "competition_gender": "female",
        "simulated": True,
    }
    fixtures = []
    pairs = itertools.permutations(list(TEAM_ALPHAS)[:team_count], 2)
    for match_id, (home, away) in enumerate(pairs, 900_001):
        events = _match_events(random.Random(f"{seed}/{match_id}"), (home, away), passes)
        fixtures.append(_fixture(match_id, home, away, events))
        _write(folder / f"events/{match_id}.json", events)
        _write(folder / f"lineups/{match_id}.json", [_squad(home), _squad(away)])
    _write(folder / f"matches/{COMPETITION_ID}/{SEASON_ID}.json", fixtures)
    _write(folder / "competitions.json", [season])


def _write(path: Path, records: list[Json]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.encode(records))


def _code(id_: int, name: str) -> Json:
    return {"id": id_, "name": name}


def _team(team_id: int) -> Json:
    return _code(team_id, f"Simulated {chr(ord('A') + team_id - min(TEAM_ALPHAS))}")


def _player(team_id: int, shirt: int) -> Json:
    return _code(team_id * 100 + shirt, f"{_team(team_id)['name']} no. {shirt}")


def _acting(team_id: int, shirt: int) -> Json:
    return {"player": _player(team_id, shirt), "position": _code(*POSITIONS[shirt][:2])}


def _squad(team_id: int) -> Json:
    players = {shirt: _player(team_id, shirt) for shirt in (*POSITIONS, SUBSTITUTE)}
    lineup = [{"player_id": p["id"], "player_name": p["name"], "jersey_number": shirt} for shirt, p in players.items()]
    return {"team_id": team_id, "team_name": _team(team_id)["name"], "lineup": lineup}


def _fixture(match_id: int, home: int, away: int, events: list[Json]) -> Json:
    scorers = [event["team"]["id"] for event in events if event.get("shot", {}).get("outcome", {}).get("id") == 97]
    return {
        "match_id": match_id,
        "match_date": datetime.date(2000, 8, 1) + datetime.timedelta(days=match_id * 37 % 250),
        "home_team": {"home_team_id": home, "home_team_name": _team(home)["name"]},
        "away_team": {"away_team_id": away, "away_team_name": _team(away)["name"]},
        "home_score": scorers.count(home),
        "away_score": scorers.count(away),
        "match_status": "available",
        "competition_stage": _code(1, "Regular Season"),
    }


def _match_events(rng: random.Random, teams: tuple[int, int], passes: int) -> list[Json]:
    events: list[Json] = []

    def add(period: int, seconds: float, team_id: int, event: Json) -> None:
        minute, second = divmod(int(seconds), 60)
        events.append(
            {
                "id": str(uuid.UUID(int=rng.getrandbits(128), version=4)),
                "index": len(events) + 1,
                "period": period,
                "timestamp": f"00:{minute:02}:{second:02}.{int(seconds % 1 * 1000):03}",
                "minute": minute + 45 * (period - 1),
                "second": second,
                "play_pattern": _code(1, "Regular Play"),
                "team": _team(team_id),
                **event,
            }
        )

    for team_id in teams:
        lineup = [_acting(team_id, shirt) | {"jersey_number": shirt} for shirt in POSITIONS]
        add(1, 0, team_id, {"type": _code(35, "Starting XI"), "tactics": {"formation": 442, "lineup": lineup}})
    for period in (1, 2):
        actions = {team_id: _half(rng, team_id, round(passes * rng.uniform(0.7, 1.3))) for team_id in teams}
        turns = [team_id for team_id in teams for _ in actions[team_id]]
        rng.shuffle(turns)
        queues = {team_id: iter(actions[team_id]) for team_id in teams}
        for team_id in teams:
            add(period, 0, team_id, {"type": _code(18, "Half Start")})
        if period == 2:
            change = {"type": _code(19, "Substitution"), "substitution": {"replacement": _player(teams[0], SUBSTITUTE)}}
            add(period, 0, teams[0], change | _acting(teams[0], 11))
        for turn, team_id in enumerate(turns):
            action = next(queues[team_id])
            if period == 2 and team_id == teams[0]:
                _field_substitute(action, team_id)
            add(period, HALF_SECONDS * turn / len(turns), team_id, action)
        for team_id in teams:
            add(period, HALF_SECONDS, team_id, {"type": _code(34, "Half End")})
    return events


def _field_substitute(action: Json, team_id: int) -> None:
    for holder, key in ((action, "player"), (action.get("pass", {}), "recipient")):
        if holder.get(key) == _player(team_id, 11):
            holder[key] = _player(team_id, SUBSTITUTE)


def _half(rng: random.Random, team_id: int, pass_count: int) -> list[Json]:
    edges = pypolar.simulate_edges(TEAM_ALPHAS[team_id], pass_count, trials=1, seed=rng.getrandbits(32))[0]
    actions = []
    for edge in edges.tolist():
        if rng.random() < 0.08:
            actions.append(_pass(rng, team_id, *rng.sample([1, rng.randint(2, 5)], 2)))
        if rng.random() < 0.03:
            actions.append(_shot(rng, team_id))
        actions.append(_pass(rng, team_id, *EDGES[edge]))
        while "outcome" in actions[-1]["pass"]:
            actions.append(_pass(rng, team_id, *EDGES[edge]))
    return actions


def _on_pitch(x: float, y: float) -> tuple[float, float]:
    return round(min(max(x, 0.1), 119.9), 1), round(min(max(y, 0.1), 79.9), 1)


def _pass(rng: random.Random, team_id: int, passer: int, recipient: int) -> Json:
    (from_x, from_y), (to_x, to_y) = POSITIONS[passer][2:], POSITIONS[recipient][2:]
    x, y = _on_pitch(rng.gauss(from_x, 12), rng.gauss(from_y, 7))
    heading = rng.gauss(math.atan2(to_y - from_y, to_x - from_x), 0.5)
    reach = 2 + rng.gammavariate(3, 7 - 1.2 * TEAM_ALPHAS[team_id])
    end_x, end_y = _on_pitch(x + reach * math.cos(heading), y + reach * math.sin(heading))
    length = math.hypot(end_x - x, end_y - y)
    is_high, is_under_pressure = rng.random() < length / 100, rng.random() < 0.2
    details = {
        "recipient": _player(team_id, recipient),
        "length": round(length, 4),
        "angle": round(math.atan2(end_y - y, end_x - x), 6),
        "height": _code(3, "High Pass") if is_high else _code(1, "Ground Pass"),
        "end_location": [end_x, end_y],
        "body_part": _code(40, "Right Foot") if rng.random() < 0.7 else _code(38, "Left Foot"),
    }
    if rng.random() >= success_probability(length, end_x, is_high, is_under_pressure, passer):
        details["outcome"] = _code(9, "Incomplete")
    return _acting(team_id, passer) | {
        "type": _code(30, "Pass"),
        "location": [x, y],
        "duration": round(0.3 + length / rng.uniform(12, 20), 3),
        "under_pressure": is_under_pressure,
        "pass": details,
    }


def _shot(rng: random.Random, team_id: int) -> Json:
    xg = round(rng.uniform(0.02, 0.25), 4)
    outcome = _code(97, "Goal") if rng.random() < xg else _code(100, "Saved")
    return _acting(team_id, rng.randint(6, 11)) | {
        "type": _code(16, "Shot"),
        "location": list(_on_pitch(rng.gauss(106, 5), rng.gauss(40, 8))),
        "shot": {"statsbomb_xg": xg, "end_location": [120.0, 40.0, 1.0], "outcome": outcome},
    }
