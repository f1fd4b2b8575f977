"""Builds a warehouse from StatsBomb data: load, compute, check, publish."""

import contextlib
import functools
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from duckdb import DuckDBPyConnection

from loaders.errors import UsageError
from loaders.statsbomb.matches import PARALLEL_FROM, read_matches
from loaders.statsbomb.sources import Folder, Source, is_url, open_source
from loaders.statsbomb.survey import Problem, Survey, survey_source
from warehouse import derive, edit, quality, state, steps
from warehouse.connection import DEFAULT_DB, DEMO_DB, connect, scalar
from warehouse.load import load
from warehouse.lock import locked, workspace
from warehouse.plan import Plan, make_plan

HOW_TO_CHOOSE = """Choose what to download; all of the open data is about 13 GB.
  toolkit seasons                          lists the seasons
  toolkit build-warehouse --season 37/90   one season, by id or by name; repeat it for more
  toolkit build-warehouse --paper          the six seasons of Yamamoto's paper
  toolkit build-warehouse --all            everything
  toolkit build-warehouse --demo           a simulated league, with no download"""


@dataclass
class BuildSummary:
    """What a build did. `problems` are this build's rows of `load_problems`."""

    db: Path
    is_simulated: bool = False
    is_written: bool = False
    changed_count: int = 0
    match_count: int = 0
    network_count: int = 0
    excluded_count: int = 0
    problems: list[Problem] = field(default_factory=list)
    checks: list[quality.Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)

    @property
    def has_errors(self) -> bool:
        """Whether a file that exists could not be used."""
        return any(problem.is_error for problem in self.problems)


def build_warehouse(
    source: str | Path | None = None,
    db: str | Path | None = None,
    *,
    seasons: Sequence[str] = (),
    paper: bool = False,
    all_seasons: bool = False,
    demo: bool = False,
    api: bool = False,
    three_sixty: bool = False,
    models: bool = True,
) -> BuildSummary:
    """Add a source's matches to a warehouse, or create one. The options are those of `toolkit build-warehouse`."""
    seasons = [seasons] if isinstance(seasons, str) else list(seasons)
    if demo and (source or api or seasons or paper):
        raise UsageError("--demo makes its own simulated league: leave out the source and the seasons.")
    if all_seasons and (seasons or paper):
        raise UsageError("--all takes every season: leave out --season and --paper.")
    if not demo and is_url(source) and not (seasons or paper or all_seasons):
        raise UsageError(HOW_TO_CHOOSE)

    summary = BuildSummary(Path(db or (DEMO_DB if demo else DEFAULT_DB)))
    with locked(summary.db) as path, contextlib.ExitStack() as stack:
        if path.exists():
            connect(path).close()  # Refuse a foreign or busy file before any download.
        with _stage(summary, "find files"):
            opened = stack.enter_context(_demo_source()) if demo else open_source(source, api)
            survey = survey_source(opened, seasons, paper, three_sixty)
            plan, is_needed = _plan(path, survey, models)
        if is_needed:
            _write(path, survey, plan, models, summary)
        with connect(path) as con:
            _count(con, summary)
    summary.problems = survey.problems
    return summary


@contextlib.contextmanager
def _demo_source() -> Iterator[Source]:
    from loaders.statsbomb.simulated import write_league

    with tempfile.TemporaryDirectory(prefix="polya-demo-") as folder:
        write_league(Path(folder))
        yield Folder(Path(folder), "simulated demo league")


def _plan(path: Path, survey: Survey, models: bool) -> tuple[Plan, bool]:
    """The plan, and whether the file needs writing at all."""
    if not path.exists():
        return make_plan(None, survey), True
    with connect(path) as con:
        edit.check_kind(con, survey.is_simulated)
        plan = make_plan(con, survey)
        needs_models = models and not state.recall(con, "models_are_current")
        is_broken = scalar(con, "select count(*) from quality_results where severity = 'invariant' and not success")
        return plan, bool(not plan.is_empty or needs_models or is_broken or not edit.is_current(con))


def _write(path: Path, survey: Survey, plan: Plan, models: bool, summary: BuildSummary) -> None:
    stage = functools.partial(_stage, summary)
    if len(plan.to_read) < PARALLEL_FROM:  # Else no core is free until the workers are done.
        quality.prepare()
    with contextlib.ExitStack() as drafting:
        # The workers read while the draft is copied and prepared.
        with stage("load"), read_matches(plan.to_read, workspace(path)) as batches:
            con = drafting.enter_context(edit.prepared_draft(path))
            if survey.paths:
                edit.claim(con, survey.is_simulated)
            changed = load(con, survey, plan, batches)
        with stage("networks"):
            derive.store_views(con, changed)
            steps.forget(con, changed)
            quality.forget(con, changed)
        if models and not state.recall(con, "models_are_current"):
            summary.notes = steps.run(con, timer=stage)
        with stage("checks"):
            quality.require(quality.run_checks(con))
        with stage("publish"):
            drafting.close()
    summary.is_written, summary.changed_count = True, len(changed)


def _count(con: DuckDBPyConnection, summary: BuildSummary) -> None:
    summary.is_simulated = bool(scalar(con, "select is_simulated from warehouse_info"))
    summary.match_count = scalar(con, "select count(*) from matches")
    summary.network_count = scalar(con, "select count(*) from _networks.fitted")
    summary.excluded_count = scalar(con, "select count(reason) from _networks.screened")
    summary.checks = [quality.Result(*row) for row in con.table("quality_results").fetchall()]


@contextlib.contextmanager
def _stage(summary: BuildSummary, name: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    summary.seconds[name] = time.perf_counter() - started
