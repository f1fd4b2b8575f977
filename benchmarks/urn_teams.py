"""Team estimates: whether their intervals cover, and how well a team's first five matches predict its others.

Usage: python benchmarks/urn_teams.py WAREHOUSE
"""

import sys
from pathlib import Path

import numpy as np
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


def report_coverage(match_count: int) -> None:
    """How often the two 95% intervals hold the truth, in 500 simulated leagues of 16 teams."""
    teams, covered = np.repeat(np.arange(16), match_count), []
    for seed in range(500):
        truth = np.random.default_rng(seed).normal(0.7, 0.2, 16).clip(0.1)
        found = pypolar.compare_teams(pypolar.simulate_alpha_var(truth[teams], 150, len(teams), seed=seed), teams)
        limits = ((found.low, found.high), (found.shrunk_low, found.shrunk_high))
        covered.append([(low < truth) & (truth < high) for low, high in limits])
    plain, shrunk = np.mean(covered, axis=(0, 2))
    print(f"Simulated, {match_count} matches a team: the mean's interval covers {plain:.1%}, the shrunk {shrunk:.1%}")


if __name__ == "__main__":
    for match_count in (3, 20):
        report_coverage(match_count)
    later = later_networks(sys.argv[1])
    print("Root mean squared error in a team's later mean, and in its single later matches")
    print(f"{'season':40} teams networks  mean: plain mean: shrunk match: plain match: shrunk")
    for season in later.partition_by("season"):
        report(season["season"][0], season)
    report("all", later)
