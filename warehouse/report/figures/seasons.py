"""Several seasons in one figure, a line each."""

import polars as pl

from warehouse.report.canvas import SERIES, mark
from warehouse.report.selection import Selection


def by_season(shown: Selection, rows: pl.DataFrame) -> list[tuple[pl.DataFrame, dict]]:
    """Each season's rows, with the style of its line."""
    parts = rows.partition_by("season", as_dict=True)
    return [
        (parts[season.id,], {"color": colour, "marker": marker, "markersize": 4, "label": season.name})
        for season, (colour, marker) in zip(shown.seasons, SERIES, strict=False)
        if (season.id,) in parts
    ]


def season_key(shown: Selection, rows: pl.DataFrame) -> list:
    styles = [style for _, style in by_season(shown, rows)]
    return [(mark(style["color"], style["marker"], "-"), style["label"]) for style in styles] * (len(shown.seasons) > 1)


def which_seasons(chosen: Selection, shown: Selection) -> str:
    is_whole = len(shown.seasons) == len(chosen.seasons)
    return chosen.season_names if is_whole else f"The {len(shown.seasons)} largest of {len(chosen.seasons)} seasons"
