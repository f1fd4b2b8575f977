"""Writes the report, or one figure, to a file."""

import difflib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from loaders.errors import ToolkitError, UsageError
from loaders.paths import expanded, real
from warehouse.connection import DEFAULT_DB, connect
from warehouse.lock import locked, workspace
from warehouse.output import Rows, printable
from warehouse.report.catalogue import FIGURES, draw, source_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Name = str | int | None
NEEDS_FONT = "No installed font has all the letters of these names. Save the figure as SVG, or install Noto Sans CJK."
NEEDS_LOGO = "StatsBomb asks that shared analysis shows its logo. Take it from their media pack and add --logo FILE."


class Written(NamedTuple):
    path: Path
    notes: list[str]

    @property
    def summary(self) -> str:
        return "\n".join(map(printable, [f"Wrote {self.path}.", *self.notes]))


def write_report(
    out: str | Path = "report.html",
    db: str | Path = DEFAULT_DB,
    *,
    seasons: str | Sequence[str] = (),
    team: Name = None,
    match: Name = None,
    logo: str | Path | None = None,
) -> Written:
    """One self-contained HTML file, on the whole warehouse or on the chosen seasons, team or match."""
    path = expanded(out)
    if path.exists() and path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{path} exists and is not an HTML file, so it is left alone. Name another with --out.")
    with connect(db) as con:
        from warehouse.report.logo import find_logo
        from warehouse.report.page import render
        from warehouse.report.selection import select

        chosen = select(con, seasons, team, match)
        is_statsbomb = bool(chosen.seasons) and not chosen.is_simulated
        image = find_logo(con, logo and expanded(logo)) if is_statsbomb else None
        _replace(path, render(chosen, image).encode())
    notes = ["These are simulated matches."] * chosen.is_simulated + [NEEDS_LOGO] * (is_statsbomb and not image)
    return Written(path, notes)


def list_figures() -> Rows:
    return Rows(
        ["figure", "shows", "in_paper"], [(name, entry.shows, entry.in_paper) for name, entry in FIGURES.items()]
    )


def figure(
    name: str,
    db: str | Path = DEFAULT_DB,
    *,
    seasons: str | Sequence[str] = (),
    team: Name = None,
    match: Name = None,
    player: Name = None,
    pass_id: Name = None,
    logo: str | Path | None = None,
) -> "Figure":
    """One of `list_figures()`, as a Matplotlib figure. What is not chosen is filled in as in the report."""
    return _drawn(name, db, logo, seasons=seasons, team=team, match=match, player=player, pass_id=pass_id)[0]


def write_figure(
    name: str, out: str | Path | None = None, db: str | Path = DEFAULT_DB, logo: str | Path | None = None, **choice: Any
) -> Written:
    """Save `figure(name, db, **choice)` as PNG or SVG, by the ending of `out`."""
    from warehouse.report.canvas import styled, to_png, to_svg

    path = expanded(out or f"{name}.png")
    if path.suffix.lower() not in (".png", ".svg"):
        raise UsageError(f"{path} must end in .png or .svg.")
    drawn, notes = _drawn(name, db, logo, **choice)
    with styled():
        picture, lacks_letters = to_png(drawn) if path.suffix.lower() == ".png" else (to_svg(drawn).encode(), False)
    _replace(path, picture)
    return Written(path, notes + [NEEDS_FONT] * lacks_letters)


def _drawn(name: str, db: str | Path, logo: str | Path | None, **choice: Any) -> tuple["Figure", list[str]]:
    if name not in FIGURES:
        nearest = ", ".join(difflib.get_close_matches(name[:100], FIGURES, cutoff=0.4) or FIGURES)
        raise UsageError(f"There is no figure {name!r}. Try: {nearest}. `toolkit figure` lists them all.")
    from warehouse.report.canvas import styled
    from warehouse.report.logo import add_logo, find_logo
    from warehouse.report.selection import NoDataError, select

    with connect(db) as con, styled():
        chosen = select(con, **choice)
        if FIGURES[name].is_tracked and not chosen.has_tracking:
            raise UsageError(f"The figure {name} shows a tracked pass. Choose it with --match and --pass alone.")
        if chosen.tracked_match and not (chosen.match or FIGURES[name].is_tracked):
            raise UsageError(f"The figure {name} needs events, and match {chosen.tracked_match.id} has only tracking.")
        try:
            drawn = draw(name, chosen)
        except NoDataError as error:
            raise UsageError(f"There is no data for the figure {name}. {error}") from None
        if "StatsBomb" not in source_of(name, chosen):
            return drawn, []
        if image := find_logo(con, logo and expanded(logo)):
            add_logo(drawn, image)
        return drawn, [] if image else [NEEDS_LOGO]


def _replace(path: Path, content: bytes) -> None:
    """An earlier file stays whole until the new one is complete."""
    try:
        real(path).parent.mkdir(parents=True, exist_ok=True)
        with locked(path) as target:
            draft = workspace(target) / target.name
            draft.write_bytes(content)
            draft.replace(target)
    except OSError as error:
        raise ToolkitError(f"Could not write {path}: {error.strerror}. Name another file with --out.") from error
