"""Small StatsBomb folders for tests, and ways to look at a warehouse."""

import copy
import functools
import json
import tempfile
from pathlib import Path

import warehouse
from loaders.statsbomb.simulated import write_league

HOME, AWAY = 9001, 9002
SEASON = {"competition_id": 1, "season_id": 2, "competition_name": "Test League", "season_name": "2015/2016"}


@functools.cache
def _template():
    with tempfile.TemporaryDirectory() as folder:
        write_league(Path(folder), team_count=2, passes=30)
        events, lineups, listing = (
            json.loads(Path(folder, f"{name}.json").read_bytes())
            for name in ("events/900001", "lineups/900001", "matches/9000/1")
        )
    return events, lineups, listing[0]


def code(id_, name="Something"):
    return {"id": id_, "name": name}


def player(shirt, team=HOME):
    return code(team * 100 + shirt, f"No. {shirt}")


class Match:
    """The same simulated match each time, under any id, to be changed by a test."""

    def __init__(self, match_id):
        self.id = match_id
        self.events, self.lineups, self.listing = copy.deepcopy(_template())
        self.listing["match_id"] = match_id

    def network_passes(self, team=HOME):
        return [
            event
            for event in self.events
            if "pass" in event
            and (event["period"], event["team"]["id"]) == (1, team)
            and "outcome" not in event["pass"]
            and team * 100 + 1 not in (event["player"]["id"], event["pass"]["recipient"]["id"])
        ]

    def insert(self, at, type_id, shirt=None, team=HOME, **attributes):
        """Put an event before the one at `at`, with the same period and clock."""
        clock = {key: self.events[at][key] for key in ("period", "timestamp", "minute", "second")}
        event = {"id": f"added-{len(self.events)}", **clock, "type": code(type_id), "team": code(team, None)}
        event |= ({"player": player(shirt, team)} if shirt else {}) | attributes
        self.events.insert(at, event)
        return self.renumbered()

    def remove(self, events):
        self.events = [event for event in self.events if event not in events]
        return self.renumbered()

    def keep_passes(self, pairs):
        """Leave the home side's first half with just these completed passes, between shirt numbers."""
        passes = self.network_passes()
        for event, (passer, recipient) in zip(passes, pairs, strict=False):
            event["player"], event["pass"]["recipient"] = player(passer), player(recipient)
        return self.remove(passes[len(pairs) :])

    def renumbered(self):
        for index, event in enumerate(self.events, 1):
            event["index"] = index
        return self


def write_json(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(records, indent=2, ensure_ascii=False), encoding="utf-8")


def write_source(folder, *seasons):
    """Each season is a list of matches. They are seasons 1/2, 1/3 and so on."""
    listed = []
    for number, matches in enumerate(seasons):
        listed.append(SEASON | {"season_id": 2 + number, "season_name": f"{2015 + number}/{2016 + number}"})
        write_json(folder / f"matches/1/{2 + number}.json", [match.listing for match in matches])
        for match in matches:
            write_json(folder / f"events/{match.id}.json", match.events)
            write_json(folder / f"lineups/{match.id}.json", match.lineups)
    write_json(folder / "competitions.json", listed)
    return folder


def build(source, db, **options):
    return warehouse.build_warehouse(source, db, **{"models": False} | options)


def rows(db, query):
    with warehouse.connect(db) as con:
        return con.sql(query).fetchall()


def value(db, query):
    ((only,),) = rows(db, query)
    return only


def contents(db):
    """Every public relation's rows, but for those that say when and from where the file was built."""
    with warehouse.connect(db) as con:
        names = {name for (name,) in con.sql("show tables").fetchall()} - {"warehouse_info", "sources", "load_problems"}
        return {name: con.sql(f"from {name} order by all").fetchall() for name in names}
