"""What α goes with."""

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from warehouse.report.canvas import BLUE, GREY, INK, RED, SERIES, listing, mark, percent, sheet
from warehouse.report.figures.seasons import by_season, season_key, which_seasons
from warehouse.report.selection import Selection, need
from warehouse.report.wording import MEASURES, NO_NETWORKS, NOT_CORRELATED, estimate, halves, number

MOST_SEASONS = 20
# The mean of fewer is mostly noise.
LEAST_IN_WINDOW = 8


def correlations(chosen: Selection) -> Figure:
    """Spearman's ρ in each season, as observed and as corrected. Yamamoto's Table 2."""
    shown = chosen.largest(MOST_SEASONS)
    rows = need(shown.query("correlations"), NOT_CORRELATED)
    seasons = [season for season in shown.seasons if season.id in rows["season"]]
    measures = [measure for measure in MEASURES if measure in rows["measure"]]
    key = [(mark(BLUE, "o", "-"), "Observed, 95% interval"), (mark(RED, "s", "-"), "Corrected for noise in α (SIMEX)")]
    names = [season.name for season in seasons]
    figure, panels = listing(
        "Correlation with α, season by season", which_seasons(chosen, shown), names, key, len(measures)
    )
    for panel, measure in zip(panels, measures, strict=True):
        part = rows.filter(measure=measure)
        places = np.array([[season.id for season in seasons].index(season) for season in part["season"]])
        panel.axvline(0, color=INK, linewidth=0.8)
        panel.hlines(places - 0.17, part["rho_low"], part["rho_high"], BLUE)
        panel.plot(part["rho"], places - 0.17, "o", color=BLUE, markersize=4)
        panel.hlines(places + 0.17, part["simex_low"], part["simex_high"], RED, linewidth=1)
        panel.plot(part["simex_rho"], places + 0.17, "s", color=RED, markersize=3.5)
        panel.set_xlabel(f"ρ with {MEASURES[measure]}")
    return figure


def scatter(chosen: Selection) -> Figure:
    """Pass accuracy and difficulty against α. Yamamoto's Fig. 6."""
    chosen = chosen.largest()
    places = need(chosen.query("places"), NO_NETWORKS)
    rows = chosen.rows("match_alpha", "match_id, team_id").join(places["team_id", "place"], on="team_id")
    results = chosen.query("correlations").rows_by_key("measure", named=True, unique=True)
    shades = colormaps["viridis"]
    order = "of the league" if places["is_league_rank"].all() else "by points per loaded match"
    key = [(mark(shades(0.0)), f"Top {order}"), (mark(shades(0.45)), "Mid-table"), (mark(shades(0.9)), "Bottom")]
    marked = rows.clear()
    if subject := chosen.match or chosen.team:
        marked = rows.filter(pl.col("match_id" if chosen.match else "team_id") == subject.id)
        key.append((mark(RED, markerfacecolor="none", markersize=8), "This match" if chosen.match else subject.name))
    subtitle = f"{chosen.season_names} · {halves(len(rows))}"
    figure, panels = _measure_panels("Accuracy and difficulty against α", subtitle, rows, key)
    for measure, panel in panels.items():
        colours = shades(0.9 * (rows["place"].to_numpy() - 1) / max(len(places) - 1, 1))
        panel.scatter(rows["alpha_var"], rows[measure], 15, colours, linewidths=0, rasterized=len(rows) > 1000)
        panel.scatter(marked["alpha_var"], marked[measure], 60, "none", edgecolors=RED, linewidths=1.2)
        if result := results.get(measure):
            panel.set_title(f"ρ = {estimate(result['rho'], result['rho_low'], result['rho_high'])}")
    return figure


def moving_average(chosen: Selection) -> Figure:
    """Mean accuracy and difficulty along α. Yamamoto's Fig. 7."""
    shown = chosen.largest(len(SERIES))
    rows = shown.rows("moving_averages", "alpha", f"network_count >= {LEAST_IN_WINDOW}")
    need(rows, f"It needs {LEAST_IN_WINDOW} first halves of similar α in one season. Load more matches.")
    subtitle = f"{which_seasons(chosen, shown)} · windows 0.4 wide with at least {halves(LEAST_IN_WINDOW)}"
    figure, panels = _measure_panels("Moving averages along α", subtitle, rows, season_key(shown, rows))
    for measure, panel in panels.items():
        for part, style in by_season(shown, rows):
            panel.plot(part["alpha"], part[measure], markevery=4, **style)
    return figure


def simex(chosen: Selection) -> Figure:
    """How ρ falls as noise is added to α, followed back to no noise. Yamamoto's Fig. S-5."""
    chosen = chosen.largest()
    rows = chosen.rows("simex_curves", "zeta", "estimator = 'alpha_var' and fitted_rho is not null")
    need(rows, NOT_CORRELATED)
    measures = [measure for measure in MEASURES if measure in rows["measure"]]
    key = [(mark(BLUE), "With noise added"), (mark(GREY, "", "-"), "Fitted quadratic"), (mark(RED, "s"), "No noise")]
    figure, panels = sheet("The SIMEX correction", chosen.season_names, 2.2, (1, len(measures)), key, has_titles=True)
    for panel, measure in zip(panels, measures, strict=True):
        part = rows.filter(measure=measure)
        observed, corrected = part.filter(zeta=0)["rho"][0], part["fitted_rho"][0]
        panel.plot(part["zeta"], part["fitted_rho"], color=GREY)
        panel.plot(part["zeta"], part["rho"], "o", color=BLUE)
        panel.plot(-1, corrected, "s", color=RED)
        panel.axhline(observed, color=BLUE, linestyle=":", linewidth=0.9)
        panel.axhline(corrected, color=RED, linestyle="--", linewidth=0.9)
        panel.set(xlabel="Added noise, ζ", ylabel=f"ρ with {MEASURES[measure]}", xticks=[-1, 0, 1, 2])
        panel.locator_params("y", nbins=5)
        panel.set_title(f"Observed {number(observed)}, corrected {number(corrected)}")
    return figure


def _measure_panels(title: str, subtitle: str, rows: pl.DataFrame, key: list) -> tuple[Figure, dict[str, Axes]]:
    """A panel along α for each measure that the rows have."""
    measures = [measure for measure in MEASURES if rows[measure].count()] or list(MEASURES)[:1]
    figure, panels = sheet(title, subtitle, 2.8, (1, len(measures)), key, has_titles=True)
    for panel, measure in zip(panels, measures, strict=True):
        panel.set(xlabel="α", ylabel=MEASURES[measure].capitalize())
        panel.locator_params(nbins=6, steps=[1, 2, 5, 10])
        panel.yaxis.set_major_formatter(percent)
    return figure, dict(zip(measures, panels, strict=True))
