"""How far the estimates of α can be trusted."""

import itertools

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.figure import Figure

from warehouse.report.canvas import BLUE, GREY, INK, RED, SERIES, listing, mark, percent, sheet
from warehouse.report.figures.seasons import by_season, season_key, which_seasons
from warehouse.report.selection import Selection, need
from warehouse.report.wording import MEASURES, count, number

ESTIMATORS = {"alpha_m": "From distinct pairs", "alpha_var": "From the variance", "alpha_mle": "Maximum likelihood"}
LENGTH_AXIS = "Passes, T"


def estimators(chosen: Selection) -> Figure:
    """Each estimator's mean and spread on simulated passes. Yamamoto's Fig. 2."""
    rows = chosen.con.sql("from estimator_experiment order by alpha, pass_count").pl()
    styles, key = _alpha_styles(need(rows, "Run `toolkit simulate --db FILE`."))
    subtitle = f"Simulated · {count(rows['trials'][0], 'sequence')} at each point · dotted lines are the true α"
    figure, panels = sheet(
        "The estimators on passes with a known α", subtitle, 4.2, (2, 3), key, has_titles=True, hspace=0.2, wspace=0.2
    )
    for (estimator, title), means, spreads in zip(ESTIMATORS.items(), panels[:3], panels[3:], strict=True):
        for alpha, style in styles.items():
            part = rows.filter(estimator=estimator, alpha=alpha)
            means.axhline(alpha, color=style["color"], linestyle=":", linewidth=0.9)
            means.plot(part["pass_count"], part["mean"], **style)
            spreads.plot(part["pass_count"], part["sd"], **style)
        means.set_title(title)
        spreads.set_xlabel(LENGTH_AXIS)
    for first, *others in (panels[:3], panels[3:]):
        for panel in others:
            panel.sharey(first)
        first.autoscale()
    panels[0].set_ylabel("Mean")
    panels[3].set(ylabel="Standard deviation", ylim=(0, None))
    return figure


def errors(chosen: Selection) -> Figure:
    """The errors that SIMEX draws beside the true ones. Yamamoto's Fig. S-4."""
    rows = chosen.con.sql("from error_experiment order by alpha, pass_count").pl()
    styles, key = _alpha_styles(need(rows, "Run `toolkit simulate --errors --db FILE`."))
    subtitle = f"Simulated · {count(rows['trials'][0], 'sequence')} at each point"
    figure, (shapes, distances) = sheet(
        "True and simulated errors of α", subtitle, 2.7, (1, 2), has_titles=True, wspace=0.3
    )
    curves = chosen.query("error_densities").partition_by("pass_count")
    for part, colour in zip(curves, (RED, BLUE), strict=False):
        label = f"T = {part['pass_count'][0]}"
        shapes.fill_between(part["error"], part["true_density"], color=colour, alpha=0.3, lw=0, label=f"True, {label}")
        shapes.plot(part["error"], part["simulated_density"], "--", color=colour, lw=1.2, label=f"Simulated, {label}")
    spread = 3 * rows["true_sd"].to_numpy().max()
    shapes.set(xlabel="Error", ylabel="Probability density", ylim=(0, None), xlim=(-spread, 1.7 * spread))
    shapes.set_title(f"At α = {number(max(styles))}")
    shapes.legend(loc="upper right")
    for alpha, style in styles.items():
        distances.plot(*rows.filter(alpha=alpha)["pass_count", "kl_divergence"], **style)
    distances.set(xlabel=LENGTH_AXIS, ylabel="Kullback-Leibler divergence", ylim=(0, None))
    distances.set_title("How far the two differ")
    distances.legend(*zip(*key, strict=True), loc="upper right", ncols=2, columnspacing=1)
    distances.set_ylim(top=distances.get_ylim()[1] * 1.3)
    return figure


def variation(chosen: Selection) -> Figure:
    """The relative error of one match's difficulty and α. Yamamoto's Fig. S-6."""
    shown = chosen.largest(len(SERIES))
    alphas = need(shown.query("densities", column="alpha_variation", width=0.05), "Run `toolkit estimate`.")
    difficulties = shown.query("densities", column="difficulty_variation", width=0.002)
    parts = [(bins, name) for bins, name in ((difficulties, "mean pass difficulty"), (alphas, "α")) if len(bins)]
    title, key = "How noisy one first half is", season_key(shown, alphas)
    figure, panels = sheet(title, which_seasons(chosen, shown), 2.5, (1, len(parts)), key)
    for panel, (bins, name) in zip(panels, parts, strict=True):
        for rows, style in by_season(shown, bins):
            panel.plot(rows["centre"], rows["density"], **style)
        panel.set(xlabel=f"Standard error as a share of {name}", ylabel="Probability density", ylim=(0, None))
        panel.locator_params("x", nbins=12 // len(parts), steps=[1, 2, 5, 10])
        panel.xaxis.set_major_formatter(percent)
    return figure


def paper(chosen: Selection) -> Figure:
    """This warehouse's correlations beside the published ones. Yamamoto's Table 2."""
    rows = chosen.rows("paper_comparison", "competition_name, position", "our_low is not null")
    need(rows, "Load the paper's seasons, with models: `toolkit build-warehouse --paper`.")
    measures = {**MEASURES, "balanced_difficulty": "class-weighted difficulty"}
    parts = rows.partition_by("figure")
    names = [f"{league}: {measures[measure]}" for league, measure in parts[0]["competition_name", "measure"].rows()]
    key = [(mark(INK, "s", "-", markerfacecolor="white"), "Published, 95% interval"), (mark(BLUE, "o", "-"), "Here")]
    figure, panels = listing(
        "Our correlations beside the paper's", "Spearman's ρ with α", names, key, len(parts), room=4
    )
    for panel, part in zip(panels, parts, strict=True):
        places = np.arange(len(part))
        panel.axvline(0, color=GREY, linewidth=0.8)
        panel.hlines(places - 0.17, part["paper_low"], part["paper_high"], INK, linewidth=1)
        panel.plot(part["paper_value"], places - 0.17, "s", color=INK, markerfacecolor="white", markersize=4)
        panel.hlines(places + 0.17, part["our_low"], part["our_high"], BLUE)
        panel.plot(part["our_value"], places + 0.17, "o", color=BLUE, markersize=4)
        panel.set_xlabel("Observed ρ" if part["figure"][0] == "rho" else "ρ corrected by SIMEX")
        panel.locator_params("x", nbins=4, steps=[1, 2, 5, 10])
    return figure


def _alpha_styles(rows: pl.DataFrame) -> tuple[dict[float, dict], list]:
    """A line style for each true α, and the key to them."""
    alphas = rows["alpha"].unique(maintain_order=True).to_list()
    colours = colormaps["viridis"](np.linspace(0, 0.85, len(alphas)))
    styles = {
        alpha: {"color": colour, "marker": marker, "markersize": 3.5, "linewidth": 1.2}
        for alpha, colour, (_, marker) in zip(alphas, colours, itertools.cycle(SERIES))
    }
    return styles, [(mark(style["color"], style["marker"], "-"), f"α = {alpha:g}") for alpha, style in styles.items()]
