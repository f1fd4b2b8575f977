"""Every figure by name, with the caption that tells how to read it."""

import importlib
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from warehouse.report.selection import Selection


class Entry(NamedTuple):
    module: str
    shows: str
    in_paper: str
    caption: str

    @property
    def is_tracked(self) -> bool:
        return self.module == "tracked"


FIGURES = {
    "teams": Entry(
        "alpha",
        "α by team, with intervals",
        "",
        "The best estimate draws a team's mean toward the season's, the more so the fewer its matches. "
        "n counts its analysed first halves.",
    ),
    "ranks": Entry(
        "alpha",
        "Each team's matches, in order of rank",
        "Yamamoto, Fig. 5",
        "If α went with success, the boxes would drift one way from top to bottom.",
    ),
    "densities": Entry(
        "alpha",
        "The distribution of α in each season",
        "Yamamoto, Fig. 4",
        "One value a first half. A few far outliers may be off the axis.",
    ),
    "trend": Entry(
        "alpha",
        "A team's α, match by match",
        "",
        "One first half says little: much of this scatter is the luck of a few hundred passes.",
    ),
    "variance": Entry(
        "alpha",
        "A match's variance curve, with its fit",
        "Yamamoto, Fig. 3",
        "Dots show how unevenly the passes so far are spread over the 90 ordered pairs of outfield players. "
        "α is the value whose curve fits them best.",
    ),
    "correlations": Entry(
        "correlation",
        "Each season's correlations with α",
        "Yamamoto, Table 2",
        "An interval that crosses zero leaves the direction open.",
    ),
    "scatter": Entry(
        "correlation",
        "Pass accuracy and difficulty against α",
        "Yamamoto, Fig. 6",
        "One dot a first half. Difficulty is 1 − xPass, averaged over the completed passes.",
    ),
    "moving-average": Entry(
        "correlation",
        "Mean accuracy and difficulty along α",
        "Yamamoto, Fig. 7",
        "The ends of each line rest on the fewest matches.",
    ),
    "simex": Entry(
        "correlation",
        "The SIMEX correction",
        "Yamamoto, Fig. S-5",
        "Noise in α weakens a correlation. SIMEX adds more noise, then follows the curve back to none.",
    ),
    "passers": Entry(
        "xpass",
        "The passers furthest above expectation",
        "",
        "Completed less expected passes, by the xPass known as the ball is struck. n counts attempts.",
    ),
    "calibration": Entry(
        "xpass",
        "xPass against the share completed",
        "",
        "On the diagonal, passes are completed as often as the model says. No pass is scored by a model trained on it.",
    ),
    "importance": Entry(
        "xpass", "What xPass depends on", "", "The first model also sees where and when the pass ended."
    ),
    "network": Entry(
        "pitch",
        "A team's pass network",
        "",
        "Completed first-half passes among the ten most involved outfield players, each near the mean place of their "
        "passes. Arrows show the 30 busiest pairs, and any that tie with them.",
    ),
    "player-passes": Entry(
        "pitch",
        "A player's passes, coloured by difficulty",
        "",
        "By default, the player with the most passes. A failed pass ends where it was cut out or left the pitch.",
    ),
    "trajectory": Entry(
        "tracked",
        "A tracked pass's flight",
        "Anzer and Bauer, Fig. 1",
        "The model follows the ball as if nobody touched it.",
    ),
    "window": Entry(
        "tracked",
        "A tracked pass's direction window",
        "Anzer and Bauer, Fig. 2",
        "In the shaded directions some pass reaches the target before anyone else.",
    ),
    "reach": Entry(
        "tracked",
        "Reach circles at a tracked pass",
        "Anzer and Bauer, Fig. 3",
        "The ground that the target and the two opponents nearest to the meeting point can cover, in half seconds.",
    ),
    "options": Entry(
        "tracked",
        "The options at a tracked pass",
        "Anzer and Bauer, Fig. 4",
        "The xPass of the best pass to each team-mate, which can exceed that of the pass as it was struck. "
        "Rings mark the passer and the target, and each arrow is one second of running.",
    ),
    "paper": Entry(
        "method",
        "Our correlations beside the paper's",
        "Yamamoto, Table 2",
        "The paper does not say whether its model was class-weighted, so its one difficulty stands beside both kinds.",
    ),
    "variation": Entry(
        "method",
        "The relative error of one first half",
        "Yamamoto, Fig. S-6",
        "The standard error as a share of the estimate. Difficulty has one after `toolkit xpass --refits 50`.",
    ),
    "estimators": Entry(
        "method",
        "The estimator experiment",
        "Yamamoto, Fig. 2",
        "The report's α is the one from the variance, as in the paper.",
    ),
    "errors": Entry(
        "method",
        "True and simulated errors of α",
        "Yamamoto, Fig. S-4",
        "SIMEX must draw errors at the estimated α instead of the true one. The closer the two, the safer that is.",
    ),
}


def draw(name: str, chosen: "Selection") -> "Figure":
    """The figure, with its source named in the corner. Call it inside `canvas.styled`."""
    from warehouse.report.canvas import EDGE, GREY

    entry = FIGURES[name]
    module = importlib.import_module(f"warehouse.report.figures.{entry.module}")
    figure = getattr(module, name.replace("-", "_"))(chosen)
    figure.text(EDGE, 0.12, source_of(name, chosen), size=8, color=GREY, transform=figure.dpi_scale_trans)
    return figure


def source_of(name: str, chosen: "Selection") -> str:
    if chosen.is_simulated or name in ("estimators", "errors"):
        return "Simulated data"
    return "Tracking data" if FIGURES[name].is_tracked else "Data: StatsBomb"
