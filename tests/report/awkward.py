"""A small simulated warehouse with twenty teams whose names are hard to show."""

import json
import re
from unittest import mock

import warehouse
from loaders.statsbomb.simulated import write_league
from loaders.tracking.simulated import simulate_match
from pypolar.xpass import default_settings
from warehouse.simulate import simulate, simulate_errors

MARKUP = '<b>&"$x$'
FORMULA = "=SUM(1,2)"
LONG = "Associação Desportiva e Recreativa dos Trabalhadores do Porto de São Sebastião"
NAMES = [
    MARKUP,
    FORMULA,
    f"{LONG} U21",
    f"{LONG} U23",
    "浦和レッズ",
    "_Beşiktaş",
    "</svg><script>x()</script>",
    "O'Neill's",
]
NAMES += [f"Wanderers {letter}" for letter in "ABCDEFGHIJKL"]
FIRST_ID = 7001


def write_awkward_league(folder):
    """The simulator's 20 matches among 5 teams, dealt out so that each of 20 teams plays twice."""
    write_league(folder, team_count=5, passes=60)
    (listing,) = folder.glob("matches/*/*.json")
    fixtures = []
    for place, fixture in enumerate(json.loads(listing.read_bytes())):
        seats = {fixture["home_team"]["home_team_id"]: place, fixture["away_team"]["away_team_id"]: (place + 1) % 20}

        def renamed(text, seats=seats):
            for old, seat in seats.items():
                text = text.replace(f"Simulated {chr(ord('A') + old - 9001)}", json.dumps(NAMES[seat])[1:-1])
                text = re.sub(rf'(?<=id":){old}(?=(\d\d)?[,}}])', str(FIRST_ID + seat), text)
            return text

        for path in folder.glob(f"*/{fixture['match_id']}.json"):
            path.write_text(renamed(path.read_text("utf-8")), "utf-8")
        fixtures.append(renamed(json.dumps(fixture, separators=(",", ":"))))
    listing.write_text(f"[{','.join(fixtures)}]", "utf-8")


def build_awkward(folder):
    """Its warehouse, with models, both experiments and a few tracked passes."""
    db = folder / "awkward.duckdb"
    write_awkward_league(folder / "league")
    # For speed: few trees and draws, short tracked matches, and the checks only once.
    with (
        mock.patch("pypolar.xpass.default_settings", return_value=default_settings(0) | {"tree_count": 10}),
        mock.patch("pypolar.correlation.enough_draws", return_value=50),
    ):
        warehouse.build_warehouse(folder / "league", db)
    with (
        mock.patch("loaders.tracking.sources._simulate", lambda seed: simulate_match(seed, 1.5, 1, 12.5)[0]),
        mock.patch("warehouse.quality.run_checks", return_value=[]),
    ):
        warehouse.add_tracking(db=db, demo=True)
        simulate([0.5, 1], [50, 100], 50, db=db)
        simulate_errors([0.5, 1], [50, 100], 500, db=db)
    return db
