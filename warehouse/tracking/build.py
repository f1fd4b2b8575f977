"""Adds tracked matches to a warehouse: read, analyse, score, check, publish."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from duckdb import DuckDBPyConnection

from loaders.errors import ToolkitError, UsageError
from loaders.progress import track
from warehouse import edit, quality, state
from warehouse.connection import DEFAULT_DB, DEMO_DB, connect, scalar

if TYPE_CHECKING:
    from loaders.tracking.sources import Source

PathLike = str | Path
# Why each folder, or each match of a folder, was skipped.
Problems = dict[Path, str]


@dataclass
class TrackingSummary:
    """What a run did. `problems` holds, for each match that was skipped, the message that says why."""

    db: Path
    changed_count: int = 0
    problems: list[str] = field(default_factory=list)
    checks: list[quality.Result] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)


def add_tracking(
    sources: PathLike | Iterable[PathLike] = (),
    db: PathLike | None = None,
    *,
    demo: bool = False,
    model: PathLike | None = None,
    save_model: PathLike | None = None,
) -> TrackingSummary:
    """Add or update the matches in these folders, then score all tracked passes again. See `toolkit tracking`."""
    from warehouse.tracking import kept, scoring, store

    started = time.perf_counter()
    paths = [sources] if isinstance(sources, PathLike) else list(sources)
    matches, problems = _find(paths, demo, is_rescoring=bool(model or save_model))
    kept_model = kept.read_model(Path(model)) if model else None
    summary = TrackingSummary(Path(db or (DEMO_DB if demo else DEFAULT_DB)))
    with edit.editing(summary.db, create=bool(matches)) as con:
        summary.changed_count = _load(con, matches, problems)
        summary.problems = list(dict.fromkeys(problems.values()))
        store.replace_problems(con, [Path(path) for path in paths], problems)
        summary.seconds["read and analyse"] = time.perf_counter() - started
        if kept_model and kept_model.training.is_simulated != scalar(con, "select is_simulated from warehouse_info"):
            kind = "simulated" if kept_model.training.is_simulated else "real"
            raise UsageError(f"{model} was trained on {kind} matches, and these are not. Leave out --model.")
        scorer = [edit.version(), kept.fingerprint(Path(model)) if model else None]
        if summary.changed_count or state.recall(con, "tracking_scorer") != scorer:
            scoring.score_passes(con, kept_model)
            state.remember(con, "tracking_scorer", scorer)
        if save_model:
            kept.write_model(scoring.train_on_all(con), Path(save_model))
        summary.seconds["score"] = time.perf_counter() - started - sum(summary.seconds.values())
    with connect(summary.db) as con:
        summary.checks = [quality.Result(*row) for row in con.table("quality_results").fetchall()]
    summary.seconds["check and publish"] = time.perf_counter() - started - sum(summary.seconds.values())
    return summary


def _find(paths: list[PathLike], demo: bool, is_rescoring: bool) -> tuple[list["Source"], Problems]:
    from loaders.tracking.sources import EXPECTED, demo_matches, survey

    if demo and paths:
        raise UsageError("--demo makes its own simulated matches: leave out the sources.")
    if not (demo or paths or is_rescoring):
        raise UsageError(f"There is nothing to load. {EXPECTED} Or try --demo.")
    matches, problems = (demo_matches(), {}) if demo else survey(paths)
    if problems and not matches:
        raise _nothing_usable(problems)
    return matches, problems


def _load(con: DuckDBPyConnection, matches: list["Source"], problems: Problems) -> int:
    """Store and count the matches that are new or changed. One that cannot be read keeps its earlier rows."""
    import polars as pl

    from warehouse.tracking import analysis, store

    stored = store.fingerprints(con)
    changed_count = skipped_count = 0
    for source in track(matches, "Analysing matches"):
        fingerprint = f"{edit.version()} {source.fingerprint}"
        if stored.get(source.match_id) == fingerprint:
            continue
        try:
            match = source.read()
        except ToolkitError as error:
            # An id such as ".." or "a/b" must stay one name below its folder.
            problems[source.folder / quote(source.match_id, safe="").replace("..", "%2E%2E")] = str(error)
            skipped_count += 1
            continue
        edit.claim(con, match.is_simulated)
        origin = "simulator" if source.format == "simulated" else str(source.folder.resolve())
        load = pl.DataFrame([{"source": origin, "source_format": source.format, "fingerprint": fingerprint}])
        store.replace_match(con, source.match_id, analysis.analyse(match) | {"loads": load})
        changed_count += 1
        del match  # Or it would still be in memory while the next is read.
    if matches and skipped_count == len(matches):
        raise _nothing_usable(problems)
    return changed_count


def _nothing_usable(problems: Problems) -> ToolkitError:
    return ToolkitError("\n".join(dict.fromkeys(problems.values())))
