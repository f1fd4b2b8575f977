"""Passes from events, on a pitch."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.ticker import FuncFormatter

from warehouse.report.canvas import BLUE, EDGE, GREY, INK, WIDTH, fit, percent, sheet
from warehouse.report.selection import Selection, need
from warehouse.report.wording import NO_NETWORKS, NOT_SCORED, count, halves, number

LISTED_PAIRS = 5
# In yards: the discs of two players are kept this far apart.
DISC_GAP = 9.5
DRAWN_PAIRS = 30
# An arrow needs this many passes to be at its thickest, however few the team made.
THICKEST_FROM = 10
# Light for an easy pass and dark for a hard one, without the yellow that a pitch would swallow.
DIFFICULTY = ListedColormap(colormaps["viridis"](np.linspace(0.88, 0, 256)))


def network(chosen: Selection) -> Figure:
    """Who passes to whom: a team's first half, or all its first halves of a season."""
    example = chosen.example()
    assert example.team and example.match
    is_season = bool(chosen.team and not chosen.match)
    totals = example.query("network_totals", match_id=None if is_season else example.match.id)
    match_ids, pass_count, mean_alpha = totals.row(0)
    players = need(example.query("network", match_ids=match_ids), NO_NETWORKS).to_dicts()
    seats = {player["player_id"]: seat for seat, player in enumerate(players)}
    pairs = sorted(
        (passes, seat, seats[recipient])
        for seat, player in enumerate(players)
        for recipient, passes in player["recipients"] or []
        if recipient in seats
    )
    subject = (
        f"{example.season_names} · {halves(len(match_ids))}" if is_season else f"{example.match.name} · first half"
    )
    subtitle = f"{subject} · {count(pass_count, 'pass', 'passes')} · {'mean ' * is_season}α = {number(mean_alpha)}"
    figure, (panel,) = sheet(f"Pass network: {example.team.name}", subtitle, 4.2, margins=(EDGE, 2.75, 0.55))
    draw_pitch(panel, pitch_type="statsbomb")
    panel.set_xlabel("Attacking from left to right →")

    places = spread(np.array([(player["x"], player["y"]) for player in players]), DISC_GAP)
    sizes = np.array([220 + 380 * player["touch_count"] / players[0]["touch_count"] for player in players])
    for passes, source, target in pairs:
        if passes >= pairs[-DRAWN_PAIRS:][0][0]:
            share = passes / max(pairs[-1][0], THICKEST_FROM)
            style = f"simple,tail_width={0.4 + 4.6 * share**1.5},head_width={3 + 7 * share},head_length={4 + 4 * share}"
            gaps = {"shrinkA": sizes[source] ** 0.5 / 2, "shrinkB": sizes[target] ** 0.5 / 2 + 1}
            shape = {"arrowstyle": style, "connectionstyle": "arc3,rad=0.13", "linewidth": 0, **gaps}
            panel.add_artist(FancyArrowPatch(*places[[source, target]], color=BLUE, alpha=0.15 + 0.8 * share, **shape))
    panel.scatter(places[:, 0], places[:, 1], sizes, "white", edgecolors=INK, linewidths=1.2, zorder=3)
    # Numbers change hands within a season, and bare event files have none.
    shirts = [player["jersey_number"] for player in players]
    tags = list(map(str, shirts)) if len(set(shirts) - {None}) == len(shirts) else list("ABCDEFGHIJ")
    for (x, y), tag in zip(places, tags, strict=False):
        panel.text(x, y, tag, ha="center", va="center_baseline", weight="bold", zorder=4)

    names = [(tag, player["name"] or "", player["touch_count"]) for tag, player in zip(tags, players, strict=False)]
    busiest = [
        ("", f"{tags[source]} → {tags[target]}", passes) for passes, source, target in pairs[::-1][:LISTED_PAIRS]
    ]
    _side_list(figure, {"Passes made and received": names, "Most-used pairs": busiest})
    return figure


def player_passes(chosen: Selection) -> Figure:
    """A player's passes in a season or a match, coloured by difficulty."""
    chosen = chosen.largest()
    match_ids = chosen.query("chosen_matches")["match_id"].to_list()
    rows = chosen.query("player_passes", match_ids=match_ids, player_id=chosen.player and chosen.player.id)
    need(rows, f"No scored pass fits this choice. {NOT_SCORED}" if chosen.player else NOT_SCORED)
    subject = chosen.match.name if chosen.match else f"{rows['team_name'][0]} · {chosen.season_names}"
    title = f"Passes by difficulty: {rows['player_name'][0]}"
    figure, panels = sheet(title, subject, 2.9, (1, 2), margins=(EDGE, EDGE, 1.0), has_titles=True, wspace=0.02)
    scale = ScalarMappable(Normalize(0, 1), DIFFICULTY)
    for panel, is_complete in zip(panels, (True, False), strict=True):
        draw_pitch(panel, pitch_type="statsbomb")
        part = rows.filter(is_complete=is_complete)
        panel.set_title(f" {len(part):,} {'completed' if is_complete else 'failed'}")
        if len(part):
            # In a crowd the easy passes fade, so that the hard ones show.
            opacity = np.clip(120 / len(rows) + 1.2 * part["difficulty"].to_numpy(), 0.15, 0.95)
            moves = part.select("x", "y", pl.col("end_x") - pl.col("x"), pl.col("end_y") - pl.col("y"))
            colours = scale.to_rgba(part["difficulty"].to_numpy(), opacity)
            draw_arrows(panel, moves, color=colours, width=0.003, headwidth=4.5, rasterized=len(rows) > 200)
    bar = figure.add_axes((0.33, 0.8 / figure.get_figheight(), 0.34, 0.1 / figure.get_figheight()))
    label = "Difficulty, 1 − xPass · attacking from left to right"
    figure.colorbar(scale, bar, orientation="horizontal", label=label, format=FuncFormatter(percent))
    return figure


def draw_pitch(panel: Axes, **options: Any) -> None:
    from mplsoccer import Pitch

    Pitch(line_color="#c3cad2", pitch_color="#f7f9f7", linewidth=1, line_zorder=0.5, **options).draw(panel)


def draw_arrows(panel: Axes, moves: pl.DataFrame, **style: Any) -> None:
    """An arrow for each row of x, y and the move along each, in the pitch's own units."""
    panel.quiver(*moves.to_numpy().T, angles="xy", scale_units="xy", scale=1, zorder=3, **style)


def spread(places: np.ndarray, gap: float) -> np.ndarray:
    """The places, pushed just far enough apart for their labels."""
    turns = np.arange(len(places))
    # Equal places need a direction to part in.
    moved = places + 1e-6 * np.column_stack([np.cos(turns), np.sin(turns)])
    for _ in range(100):
        apart = moved[:, None] - moved
        distances = np.linalg.norm(apart, axis=2, keepdims=True)
        moved = moved + 0.3 * (apart / np.maximum(distances, 1e-12) * np.maximum(gap - distances, 0)).sum(axis=1)
    return moved


def _side_list(figure: Figure, groups: dict[str, list[tuple[str, str, int]]]) -> None:
    left, height, at = WIDTH - 2.65, figure.get_figheight() - 1.02, figure.dpi_scale_trans
    for heading, lines in groups.items():
        figure.text(left, height, heading, color=GREY, transform=at)
        for tag, name, amount in lines:
            height -= 0.225
            figure.text(left, height, tag, weight="bold", transform=at)
            figure.text(left + 0.28 * bool(tag), height, fit(name, 1.75), transform=at)
            figure.text(WIDTH - EDGE, height, f"{amount:,}", ha="right", color=GREY, transform=at)
        height -= 0.4
