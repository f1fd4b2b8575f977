"""Model steps: each reads views, calls pypolar and writes result tables.

A step is a module with two functions:

- `forget(con, match_ids)` deletes every result that depends on those matches. It is SQL only, and imports nothing
  heavy, since a build without models calls it too.
- `run(con)` computes the results that are missing, and may return a sentence for the closing summary.
"""

import contextlib
import importlib
from collections.abc import Callable, Collection
from types import ModuleType

from duckdb import DuckDBPyConnection

from warehouse import state

# In the order that they depend on each other.
STEPS: tuple[str, ...] = ("estimates", "xpass", "correlation")


def step(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")


def run(
    con: DuckDBPyConnection,
    done: str | None = None,
    timer: Callable[[str], contextlib.AbstractContextManager] = contextlib.nullcontext,
) -> list[str]:
    """Compute what is missing in every step but the one that is `done`, and return the steps' notes."""
    notes = []
    for name in STEPS:
        if name != done:
            with timer(name):
                notes.append(step(name).run(con))
    state.remember(con, "models_are_current", True)
    return [note for note in notes if note]


def forget(con: DuckDBPyConnection, match_ids: Collection[int], after: str | None = None) -> None:
    """Remove the results that depend on these matches, in all steps or in those that come after one."""
    if match_ids:
        for name in STEPS[STEPS.index(after) + 1 if after else 0 :]:
            step(name).forget(con, sorted(match_ids))
        state.remember(con, "models_are_current", False)
