"""Types, defaults and range checks that the urn's functions share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]
# Several numbers name a stream of their own, such as (seed, match_id, team_id).
Seed = int | Sequence[int]

FOOTBALL_EDGES = 90


def check_whole(name: str, value: ArrayLike, least: int, most: float = np.inf) -> None:
    """Refuse anything but whole numbers from `least` to `most`."""
    try:
        values = np.asarray(value, dtype=float)
    except OverflowError:
        raise ValueError(f"{name} is too large") from None
    wrong = ~(np.isfinite(values) & (values >= least) & (values <= most) & (values == np.floor(values)))
    if wrong.any():
        limits = f"from {least} to {most:,}" if np.isfinite(most) else f"of at least {least}"
        raise ValueError(f"{name} must be a whole number {limits}, not {values[wrong][0]:.15g}")


def check_alpha(alpha: ArrayLike) -> None:
    """At -1 an edge is spent by one pass, so nothing lies below it."""
    values = np.asarray(alpha, dtype=float)
    wrong = ~(np.isfinite(values) & (values >= -1))
    if wrong.any():
        raise ValueError(f"alpha must be finite and at least -1, not {values[wrong][0]:.15g}")


def substream(seed: Seed, *names: int) -> list[int]:
    """A seed for one part of the work. NumPy takes no negative number, and an id may be one."""
    return [int(part) % 2**64 for part in (*(seed if isinstance(seed, Sequence) else [seed]), *names)]
