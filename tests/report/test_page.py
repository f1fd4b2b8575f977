import html
import re
import shutil

import pytest
from PIL import Image

import warehouse
from tests.report.awkward import FIRST_ID, MARKUP, NAMES
from warehouse.report import page, write_report
from warehouse.report.answers import answers
from warehouse.report.catalogue import FIGURES, draw
from warehouse.report.selection import select

AS_REAL = "update warehouse_info set is_simulated = false"


def figures_in(text):
    return re.findall('data-figure="(.+?)"', text)


def answered(db, **choice):
    with warehouse.connect(db) as con:
        return answers(select(con, **choice))


@pytest.fixture
def outline(monkeypatch, tmp_path):
    """A report's text. Figures take most of the time, so none is rendered, and `only` names those that are made."""
    monkeypatch.setattr(page, "to_svg", lambda figure, salt: '<svg viewBox="0 0 1 1"></svg>')

    def text(db, only=FIGURES, **options):
        monkeypatch.setattr(page, "draw", lambda name, chosen: draw(name, chosen) if name in only else None)
        return write_report(tmp_path / "r.html", db, **options).path.read_text(encoding="utf-8")

    return text


def test_the_report_is_complete_and_self_contained(toolkit, awkward, tmp_path):
    status, _, message = toolkit("report", "--db", awkward, "--out", tmp_path / "new" / "r.html")
    text = (tmp_path / "new" / "r.html").read_text(encoding="utf-8")
    assert status == 0
    assert set(FIGURES) - set(figures_in(text)) == {"trend", "correlations", "paper"}
    assert text.index('id="answers"') < text.index("<figure")
    # Offline: every reference stays in the file, and leads somewhere.
    assert not re.search("https?:|<script|<b>|@import", text)
    ids = re.findall(r' id="(.+?)"', text)
    assert len(ids) == len(set(ids))
    targets = {
        target for target in re.findall(r'(?:href="|src="|url\()([^")]*)', text) if not target.startswith("data:")
    }
    assert targets <= {f"#{name}" for name in ids}
    assert set(NAMES) <= set(map(html.unescape, re.findall("<td>(.*?)</td>", text)))
    assert MARKUP in map(html.unescape, re.findall(">([^<]*)</text>", text))
    assert text.count(">Simulated data</text>") == len(figures_in(text))
    assert "simulated" in message
    assert "StatsBomb" not in text
    assert str(awkward.parent) not in text


def test_the_answers_find_what_was_simulated(modelled):
    level, differ, _, quality = answered(modelled)
    assert re.search("Highest: Simulated [DE].*Lowest: Simulated [AB]", level.detail)
    assert differ.verdict == "Yes"
    assert re.fullmatch(r"(\d+) of \1 checks pass", quality.verdict)
    assert "Place 5 of 5 teams" in answered(modelled, team="Simulated A")[0].detail


@pytest.mark.parametrize(
    ("accuracy", "difficulty", "verdict"),
    [
        ((0.1, 0.5), (-0.5, -0.1), "More accurate, easier passes"),
        ((-0.5, -0.1), (0.1, 0.5), "Less accurate, harder passes"),
        ((-0.01, 0.9), (-0.9, 0.01), "Nothing clearly"),
    ],
)
def test_a_correlation_is_claimed_only_if_its_interval_is_clear_of_zero(altered, accuracy, difficulty, verdict):
    update = "update _correlation.results set (rho_low, rho_high) = {} where measure = '{}'"
    db = altered(update.format(accuracy, "pass_accuracy"), update.format(difficulty, "mean_difficulty"))
    assert answered(db)[2].verdict == verdict


def test_trouble_with_the_data_is_reported_without_local_paths(altered, outline):
    db = altered(
        "update _estimates.leagues set teams_p_value = 0.2",
        "update quality_results set success = false, description = 'Odd <goals>' where expectation like 'goals_agree%'",
        "insert into load_problems values ('/home/me/events/7.json', 'is at /home/me', true, 7, 9000, 1, '')",
        f"update _networks.screened set reason = 'a substitution' where match_id = 900001 and team_id = {FIRST_ID}",
        f"delete from _networks.fitted where match_id = 900001 and team_id = {FIRST_ID}",
    )
    text = outline(db, ["network", "variance", "trend", "scatter"], match=900001)
    for words in (
        "Not clearly",
        "Odd &lt;goals&gt;",
        "1 file could not be read",
        "events/7.json",
        "is left out: a substitution",
    ):
        assert words in text
    assert "/home/me" not in text
    assert figures_in(text).count("network") == 1


def test_without_models_the_rest_is_left_out_with_the_way_to_get_it(league, outline, tmp_path, monkeypatch):
    monkeypatch.setattr("warehouse.quality.run_checks", lambda con: [])
    # Bare event files also have no season, date or squad.
    bare = tmp_path / "bare"
    bare.mkdir()
    for path in sorted((league / "events").iterdir())[:2]:
        shutil.copy(path, bare)
    text = outline(warehouse.build_warehouse(bare, tmp_path / "bare.duckdb", models=False).db)
    assert set(figures_in(text)) == {"teams", "ranks", "densities", "scatter", "network", "variance"}
    for command in ("estimate", "xpass", "correlate", "tracking FOLDER", "simulate --db FILE"):
        assert f"<code>toolkit {command}</code>" in text
    assert 'id="passers"' not in text
    assert not re.search(r"\b(None|nan)\b", text)


def test_a_tracked_match_has_a_report_of_its_own(awkward, outline):
    text = outline(awkward, ["options"], match="simulated-1")
    assert figures_in(text) == ["options", "trajectory", "window", "reach"]


def test_a_warehouse_of_tracking_alone(altered, outline):
    text = outline(altered("delete from _networks.screened", "delete from _data.files", AS_REAL), ["options"])
    assert "<code>toolkit build-warehouse</code>" in text
    assert "Data: StatsBomb" not in text


def test_a_warehouse_whose_first_halves_are_all_left_out(altered, outline):
    db = altered("update _networks.screened set reason = 'a substitution'", "delete from _networks.fitted")
    text = outline(db, set(FIGURES) - {"estimators", "errors", "calibration", "importance"}, team=MARKUP)
    assert "0 of 2 first halves are analysed" in text
    assert "<code>excluded_networks</code>" in text
    assert not re.search(r"\b(None|nan)\b|AUC \d", text)


def test_many_seasons_are_all_listed_and_few_are_drawn(altered, outline, monkeypatch):
    monkeypatch.setattr(page, "FULL_SEASONS", 1)
    monkeypatch.setattr(page, "DRAWN_SEASONS", 2)
    db = altered(
        "update _data.fixtures set season_id = 1 + match_id % 4",
        "insert into _data.seasons select seasons.* replace (n as season_id, 'Year ' || n as season_name) "
        "from _data.seasons, range(2, 5) as more (n)",
    )
    several = ["densities", "correlations", "moving-average", "variation", "calibration"]
    text = outline(db, several, seasons=["9000/1", "9000/2", "Simulated League/Year 3"])
    assert [figures_in(text).count(name) for name in ("teams", "ranks")] == [2, 1]
    assert "Year 3</bdi>" in text
    assert "Year 4" not in text


def test_statsbomb_is_credited_with_the_logo_of_its_clone(altered, outline, tmp_path):
    (tmp_path / "data").mkdir()
    db = altered(AS_REAL, f"update _data.files set source = '{tmp_path / 'data'}'")
    assert "--logo" in warehouse.report.write_figure("densities", tmp_path / "f.svg", db).summary
    (tmp_path / "img").mkdir()
    Image.new("RGB", (50, 10)).save(tmp_path / "img/SB - Icon Lockup - Colour positive.png")
    assert re.search('Data: StatsBomb <img src="data:image/png', outline(db, [], team=MARKUP))
    with pytest.raises(warehouse.UsageError, match="as the logo"):
        outline(db, logo=db)


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["--team", "Wanderer"], "fits 12 teams"),
        (["--team", "Besiktass"], "_Beşiktaş"),
        (["--team", "x' or '1"], "No team"),
        (["--team", ""], "No team"),
        (["--season", "9000/2"], "Simulated League"),
        (["--match", "1"], "no match '1'"),
        (["--match", "900001", "--team", "Wanderers L"], "No team in the chosen matches"),
        (["--match", "simulated-0", "--team", "Wanderers L"], "tracking data only"),
    ],
)
def test_a_bad_choice_is_explained_and_nothing_is_written(toolkit, awkward, tmp_path, arguments, hint):
    status, _, message = toolkit("report", "--db", awkward, "--out", tmp_path / "r.html", *arguments)
    assert status == 2
    assert hint in message
    assert not list(tmp_path.iterdir())


def test_the_report_does_not_replace_the_warehouse(toolkit, altered):
    db = altered("select 1")
    assert toolkit("report", "--db", db, "--out", db)[0] == 2
    warehouse.connect(db).close()
