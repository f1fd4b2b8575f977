"""Makes a StatsBomb folder of any size, by linking to real matches under new ids."""

import itertools
import json
from pathlib import Path


def copy_matches(source: Path, folder: Path, count: int) -> Path:
    """Each round through the real seasons makes new seasons. A smaller count gives the start of a larger one."""
    real = [
        (season, fixture)
        for season in json.loads((source / "competitions.json").read_bytes())
        if (listing := source / f"matches/{season['competition_id']}/{season['season_id']}.json").exists()
        for fixture in json.loads(listing.read_bytes())
        if (source / f"events/{fixture['match_id']}.json").exists()
    ]
    seasons, listings = {}, {}
    for match_id, (season, fixture) in zip(range(1, count + 1), itertools.cycle(real)):
        copy = (match_id - 1) // len(real)
        key = season["competition_id"], season["season_id"] + 1000 * copy
        seasons[key] = season | {"season_id": key[1], "season_name": f"{season['season_name']} copy {copy}"}
        listings.setdefault(key, []).append(fixture | {"match_id": match_id})
        for part in ("events", "lineups"):
            link = folder / f"{part}/{match_id}.json"
            link.parent.mkdir(parents=True, exist_ok=True)
            if not link.exists():
                link.symlink_to(source.resolve() / f"{part}/{fixture['match_id']}.json")
    for (competition_id, season_id), fixtures in listings.items():
        path = folder / f"matches/{competition_id}/{season_id}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(fixtures))
    (folder / "competitions.json").write_text(json.dumps(list(seasons.values())))
    return folder
