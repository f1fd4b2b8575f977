"""The look that all figures share. Margins are worked out from the labels, so a figure is drawn only once."""

import contextlib
import functools
import io
import itertools
import math
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ft2font import LoadFlags
from matplotlib.lines import Line2D

from warehouse.output import printable

# Okabe and Ito's colours, which stay apart in colour blindness. Series also differ in their markers.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"
INK, GREY, FAINT = "#1c2430", "#66707d", "#d9dee4"
SERIES = tuple(zip((BLUE, RED, GREEN, ORANGE, PURPLE, SKY), "osD^vp", strict=True))

# Lengths are in inches and type sizes in points.
WIDTH, EDGE, ROW = 9.0, 0.15, 0.24
LONGEST_NAME = 2.9
TYPE_SIZE = 9
DPI = 160
# Matplotlib's own font has no Chinese, Japanese or Korean.
ASIAN_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Apple SD Gothic Neo", "Microsoft YaHei", "Malgun Gothic")
SVG_METADATA = ("Creator", "Date", "Format", "Type")
STYLE = {
    # A name with two dollar signs is not a formula.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "font.size": TYPE_SIZE,
    "text.color": INK,
    "axes.labelcolor": GREY,
    "axes.edgecolor": FAINT,
    "axes.titlesize": TYPE_SIZE + 0.5,
    "axes.titlelocation": "left",
    # A fixed place saves measuring every tick label.
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#eef1f4",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 6,
    "ytick.major.pad": 5,
    "lines.markersize": 5,
    "lines.linewidth": 1.6,
    "legend.frameon": False,
}

Key = Sequence[tuple[Artist, str]]


@contextlib.contextmanager
def styled() -> Iterator[None]:
    """Matplotlib's settings while a figure is made or saved. The user's own come back afterwards."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = {"font.family": ["sans-serif", *(name for name in ASIAN_FONTS if name in installed)]}
    with matplotlib.style.context(["default", STYLE, fonts]):
        yield


def to_svg(figure: Figure, salt: str = "") -> str:
    """Its text stays text, for the viewer to draw. `salt` keeps its ids apart from those of other figures on a page."""
    with matplotlib.rc_context({"svg.hashsalt": salt}):
        return _saved(figure, format="svg", metadata=dict.fromkeys(SVG_METADATA))[0].decode()


def to_png(figure: Figure) -> tuple[bytes, bool]:
    """The picture, and whether it has a letter that no installed font can draw."""
    return _saved(figure, format="png")


def _saved(figure: Figure, **options: Any) -> tuple[bytes, bool]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing")
        figure.savefig(picture := io.BytesIO(), dpi=DPI, **options)
    return picture.getvalue(), any(str(warning.message).startswith("Glyph") for warning in caught)


def sheet(
    title: str,
    subtitle: str,
    height: float,
    grid: tuple[int, int] = (1, 1),
    key: Key = (),
    margins: tuple[float, float, float] = (0.75, 0.25, 0.8),
    has_titles: bool = False,
    **layout: Any,
) -> tuple[Figure, list[Axes]]:
    """A figure with its headings and key, and panels that are `height` tall together. Margins: left, right, bottom."""
    left, right, bottom = margins
    labels = [fit(label, 3.6) for _, label in key]
    per_line = max(1, int(WIDTH / (max(map(width_of, labels), default=0) + 0.6)))
    if sum(width_of(label) + 0.6 for label in labels) < WIDTH:
        per_line = max(1, len(labels))
    top = 0.8 + 0.22 * math.ceil(len(key) / per_line) + 0.25 * has_titles
    total = top + height + bottom
    figure = Figure((WIDTH, total), facecolor="white")
    at = figure.dpi_scale_trans
    figure.text(EDGE, total - 0.3, fit(title, WIDTH * 0.84, 13), size=13, weight="bold", transform=at)
    figure.text(EDGE, total - 0.54, fit(subtitle, WIDTH - 2 * EDGE, 9.5), size=9.5, color=GREY, transform=at)
    if key:
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (EDGE / WIDTH, 1 - 0.68 / total)}
        spacing: dict[str, Any] = {"borderpad": 0, "borderaxespad": 0, "handlelength": 1.6, "columnspacing": 1.6}
        figure.legend([handle for handle, _ in key], labels, ncols=per_line, **place, **spacing)
    box = {"left": left / WIDTH, "right": 1 - right / WIDTH, "bottom": bottom / total, "top": 1 - top / total}
    gaps = {"wspace": 0.12 * grid[1], "hspace": 0.4}
    return figure, list(figure.subplots(*grid, squeeze=False, gridspec_kw=box | gaps | layout).flat)


def listing(
    title: str,
    subtitle: str,
    names: Sequence[str],
    key: Key = (),
    columns: int = 1,
    notes: Sequence[str] = (),
    room: float = LONGEST_NAME,
    **layout: Any,
) -> tuple[Figure, list[Axes]]:
    """A sheet with one row for each name, at y = 0, 1, ... from the top, and a note at each row's end."""
    labels = [fit(name, room) for name in names]
    margins = (max(map(width_of, labels)) + 2 * EDGE, max(map(width_of, notes), default=0) + 2 * EDGE, 0.8)
    figure, panels = sheet(title, subtitle, ROW * (len(names) + 0.4), (1, columns), key, margins, wspace=0.12, **layout)
    for panel in panels:
        panel.set(ylim=(len(names) - 0.3, -0.7), yticks=[])
        panel.spines["left"].set_visible(False)
        panel.locator_params("x", nbins=8 // columns + 1)
        for row in range(0, len(names), 2):
            panel.axhspan(row - 0.5, row + 0.5, color="#f6f8fa", linewidth=0, zorder=0)
    for row, (label, note) in enumerate(itertools.zip_longest(labels, notes)):
        panels[0].annotate(
            label, (0, row), (-6, 0), ("axes fraction", "data"), "offset points", ha="right", va="center"
        )
        if note:
            at = ("axes fraction", "data")
            panels[-1].annotate(note, (1, row), (6, 0), at, "offset points", va="center", color=GREY)
    return figure, panels


def mark(colour: Any, marker: str = "o", line: Any = "", **style: Any) -> Line2D:
    """A sample for the key."""
    return Line2D([], [], color=colour, marker=marker, linestyle=line, **style)


def percent(share: float, _: float = 0) -> str:
    """A tick's label."""
    return f"{round(100 * share, 6):zg}%"


def fit(text: str, inches: float, size: float = TYPE_SIZE) -> str:
    """Text on one line of at most that width. It is cut in the middle, as names often differ only at the end."""
    text = printable(" ".join(text.split()))
    kept, shown = min(len(text), 400), text
    while width_of(shown[:401], size) > inches and kept > 2:
        kept -= 1
        shown = f"{text[: kept - kept // 3].rstrip()}…{text[len(text) - kept // 3 :].lstrip()}"
    return shown


def width_of(text: str, size: float = TYPE_SIZE) -> float:
    return sum(map(_em_width, text)) * size / 72


@functools.cache
def _em_width(letter: str) -> float:
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    if not font.get_char_index(ord(letter)) or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM
