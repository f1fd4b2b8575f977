"""xPass from events: the passers and the model."""

import numpy as np
from matplotlib.figure import Figure

from warehouse.report.canvas import BLUE, GREY, INK, RED, fit, listing, mark, percent, sheet
from warehouse.report.selection import Selection, need
from warehouse.report.wording import NOT_SCORED, XPASS_MODELS, count
from warehouse.schema import statement

SHOWN_FEATURES = 14
COLOURS = dict(zip(XPASS_MODELS, ((BLUE, "o"), (RED, "s")), strict=True))
# The weighty features whose names do not explain them.
FEATURES = {
    "x": "start, up the pitch",
    "end_x": "end, up the pitch",
    "height_id": "ground, low or high pass",
    "cos_angle": "aimed forward",
    "toward_goal": "aimed toward goal",
    "from_own_goal": "aimed away from own goal",
    "ahead_x": "20 yards on: up the pitch",
    "ahead_width": "20 yards on: width",
    "ahead_goal_distance": "20 yards on: distance to goal",
    "flight_seconds": "time in flight",
    "flight_length": "length",
    "flight_dx": "yards gained",
    "flight_gain": "yards gained toward goal",
    "flight_room_share": "length over room to the line",
    "flight_slack": "slowness for its length",
    "end_to_line": "end, distance to a line",
    "end_goal_distance": "end, distance to goal",
    "end_width": "end, width",
    "previous_seconds": "time since the last event",
}


def passers(chosen: Selection) -> Figure:
    """Who completes the most passes beyond what was expected, and at what risk."""
    chosen = chosen.largest()
    # A file from an earlier release lacks this macro until its next write, so the connection gets a copy of its own.
    chosen.con.execute(statement("xpass/summaries/rates").replace("macro _xpass.", "temp macro "))
    rows = need(chosen.query("passers"), NOT_SCORED)
    names = [
        name if chosen.team else f"{fit(name, 1.9)} · {fit(team, 1.9)}"
        for name, team in rows["name", "team_name"].rows()
    ]
    subject = chosen.match.name if chosen.match else chosen.season_names
    subtitle = f"{subject} · at least {count(max(rows['least_attempts'][0], 1), 'pass', 'passes')}"
    title = f"Top passers: {chosen.team.name}" if chosen.team else "Top passers"
    notes = [f"n = {attempts:,}" for attempts in rows["attempts"]]
    figure, (gains, risks) = listing(title, subtitle, names, columns=2, notes=notes, room=4, width_ratios=(2.2, 1))
    places, gain, margin = np.arange(len(rows)), 100 * rows["over_performance"], 196 * rows["over_performance_se"]
    gains.axvline(0, color=INK, linewidth=0.8)
    gains.hlines(places, gain - margin, gain + margin, BLUE)
    gains.plot(gain, places, "o", color=BLUE)
    gains.set_xlabel("Extra completions in 100, 95% interval")
    risks.barh(places, rows["risk"], 0.55, color=GREY)
    risks.set_xlabel("Expected to fail")
    risks.locator_params("x", nbins=3)
    risks.xaxis.set_major_formatter(percent)
    return figure


def calibration(chosen: Selection) -> Figure:
    """The share completed against the share expected, for each tenth of the passes."""
    rows, sample = chosen.model_rows("xpass_calibration", "decile")
    need(rows, NOT_SCORED)
    key = [(mark(*COLOURS[name], "-"), label) for name, label in XPASS_MODELS.items()]
    subtitle = f"{sample} · {rows.filter(model_name='xpass')['pass_count'].sum():,} passes, in tenths by xPass"
    figure, (shares, gaps) = sheet("Is xPass calibrated?", subtitle, 2.9, (1, 2), key, wspace=0.28)
    shares.plot([0, 1], [0, 1], ":", color=INK, linewidth=1)
    gaps.axhline(0, linestyle=":", color=INK, linewidth=1)
    for name, (colour, marker) in COLOURS.items():
        expected, completed = rows.filter(model_name=name)["mean_xpass", "completion_rate"]
        shares.plot(expected, completed, color=colour, marker=marker, markersize=4, linewidth=1)
        gaps.plot(expected, 100 * (completed - expected), color=colour, marker=marker, markersize=4, linewidth=1)
    widest = max(2, *map(abs, gaps.get_ylim()))
    shares.set(ylabel="Completed", ylim=(0, 1.03))
    gaps.set(ylabel="Completed less expected, in 100", ylim=(-widest, widest))
    for axis in (shares.xaxis, shares.yaxis, gaps.xaxis):
        axis.set_major_formatter(percent)
    for panel in (shares, gaps):
        panel.set(xlabel="Mean xPass", xlim=(0, 1.03))
    return figure


def importance(chosen: Selection) -> Figure:
    """The features that each model leans on most."""
    rows = need(chosen.query("importance", count=SHOWN_FEATURES), NOT_SCORED)
    names = [
        FEATURES.get(feature, feature.removesuffix("_id").replace("_", " ")).capitalize() for feature in rows["feature"]
    ]
    subtitle = f"The {len(rows)} features with the largest share of the trees' gain in either model"
    figure, panels = listing("What xPass depends on", subtitle, names, columns=2)
    for panel, (name, label) in zip(panels, XPASS_MODELS.items(), strict=True):
        panel.barh(np.arange(len(rows)), rows[name].fill_null(0), 0.6, color=COLOURS[name][0])
        panel.set(xlabel=label, xlim=(0, 1.05 * np.nanmax(rows[list(XPASS_MODELS)].to_numpy())))
        panel.xaxis.set_major_formatter(percent)
    return figure
