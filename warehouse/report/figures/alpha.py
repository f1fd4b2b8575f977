"""α by team, by season and by match."""

import numpy as np
import polars as pl
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from warehouse.report.canvas import BLUE, GREY, INK, RED, SERIES, SKY, listing, mark, sheet
from warehouse.report.figures.seasons import by_season, season_key, which_seasons
from warehouse.report.selection import Selection, need
from warehouse.report.wording import NO_NETWORKS, halves, number

MOST_ROWS = 40
ALPHA_AXIS = "α (higher: passes go between fewer pairs of players)"


def teams(chosen: Selection) -> Figure:
    """Each team's α, with intervals."""
    chosen = chosen.largest()
    rows, subtitle = _both_ends(chosen, need(chosen.query("teams", team_id=None), NO_NETWORKS))
    has_intervals = rows["shrunk_alpha"].count() > 0
    key = [
        (mark(BLUE, "o", "-", linewidth=2.4), "Best estimate, 95% interval"),
        (mark(GREY, "o", "-", linewidth=0.8, markerfacecolor="white", markersize=4), "Plain mean, 95% interval"),
    ]
    key = key if has_intervals else [(mark(BLUE), "Mean")]
    notes = [f"{number(alpha)} (n = {count})" for alpha, count in rows.select("alpha", "network_count").rows()]
    key.append((mark(INK, "", ":", linewidth=1), "Season's mean"))
    figure, (panel,) = listing(
        "Teams from most to least concentrated", subtitle, rows["team_name"].to_list(), key, notes=notes
    )
    places, colours = np.arange(len(rows)) - 0.12 * has_intervals, _colours(chosen, rows)
    panel.axvline(rows["league_alpha"][0], color=INK, linestyle=":", linewidth=1)
    if has_intervals:
        panel.hlines(places + 0.34, rows["alpha_low"], rows["alpha_high"], GREY, linewidth=0.8)
        panel.scatter(rows["mean_alpha"], places + 0.34, 12, "white", edgecolors=GREY, linewidths=0.8, zorder=3)
        panel.hlines(places, rows["shrunk_low"], rows["shrunk_high"], colours, linewidth=2.4)
    panel.scatter(rows["alpha"], places, 34, colours, zorder=4)
    panel.set_xlabel(ALPHA_AXIS)
    return figure


def ranks(chosen: Selection) -> Figure:
    """Each team's matches as a box, in order of rank. Yamamoto's Fig. 5."""
    chosen = chosen.largest()
    rows, subtitle = _both_ends(chosen, need(chosen.query("places"), NO_NETWORKS))
    order = "league rank" if rows["is_league_rank"].all() else "points per loaded match"
    names = [f"{place}. {name}" for place, name in rows.select("place", "team_name").rows()]
    key = [(mark(BLUE, markersize=3), "A first half"), (Patch(color=SKY, alpha=0.4), "Middle 50%")]
    key.append((mark(INK, "|", markersize=9, markeredgewidth=1.6), "Median"))
    figure, (panel,) = listing(f"α by team, in order of {order}", subtitle, names, key)
    places = np.arange(len(rows))
    panel.use_sticky_edges = False
    panel.barh(places, rows["upper"] - rows["lower"], 0.7, rows["lower"], color=SKY, alpha=0.4)
    panel.vlines(rows["median"], places - 0.35, places + 0.35, INK, zorder=4)
    counts = rows["alphas"].list.len().to_numpy().astype(int)
    heights = np.repeat(places, counts) + np.random.default_rng(0).uniform(-0.2, 0.2, counts.sum())
    colours = np.repeat(_colours(chosen, rows), counts)
    panel.scatter(np.concatenate(rows["alphas"].to_list()), heights, 9, colours, linewidths=0, zorder=3)
    panel.set_xlabel(ALPHA_AXIS)
    return figure


def densities(chosen: Selection) -> Figure:
    """The distribution of α in each season. Yamamoto's Fig. 4."""
    shown = chosen.largest(len(SERIES))
    bins = need(shown.query("densities", column="alpha", width=0.2), NO_NETWORKS)
    key = season_key(shown, bins)
    figure, (panel,) = sheet("How α is distributed", which_seasons(chosen, shown), 2.9, key=key)
    for rows, style in by_season(shown, bins):
        panel.plot(rows["centre"], rows["density"], **style)
    panel.set(xlabel=ALPHA_AXIS, ylabel="Probability density", ylim=(0, None))
    return figure


def trend(chosen: Selection) -> Figure:
    """A team's α, match by match."""
    example = chosen.example()
    assert example.team
    rows = example.query("trend", count=2 * MOST_ROWS)
    venues = {True: " (home)", False: " (away)", None: ""}
    names = [f"{name}{venues[is_home]}" for name, is_home in rows.select("opponent_name", "is_home").rows()]
    notes = [
        f"{row['match_date'] or row['match_id']} · {row['result']} {row['goals_for']}–{row['goals_against']}"
        for row in rows.to_dicts()
    ]
    has_intervals = rows["alpha_mle"].count() > 0
    key = [(mark(BLUE), "α"), (mark(INK, "", ":", linewidth=1), "Team's mean")]
    key += [(mark(GREY, "|", "-", linewidth=1), "Maximum-likelihood α, 95% interval")] * has_intervals
    subtitle = f"{example.team.name} · {example.season_names} · {halves(len(rows))}"
    figure, (panel,) = listing("α match by match", subtitle, names, key, notes=notes)
    places = np.arange(len(rows))
    panel.axvline(rows["mean_alpha"][0], color=INK, linestyle=":", linewidth=1)
    if has_intervals:
        panel.hlines(places, rows["alpha_low"], rows["alpha_high"], GREY, linewidth=1)
        panel.scatter(rows["alpha_mle"], places, 40, GREY, marker="|")
    colours = [RED if chosen.match and match_id == chosen.match.id else BLUE for match_id in rows["match_id"]]
    panel.scatter(rows["alpha_var"], places, 30, colours, zorder=3)
    panel.set_xlabel(ALPHA_AXIS)
    return figure


def variance(chosen: Selection) -> Figure:
    """How unevenly a match's passes pile up, with the urn's fitted curve. Yamamoto's Fig. 3."""
    from pypolar import expected_variance

    chosen = chosen.example()
    assert chosen.match
    sides = chosen.query("variance_curves").to_dicts()
    key = [
        (mark(colour, marker, "-"), f"{side['team_name']}: α = {number(side['alpha_var'])}")
        for side, (colour, marker) in zip(sides, SERIES, strict=False)
    ]
    key.append((mark(GREY, "", ":"), "No preference: α = 0"))
    figure, (panel,) = sheet("The variance curve and its fit", f"{chosen.match.name} · first half", 3.0, key=key)
    for side, (colour, marker) in zip(sides, SERIES, strict=False):
        taus = np.arange(1, len(side["variances"]) + 1)
        panel.plot(taus, side["variances"], marker, color=colour, markersize=2.6, markeredgewidth=0, alpha=0.6)
        panel.plot(taus, expected_variance(taus, side["alpha_var"]), color=colour)
    taus = np.arange(max(len(side["variances"]) for side in sides) + 1)
    panel.plot(taus, expected_variance(taus, 0), ":", color=GREY)
    panel.set(xlabel="Passes so far, τ", ylabel="Variance of the passes per pair, σ²", xlim=(0, None), ylim=(0, None))
    return figure


def _colours(chosen: Selection, rows: pl.DataFrame) -> list[str]:
    marked = {team.id for team in chosen.chosen_teams()}
    return [RED if team_id in marked else BLUE for team_id in rows["team_id"]]


def _both_ends(chosen: Selection, rows: pl.DataFrame) -> tuple[pl.DataFrame, str]:
    """As many teams as one figure can name, the chosen ones among them, and a subtitle."""
    place = pl.int_range(pl.len())
    is_chosen = pl.col("team_id").is_in([team.id for team in chosen.chosen_teams()])
    shown = rows.filter((place < MOST_ROWS // 2) | (place >= len(rows) - MOST_ROWS // 2) | is_chosen)
    cut = f" · both ends of its {len(rows)} teams" if len(shown) < len(rows) else ""
    return shown, f"{chosen.season_names} · {halves(rows['season_network_count'][0])}{cut}"
