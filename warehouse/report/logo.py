"""StatsBomb's logo, which its terms ask shared analysis to show. It is their mark, so the toolkit ships no copy."""

import base64
import io
from pathlib import Path

from duckdb import DuckDBPyConnection
from matplotlib.figure import Figure
from PIL import Image

from loaders.errors import UsageError
from warehouse.report.canvas import EDGE, WIDTH

# Where a clone of the open data keeps it, from its data folder.
IN_CLONE = ("../img/SB - Icon Lockup - Colour positive.png", "../img/statsbomb-logo.jpg")
LARGEST = (800, 160)


def find_logo(con: DuckDBPyConnection, given: str | Path | None) -> Image.Image | None:
    """The given picture, or else the logo in the clone that the matches were loaded from."""
    folders = [Path(source) for (source,) in con.sql("select source from sources order by 1").fetchall()]
    beside = (folder / name for folder in folders if folder.is_absolute() for name in IN_CLONE)
    path = Path(given) if given else next(filter(Path.is_file, beside), None)
    if path is None:
        return None
    try:
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            image.thumbnail(LARGEST)
            return image.convert("RGBA")
    except (OSError, Image.DecompressionBombError) as error:
        raise UsageError(f"Cannot use {path} as the logo: {error}. Give a PNG or JPEG file with --logo.") from error


def add_logo(figure: Figure, image: Image.Image) -> None:
    height = figure.get_figheight()
    corner = figure.add_axes((1 - (EDGE + 1.4) / WIDTH, 0.06 / height, 1.4 / WIDTH, 0.24 / height), anchor="SE")
    corner.imshow(image)
    corner.set_axis_off()


def data_url(image: Image.Image) -> str:
    image.save(png := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
