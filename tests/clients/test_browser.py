"""The report in headless Chromium."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from tests.report.awkward import MARKUP, NAMES
from warehouse.report import write_report
from warehouse.report.catalogue import FIGURES

pytestmark = pytest.mark.clients


@pytest.fixture
def browse(installed, tmp_path):
    """What Chromium makes of a report, once it is known to be quiet, offline and legible."""

    def opened(db, **options):
        path = write_report(tmp_path / "report.html", db, **options).path
        command = [
            "node",
            Path(__file__).with_name("browser.cjs"),
            shutil.which(os.getenv("CHROMIUM", "chromium")),
            path,
        ]
        page = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=120).stdout)
        assert page["requests"] == page["messages"] == page["deadLinks"] == page["misplaced"] == []
        assert page["phoneWidth"] == 375
        assert not {"b", "script"} & set(page["tags"])
        return page

    return opened


def test_twenty_awkward_names_show_as_text(browse, awkward):
    page = browse(awkward)
    assert set(NAMES) <= set(page["cells"])
    assert {name for name in NAMES if len(name) < 30} <= set(page["labels"])
    assert set(FIGURES) - set(page["figures"]) == {"trend", "correlations", "paper"}


def test_a_team_report(browse, awkward):
    page = browse(awkward, team=MARKUP)
    assert page["title"] == f"Simulated passing report: {MARKUP}"
    assert f"Pass network: {MARKUP}" in page["labels"]


def test_a_match_between_long_names(browse, awkward):
    assert browse(awkward, match=900003)["figures"].count("network") == 2


@pytest.mark.real_data
def test_real_seasons_with_a_logo(browse, paper_seasons, tmp_path):
    Image.new("RGB", (300, 60), "red").save(tmp_path / "logo.png")
    page = browse(paper_seasons, logo=tmp_path / "logo.png")
    assert {"correlations", "paper"} <= set(page["figures"])
    assert "img" in page["tags"]
