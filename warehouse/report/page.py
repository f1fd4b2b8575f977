"""Lays out the report: which figures and tables it has, and in what order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import jinja2
from markupsafe import Markup, escape
from PIL.Image import Image

from warehouse.report import tables
from warehouse.report.answers import answers, teams_verdict
from warehouse.report.canvas import styled, to_svg
from warehouse.report.catalogue import FIGURES, Entry, draw
from warehouse.report.logo import data_url
from warehouse.report.selection import NoDataError, Selection
from warehouse.report.wording import NEEDS_MATCHES, count, halves, number

# The largest seasons get all their figures, the next get one, and the rest a table, so that time and size are bounded.
FULL_SEASONS, DRAWN_SEASONS = 6, 12


class Picture(NamedTuple):
    name: str
    entry: Entry
    svg: Markup


class Fold(NamedTuple):
    title: str
    aside: str
    blocks: Sequence[object]
    is_open: bool = False


class Section(NamedTuple):
    id: str
    title: str
    lead: str
    blocks: Sequence[object]


@dataclass
class Gallery:
    """Draws figures for the page, and notes how to get those that have no data."""

    drawn: list[str] = field(default_factory=list)
    remedies: dict[str, str] = field(default_factory=dict)

    def __call__(self, chosen: Selection, *names: str) -> list[Picture]:
        pictures = []
        for name in names:
            try:
                svg = to_svg(draw(name, chosen), salt=str(len(self.drawn)))
            except NoDataError as error:
                self.remedies.setdefault(name, str(error))
            else:
                self.drawn.append(name)
                pictures.append(Picture(name, FIGURES[name], _inline(svg)))
        return pictures

    def missing(self) -> dict[str, list[str]]:
        """Each remedy, and what it would add."""
        found: dict[str, list[str]] = {}
        for name, remedy in self.remedies.items():
            if name not in self.drawn:
                found.setdefault(remedy, []).append(FIGURES[name].shows)
        return found


def render(chosen: Selection, logo: Image | None) -> str:
    gallery = Gallery()
    with styled():
        sections = [section for section in _sections(chosen, gallery) if section.blocks or section.id == "quality"]
    if chosen.team or chosen.match:
        # What is about the choice itself comes before what is about its season.
        sections.sort(key=lambda section: section.id not in ("match", "teams", "passers", "network"))
    missing = gallery.missing()
    if chosen.is_everything and not chosen.seasons:
        missing[NEEDS_MATCHES] = ["α, and xPass from events"]
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("warehouse.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["with_code"] = lambda text: Markup(re.sub("`(.+?)`", r"<code>\1</code>", str(escape(text))))
    templates.filters["kind"] = lambda block: type(block).__name__
    return templates.get_template("page.html").render(
        chosen=chosen,
        facts=_facts(chosen),
        answers=answers(chosen),
        sections=sections,
        missing=missing,
        logo=logo and data_url(logo),
        info=chosen.con.table("warehouse_info").pl().row(0, named=True),
    )


def _sections(chosen: Selection, show: Gallery) -> Iterator[Section]:
    if chosen.seasons:
        yield from _alpha_sections(chosen, show)
        yield from _passing_sections(chosen, show)
    if chosen.has_tracking:
        pictures = show(chosen, "options", "trajectory", "window", "reach")
        lead = "With every player's position, the model finds whom a pass was meant for and what else was on."
        yield Section("tracking", "Tracked passes", lead, pictures and [*pictures, *tables.tracking(chosen)])
    if chosen.seasons:
        blocks = show(chosen, *["variance"] * (not chosen.match), "variation", "estimators", "errors")
        lead = "α comes from a Pólya urn: each pass between two players makes the same pass likelier by a step of α."
        yield Section("method", "How α is measured", lead, blocks)
        if not (chosen.team or chosen.match):
            lead = "Yamamoto published figures for six seasons. Those that are loaded are worked out again here."
            yield Section("paper", "Beside the paper", lead, [*show(chosen, "paper"), *tables.paper(chosen)])
    findings = tables.quality(chosen)
    lead = "Every change to the warehouse is checked before it is published."
    yield Section("quality", "Data quality", lead if findings else f"{lead} Nothing is amiss or left out.", findings)


def _alpha_sections(chosen: Selection, show: Gallery) -> Iterator[Section]:
    if chosen.match:
        blocks: list[object] = [*tables.match(chosen), *show(chosen, "variance")]
        for team in chosen.chosen_teams():
            blocks += show(replace(chosen, team=team), "network")
        yield Section(
            "match", "The match", "α counts the completed first-half passes between outfield players.", blocks
        )

    leagues = chosen.rows("league_alpha", "season").rows_by_key("season", named=True, unique=True)
    teams = chosen.query("teams", team_id=None).partition_by("season", as_dict=True)
    seasons = [replace(chosen, seasons=(season,)) for season in chosen.seasons if season.id in leagues]
    by_team, by_measure = [], []
    for place, one in enumerate(seasons):
        ((key, name),) = one.seasons
        league, is_full = leagues[key], place < FULL_SEASONS
        blocks = [*tables.teams(teams[key,])]
        if place < DRAWN_SEASONS:
            blocks = [*show(one, "teams", *["ranks"] * is_full), Fold("The numbers", "", blocks)]
        if is_full:
            by_measure.append(Fold(name, "", show(one, "scatter", "simex"), place == 0))
        facts = halves(league["network_count"]), f"mean α {number(league['mean_alpha'])}"
        aside = " · ".join([*facts, teams_verdict(league["teams_p_value"]).lower()])
        by_team.append(Fold(name, aside, blocks, place == 0))

    blocks = list(_unless_alone(by_team))
    if chosen.team and not chosen.match:
        blocks = [*tables.team_seasons(chosen), *blocks, *show(chosen, "trend")]
    lead = f"The {FULL_SEASONS} largest seasons have every figure. A report with `--season` has them for any other."
    lead *= len(seasons) > FULL_SEASONS
    yield Section("teams", "α by team", lead, blocks)
    yield Section("seasons", "α by season", "", [*show(chosen, "densities"), *tables.leagues(chosen)])
    blocks = [*show(chosen, *["correlations"] * (len(seasons) > 1), "moving-average"), *_unless_alone(by_measure)]
    blocks += [Fold("The numbers", "", [table]) for table in tables.correlations(chosen)]
    lead = "ρ is Spearman's rank correlation over a season's first halves, from −1 to 1. It does not show a cause."
    yield Section("correlations", "What α goes with", lead, blocks)


def _passing_sections(chosen: Selection, show: Gallery) -> Iterator[Section]:
    lead = "xPass is the chance that a pass is completed, given where and how it was played."
    folds = [
        Fold(season.name, "", pictures, place == 0)
        for place, season in enumerate(chosen.seasons[:FULL_SEASONS])
        if (pictures := show(replace(chosen, seasons=(season,)), "passers"))
    ]
    yield Section("passers", "Passers", lead, [*_unless_alone(folds), *show(chosen, "player-passes")])
    if not chosen.match:
        yield Section("network", "Pass network", "", show(chosen, "network"))
    blocks = [*show(chosen, "calibration", "importance"), *tables.xpass_scores(chosen)]
    yield Section("xpass", "The xPass model", "", blocks)


def _unless_alone(folds: list[Fold]) -> Sequence[object]:
    return folds[0].blocks if len(folds) == 1 else folds


def _facts(chosen: Selection) -> list[str]:
    """The line under the title."""
    totals = chosen.query("totals").row(0, named=True)
    facts = [chosen.season_names] * bool(chosen.team or chosen.match)
    if totals["match_count"] and not chosen.match:
        facts.append(count(totals["match_count"], "match", "matches"))
        facts += [count(totals["team_count"], "team")] * (not chosen.team)
        facts += [f"{totals['first_date']:%B %Y} to {totals['last_date']:%B %Y}"] if totals["first_date"] else []
    if totals["tracked_count"] and chosen.is_everything:
        facts.append(count(totals["tracked_count"], "tracked match", "tracked matches"))
    return facts


def _inline(svg: str) -> Markup:
    """Matplotlib's file as an element that scales with the page. It has escaped its own text."""
    opening = re.search('<svg [^>]*(viewBox="[^"]+")[^>]*>', svg)
    assert opening
    # Every figure numbers its groups from 1, and a page must not repeat an id.
    return Markup(f"<svg {opening[1]}>" + re.sub('<g id="[^"]*"', "<g", svg[opening.end() :]))
