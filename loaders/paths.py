"""Paths as users type them."""

import os
from pathlib import Path


def expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises on a name such as ~report.html.


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(expanded(path)))  # Path's own raises on a link to itself.
