"""What the figures draw, against the simulator's files and the warehouse's rows."""

import collections
import html
import itertools
import json
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from PIL import Image

import warehouse
from tests.report.awkward import FIRST_ID, LONG, MARKUP
from warehouse.report import figure
from warehouse.report.canvas import fit, width_of
from warehouse.report.catalogue import FIGURES
from warehouse.report.figures import alpha
from warehouse.report.figures.pitch import spread


def rows(db, query):
    with warehouse.connect(db) as con:
        return con.sql(query).fetchall()


def passes_in(db, match_id, team_id):
    events = json.loads((db.parent / f"league/events/{match_id}.json").read_bytes())
    return [event for event in events if "pass" in event and event["team"]["id"] == team_id]


def network_pairs(db, match_id, team_id):
    """The shirt numbers of each completed first-half pass between outfield players."""
    passes = [
        event for event in passes_in(db, match_id, team_id) if event["period"] == 1 and "outcome" not in event["pass"]
    ]
    pairs = [(event["player"]["id"] % 100, event["pass"]["recipient"]["id"] % 100) for event in passes]
    return [pair for pair in pairs if 1 not in pair]


def test_a_figure_is_saved_as_png_or_svg(toolkit, awkward, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert toolkit("figure", "trend", "--db", awkward, "--team", "besiktas")[0] == 0
    with Image.open("trend.png") as image:
        assert (image.format, image.width) == ("PNG", 1440)
    assert toolkit("figure", "teams", "--db", awkward, "--out", "t.svg")[0] == 0
    assert {MARKUP, "浦和レッズ", "Simulated data"} <= set(ElementTree.parse("t.svg").getroot().itertext())
    assert [row["figure"] for row in json.loads(toolkit("figure", "--format", "json")[1])] == list(FIGURES)


def test_a_name_with_a_tilde_is_a_file_here(toolkit, awkward, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert toolkit("figure", "densities", "--db", awkward, "--out", "~draft.svg")[0] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["~draft.svg"]


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["netwrk"], "network"),
        (["teams", "--out", "teams.txt"], ".png or .svg"),
        (["paper"], "--paper"),
        (["options", "--pass", "3"], "--match"),
        (["options", "--match", "simulated-0", "--pass", "none"], "no tracked pass"),
        (["options", "--match", "900001"], "tracked pass"),
        (["network", "--match", "simulated-0"], "only tracking"),
        (["player-passes", "--player", "no. 8"], "fits 20 players"),
    ],
)
def test_a_figure_that_cannot_be_drawn_says_why(toolkit, awkward, tmp_path, monkeypatch, arguments, hint):
    monkeypatch.chdir(tmp_path)
    status, _, message = toolkit("figure", *arguments, "--db", awkward)
    assert status == 2
    assert hint in message
    assert not list(tmp_path.iterdir())


def test_each_team_is_drawn_at_its_estimate_and_interval(awkward):
    settings_before = dict(matplotlib.rcParams)
    (panel,) = figure("teams", awkward).axes
    teams = rows(awkward, "select team_name, shrunk_alpha, shrunk_low, shrunk_high from team_alpha order by 2 desc")
    *_, intervals, dots = panel.collections
    drawn = np.column_stack([dots.get_offsets()[:, 0], np.array(intervals.get_segments())[:, :, 0]])
    assert drawn.tolist() == [list(team[1:]) for team in teams]
    labels = [text.get_text() for text in panel.texts[::2]]
    assert [label[-3:] for label in labels] == [team[0][-3:] for team in teams]
    assert len(set(labels)) == 20
    assert dict(matplotlib.rcParams) == settings_before


def test_of_too_many_teams_the_ends_and_the_chosen_one_are_named(awkward, monkeypatch):
    monkeypatch.setattr(alpha, "MOST_ROWS", 4)
    ids, names = zip(
        *rows(awkward, "select team_id, team_name from team_alpha order by shrunk_alpha desc"), strict=True
    )
    labels = [text.get_text() for text in figure("teams", awkward, team=ids[9]).axes[0].texts[::2]]
    assert [label[-3:] for label in labels] == [names[place][-3:] for place in (0, 1, 9, 18, 19)]


def test_the_variance_curve_is_that_of_the_passes(awkward):
    pairs = network_pairs(awkward, 900001, FIRST_ID)
    edges = list(itertools.permutations(range(2, 12), 2))
    variances = [np.var([pairs[:tau].count(edge) for edge in edges]) for tau in range(1, len(pairs) + 1)]
    dots, curve, *_ = figure("variance", awkward, match=900001).axes[0].lines
    assert dots.get_ydata() == pytest.approx(variances)
    # A least-squares fit is closer than the same curve made a tenth higher or lower.
    misses = [np.sum((scale * curve.get_ydata() - variances) ** 2) for scale in (0.9, 1, 1.1)]
    assert np.argmin(misses) == 1


def test_a_density_covers_an_area_of_one(awkward):
    (line,) = figure("densities", awkward).axes[0].lines
    assert np.trapezoid(line.get_ydata(), line.get_xdata()) == pytest.approx(1)


def test_a_seasons_network_counts_the_teams_passes(awkward):
    pairs = collections.Counter(network_pairs(awkward, 900001, FIRST_ID) + network_pairs(awkward, 900020, FIRST_ID))
    texts = [text.get_text() for text in figure("network", awkward, team=MARKUP).texts]
    listed = {text: int(texts[place + 1]) for place, text in enumerate(texts) if " → " in text}
    assert listed.items() <= {f"{source} → {target}": count for (source, target), count in pairs.items()}.items()
    assert list(listed.values()) == [count for _, count in pairs.most_common(5)]


def test_a_players_passes_start_where_they_were_played(awkward):
    passes = [event for event in passes_in(awkward, 900001, FIRST_ID) if event["player"]["name"] == f"{MARKUP} no. 7"]
    starts = sorted(event["location"] for event in passes if "outcome" not in event["pass"])
    arrows = figure("player-passes", awkward, player=f"{MARKUP} no. 7", match=900001).axes[0].collections[-1]
    assert np.array(sorted(arrows.get_offsets().tolist())) == pytest.approx(np.array(starts), abs=0.01)


def test_a_matchs_passers_are_judged_as_a_seasons_are(altered):
    # With its other match gone from the scored passes, a team's season is its one match.
    db = altered(
        "delete from _xpass.passes where match_id != 900001",
        "delete from _xpass.passers",
        "insert into _xpass.passers by name from _xpass.totalling",
        # As in a file from an earlier release.
        "drop macro table _xpass.rates",
    )
    season, match = (figure("passers", db, team=MARKUP, **choice).axes[0] for choice in ({}, {"match": 900001}))
    assert np.array(match.collections[0].get_segments()) == pytest.approx(
        np.array(season.collections[0].get_segments())
    )


def test_the_options_are_those_of_the_chosen_pass(awkward):
    query = (
        "select pass_id, list(xpass order by option_rank, target_id) from pass_options where match_id = 'simulated-1'"
    )
    pass_id, chances = rows(awkward, f"{query} group by 1 order by 1")[3]
    labels = figure("options", awkward, match="simulated-1", pass_id=pass_id).axes[0].texts
    assert [int(label.get_text().strip("<>%")) / 100 for label in labels] == pytest.approx(chances, abs=0.011)


@pytest.mark.parametrize("highest", [0x20, 0x80, 0x3000, 0xD800, 0x110000])
def test_any_name_fits_on_one_printable_line(highest):
    rng = np.random.default_rng(highest)
    codes = (rng.integers(highest, size=length) for length in range(0, 61, 10))
    names = ["".join(chr(code) for code in some if not 0xD800 <= code < 0xE000) for some in codes]
    for name in [*names, LONG * 1000]:
        shown = fit(name, 1.5)
        assert width_of(shown) <= 1.5
        assert ElementTree.fromstring(f"<text>{html.escape(shown)}</text>").text == (shown or None)
        assert "\n" not in shown


@pytest.mark.parametrize("field", [1, 3, 20])
def test_labels_are_pushed_apart(field):
    rng = np.random.default_rng(field)
    for count in range(2, 11):
        moved = spread(rng.integers(field, size=(count, 2)).astype(float), 5)
        assert min(np.linalg.norm(one - other) for one, other in itertools.combinations(moved, 2)) > 4.9
