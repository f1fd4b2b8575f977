"""One tracked pass: Anzer and Bauer's Figs. 1 to 4."""

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch, Wedge

from warehouse.report.canvas import BLUE, EDGE, GREEN, GREY, INK, RED, Key, fit, mark, sheet
from warehouse.report.figures.pitch import DIFFICULTY, draw_arrows, draw_pitch
from warehouse.report.selection import Selection, need
from warehouse.report.wording import chance, number
from warehouse.tracking.pictures import PassPicture, pass_picture

NOT_TRACKED = "Add tracking data with `toolkit tracking FOLDER`."
PITCH_HEIGHT = 4.9
# An option's label, in metres of the pitch.
LABEL_SIZE = np.array([6.6, 3.2])
MODELLED = (mark(GREEN, "", "-", linewidth=2), "Modelled ball")


def trajectory(chosen: Selection) -> Figure:
    """The modelled flight over the tracked ball, from above and from the side."""
    picture = _picture(chosen)
    key = [MODELLED, (mark(INK, markersize=3), "Tracked ball")]
    figure, pitch = _scene(chosen, picture, "The ball's flight", key, bottom=1.95)
    side = figure.add_axes((0.2, 0.8 / figure.get_figheight(), 0.68, 1.0 / figure.get_figheight()))
    modelled, observed = picture.modelled, picture.observed
    for panel, across, up in ((pitch, "x", "y"), (side, "seconds", "z")):
        panel.plot(modelled[across], modelled[up], color=GREEN, linewidth=2, zorder=5)
        panel.plot(observed[across], observed[up], "o", color=INK, markersize=2.5, zorder=6)
    side.set(xlabel="Seconds after the kick", ylabel="Height, m", ylim=(-0.2, max(2, side.get_ylim()[1])))
    return figure


def reach(chosen: Selection) -> Figure:
    """The ground that the target and the opponents nearest to the ball's end can cover."""
    picture = _picture(chosen)
    horizons = picture.circles["seconds"].unique().sort()
    key = [MODELLED, (mark(GREY, markerfacecolor="none", markersize=9), f"Reach in up to {horizons[-1]:g} s")]
    key.append((mark(INK, "X", markersize=7), f"Meeting point, {number(picture.details['meeting_seconds'], '.1f')} s"))
    figure, panel = _scene(chosen, picture, "Who can reach the ball", key)
    meeting = picture.details["meeting_x"], picture.details["meeting_y"]
    distance = (pl.col("x") - meeting[0]) ** 2 + (pl.col("y") - meeting[1]) ** 2
    rivals = picture.players.filter(role="opponent").sort(distance)["player_id"].head(2).to_list()
    for circle in picture.circles.filter((pl.col("role") == "target") | pl.col("player_id").is_in(rivals)).to_dicts():
        colour = RED if circle["role"] == "opponent" else BLUE
        shades = {"facecolor": (colour, 0.05), "edgecolor": (colour, 0.6), "linewidth": 0.8}
        panel.add_artist(Circle((circle["x"], circle["y"]), circle["radius"], **shades))
    panel.plot(picture.modelled["x"], picture.modelled["y"], color=GREEN, linewidth=2, zorder=2)
    panel.plot(*meeting, "X", color=INK, markersize=7, zorder=6)
    return figure


def window(chosen: Selection) -> Figure:
    """The directions in which some pass reaches the target first."""
    picture = _picture(chosen)
    details = picture.details
    width = details["direction_window"] or 0
    key = [MODELLED, (Patch(color=BLUE, alpha=0.2, linewidth=0), f"Direction window, {width:.0f}°")]
    figure, panel = _scene(chosen, picture, "The room for error", key)
    if (start := details["direction_start"]) is not None:
        kick = details["kick_x"], details["kick_y"]
        length = np.hypot(details["meeting_x"] - kick[0], details["meeting_y"] - kick[1]) + 4
        panel.add_artist(Wedge(kick, length, start, start + width, color=BLUE, alpha=0.2, linewidth=0))
    panel.plot(picture.modelled["x"], picture.modelled["y"], color=GREEN, linewidth=2, zorder=2)
    return figure


def options(chosen: Selection) -> Figure:
    """The xPass of the best pass to each team-mate."""
    picture = _picture(chosen)
    key = [(mark(DIFFICULTY(0.0), "", "-"), "Safe"), (mark(DIFFICULTY(1.0), "", "-"), "Unlikely")]
    key.append((mark(GREY, "", "-", linewidth=3.5), "Chosen"))
    figure, panel = _scene(chosen, picture, "The passer's options", key)
    kick = np.array([picture.details["kick_x"], picture.details["kick_y"]])
    places = picture.options["x", "y"].to_numpy()
    labels = _label_places(places, picture.players["x", "y"].to_numpy(), kick)
    for option, place, (x, y) in zip(picture.options.to_dicts(), places, labels, strict=True):
        line = {"color": DIFFICULTY(1 - option["xpass"]), "linewidth": 3.5 if option["is_chosen"] else 1.3}
        panel.plot(*np.column_stack([kick, place]), zorder=2, **line)
        box = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": line["color"], "alpha": 0.9}
        weight = "bold" if option["is_chosen"] else "normal"
        panel.text(x, y, chance(option["xpass"]), ha="center", va="center", weight=weight, bbox=box, zorder=7)
    return figure


def _label_places(places: np.ndarray, players: np.ndarray, kick: np.ndarray) -> list[np.ndarray]:
    """Beside each place: clear of the other labels, then of the players, then as far from the kick as can be."""
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = np.column_stack([np.cos(turns), np.sin(turns)])
    offsets = (LABEL_SIZE / 2 + 1.2) * ring / np.abs(ring).max(axis=1, keepdims=True)
    labels: list[np.ndarray] = []
    for place in places:
        spots = place + np.vstack([offsets, 2 * offsets])
        costs = np.repeat([0.0, 2], len(ring)) - 0.01 * np.linalg.norm(spots - kick, axis=1)
        costs += 0.05 * np.linalg.norm(spots - place, axis=1) + 10 * (np.abs(spots) > (53, 36)).any(axis=1)
        for others, room, cost in ((labels, LABEL_SIZE, 100), (players, LABEL_SIZE / 2 + 1, 3)):
            apart = np.abs(spots[:, None] - np.reshape(others, (-1, 2)))
            costs += cost * (apart < room).all(axis=2).sum(axis=1)
        labels.append(spots[costs.argmin()])
    return labels


def _picture(chosen: Selection) -> PassPicture:
    if chosen.tracked_match and chosen.pass_id is not None:
        return pass_picture(chosen.con, chosen.tracked_match.id, chosen.pass_id)
    found = chosen.query("choice/tracked_pass", match_id=chosen.tracked_id)
    return pass_picture(chosen.con, *need(found, NOT_TRACKED).row(0))


def _scene(chosen: Selection, picture: PassPicture, title: str, key: Key, bottom: float = 0.4) -> tuple[Figure, Axes]:
    """A pitch with everyone's place at the kick, and where a second's running would take them."""
    details, players = picture.details, picture.players
    outcome = "completed" if details["is_complete"] else "failed"
    who = f"{fit(details['player_name'], 1.6)} to {fit(details['target_name'], 1.6)}"
    subtitle = (
        f"{who} · {outcome} · xPass {chance(details['xpass'])} · pass {details['pass_id']} of {details['match_id']}"
    )
    side = f"Passer's team {'→' if details['attack_direction'] > 0 else '←'}"
    sides = [(mark(BLUE, markersize=7), side), (mark(RED, "s", markersize=6.5), "Opponents")]
    figure, (panel,) = sheet(title, subtitle, PITCH_HEIGHT, key=[*sides, *key], margins=(EDGE, EDGE, bottom))
    draw_pitch(panel, pitch_type="skillcorner", pitch_length=105, pitch_width=68)
    is_opponent = pl.col("role") == "opponent"
    for team, colour, marker in ((players.filter(~is_opponent), BLUE, "o"), (players.filter(is_opponent), RED, "s")):
        draw_arrows(panel, team["x", "y", "vx", "vy"], color=colour, alpha=0.7, width=0.002)
        panel.scatter(team["x"], team["y"], 55, colour, marker=marker, edgecolors="white", linewidths=0.8, zorder=4)
    pair = players.filter(pl.col("role").is_in(["passer", "target"]))
    panel.scatter(pair["x"], pair["y"], 150, "none", edgecolors=INK, linewidths=1.2, zorder=4)
    return figure, panel
