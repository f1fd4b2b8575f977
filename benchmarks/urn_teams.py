"""How well a team's first five matches predict its others: the plain mean against the shrunk estimate.

Usage: python benchmarks/urn_teams.py WAREHOUSE
"""

import sys
from pathlib import Path

import polars as pl

import pypolar
import warehouse

NETWORKS = """
select
    concat(competition_name, ' ', season_name) as season, team_id, alpha_var,
    row_number() over (partition by competition_id, season_id, team_id order by match_date, match_id) <= 5 as is_early
from match_alpha
order by all
"""


def predictions(season: pl.DataFrame) -> pl.DataFrame:
    """Each later network with both predictions of it, which see no team's matches past its fifth."""
    early = season.filter("is_early")
    teams = pypolar.compare_teams(early["alpha_var"], early["team_id"])
    plain = early.group_by("team_id").agg(plain=pl.mean("alpha_var"))
    shrunk = pl.DataFrame({"team_id": teams.teams, "shrunk": teams.shrunk})
    return season.filter(~pl.col("is_early")).join(plain, on="team_id").join(shrunk, on="team_id")


def later_networks(db: str | Path) -> pl.DataFrame:
    with warehouse.connect(db) as con:
        return pl.concat(map(predictions, con.sql(NETWORKS).pl().partition_by("season")))


def prediction_errors(later: pl.DataFrame) -> list[float]:
    """Root mean squared errors, plain and then shrunk: first in the teams' later means, then in single matches."""
    teams = later.group_by("season", "team_id").agg(pl.mean("alpha_var", "plain", "shrunk"))
    return [
        ((rows[by] - rows["alpha_var"]) ** 2).mean() ** 0.5 for rows in (teams, later) for by in ("plain", "shrunk")
    ]


def report(name: str, later: pl.DataFrame) -> None:
    team_count = later.n_unique(["season", "team_id"])
    print(f"{name:40} {team_count:5} {len(later):8}", *(f"{error:12.3f}" for error in prediction_errors(later)))


if __name__ == "__main__":
    later = later_networks(sys.argv[1])
    print("Root mean squared error in a team's later mean, and in its single later matches")
    print(f"{'season':40} teams networks  mean: plain mean: shrunk match: plain match: shrunk")
    for season in later.partition_by("season"):
        report(season["season"][0], season)
    report("all", later)
