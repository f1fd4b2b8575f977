"""From the noisy α of single matches to what can be said about the teams of one season."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from pypolar.arguments import Floats

# A team's own spread is blended with the league's, which counts as this many matches.
LEAGUE_DEGREES = 4
GRID_POINTS = 400


class TeamEstimates(NamedTuple):
    """One entry for each of `teams`, and the Kruskal-Wallis test that they do not differ. NaN where none exists."""

    teams: np.ndarray
    low: Floats
    high: Floats
    shrunk: Floats
    shrunk_low: Floats
    shrunk_high: Floats
    statistic: float
    p_value: float


def compare_teams(alphas: ArrayLike, teams: ArrayLike) -> TeamEstimates:
    """A 95% interval for each team's mean α, an estimate shrunk toward the league, and a test of any difference.

    `alphas` has one value a network, and `teams` says whose it is. Until some team has two networks, luck cannot be
    told from a real difference, and everything is NaN.
    """
    alphas = np.asarray(alphas, dtype=float)
    labels, team, counts = np.unique(teams, return_inverse=True, return_counts=True)
    if alphas.ndim != 1 or alphas.shape != team.shape or not np.isfinite(alphas).all():
        raise ValueError("expected one finite alpha and one team for each network")
    means = np.bincount(team, alphas) / counts
    squares = np.bincount(team, (alphas - means[team]) ** 2)
    degrees = len(alphas) - len(labels)
    if np.allclose(alphas, means[team], rtol=1e-12, atol=0):
        nothing = np.full(len(labels), np.nan)
        return TeamEstimates(labels, nothing, nothing, nothing, nothing, nothing, np.nan, np.nan)
    match_variance = squares.sum() / degrees
    # Teams with a high α vary more, so the league's spread alone would not do; three matches' spread is too rough.
    blended = (LEAGUE_DEGREES * match_variance + squares) / (LEAGUE_DEGREES + counts - 1)
    reach = stats.t.ppf(0.975, np.minimum(LEAGUE_DEGREES + counts - 1, degrees)) * np.sqrt(blended / counts)
    shrunk, shrunk_sd = _shrink(means, match_variance / counts)
    shrunk_reach = stats.t.ppf(0.975, degrees) * shrunk_sd
    test = stats.kruskal(*(alphas[team == each] for each in range(len(labels)))) if len(labels) > 1 else (np.nan,) * 2
    return TeamEstimates(
        labels, means - reach, means + reach, shrunk, shrunk - shrunk_reach, shrunk + shrunk_reach, *test
    )


def _shrink(means: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """Each team's posterior mean and standard deviation, when true values scatter normally about the league's.

    A season says little about how wide that scatter is, and its best estimate is often zero, which would make all
    teams equal. So the result is averaged over it, with a uniform prior on how far a typical team is shrunk.
    """
    typical_pull = (np.arange(GRID_POINTS)[:, None] + 0.5) / GRID_POINTS
    # Squaring puts more grid points where teams differ widely; the log-weight below undoes it.
    scatter = (1 / typical_pull**2 - 1) / np.mean(1 / noise)
    precision = 1 / (scatter + noise)
    league_variance = 1 / precision.sum(axis=1, keepdims=True)
    league = league_variance * (precision * means).sum(axis=1, keepdims=True)
    misfit = (precision * (means - league) ** 2 - np.log(precision)).sum(axis=1, keepdims=True)
    log_weight = np.log(typical_pull) + (np.log(league_variance) - misfit) / 2
    weight = np.exp(log_weight - log_weight.max())
    weight /= weight.sum()
    pull = noise * precision
    centres = means + pull * (league - means)
    shrunk = (weight * centres).sum(axis=0)
    variance = (weight * ((1 - pull) * noise + pull**2 * league_variance + (centres - shrunk) ** 2)).sum(axis=0)
    return shrunk, np.sqrt(variance)
