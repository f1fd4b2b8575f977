"""Reads the changed files of many matches, on every core."""

import contextlib
import gc
import itertools
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np
import pyarrow as pa

from loaders.errors import ToolkitError
from loaders.statsbomb import files
from loaders.statsbomb.events import event_tables
from loaders.statsbomb.lineups import lineup_tables
from loaders.statsbomb.three_sixty import frame_tables

BATCH_MATCHES = 8
# Fewer matches are read sooner than worker processes start.
PARALLEL_FROM = 60
# More workers than this outrun the one writer and only cost memory.
MAX_WORKERS = 6
BATCHES_AHEAD = 12
# Workers do no linear algebra. And glibc would hand each file's memory back, only to fault it in again for the next.
WORKER_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_TRIM_THRESHOLD_": str(2**26),
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
}


@dataclass(frozen=True)
class MatchFile:
    """One file of a match. `part` is its folder: events, lineups or three-sixty."""

    match_id: int
    part: str
    path: Path
    stamp: str
    listed_teams: frozenset[int]
    loaded_digest: str | None


@dataclass
class Batch:
    """What some matches' files held."""

    digests: dict[MatchFile, str] = field(default_factory=dict)
    failures: dict[MatchFile, str] = field(default_factory=dict)
    tables: dict[str, pa.Table] = field(default_factory=dict)


@contextlib.contextmanager
def read_matches(matches: list[list[MatchFile]], scratch: Path) -> Iterator[Iterator[Batch]]:
    """Batches in the order given. Reading starts at once, but only a few are read ahead of the caller."""
    groups = [matches[start : start + BATCH_MATCHES] for start in range(0, len(matches), BATCH_MATCHES)]
    if len(matches) < PARALLEL_FROM:
        yield map(_read_batch, groups)
        return
    # Unlike the standard library's pool, loky does not run the caller's script again in each worker.
    import loky

    parent_alive, keep_open = Pipe(duplex=False)
    workers = min(loky.cpu_count(), MAX_WORKERS)
    pool = loky.ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(parent_alive,), env=WORKER_SETTINGS)
    prefixes = itertools.cycle(scratch / str(slot) for slot in range(BATCHES_AHEAD + 1))
    submitted = (pool.submit(_read_to_files, group, next(prefixes)) for group in groups)

    def in_turn(pending: deque[loky.Future]) -> Iterator[Batch]:
        while pending:
            pending.extend(itertools.islice(submitted, 1))
            yield _take_over(*pending.popleft().result())

    try:
        yield in_turn(deque(itertools.islice(submitted, BATCHES_AHEAD)))
    except BrokenExecutor as error:
        raise ToolkitError("A process that was reading matches was killed. Is the machine out of memory?") from error
    finally:
        pool.shutdown(kill_workers=True)
        keep_open.close()


def _start_worker(parent_alive: Connection) -> None:
    def leave_with_parent() -> None:
        try:
            parent_alive.recv()
        finally:
            os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    gc.disable()  # Records hold no cycles, and the collector would walk them all.
    sys.meta_path.insert(0, _WithoutPandas())


class _WithoutPandas:
    """pyarrow imports pandas if it can, only to check types. That is as much work as 25 matches."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def _read_to_files(matches: list[list[MatchFile]], prefix: Path) -> tuple[Batch, dict[str, Path]]:
    """Tables travel as Arrow files, at a fifth of the cost of pickling them through a pipe."""
    batch = _read_batch(matches)
    paths = {name: prefix.with_name(f"{prefix.name}-{name}.arrow") for name in batch.tables}
    for name, path in paths.items():
        table = batch.tables.pop(name)
        # Writing over an earlier batch is quicker than making a file. A stream marks its own end.
        with path.open("r+b" if path.exists() else "wb") as file, pa.ipc.new_stream(file, table.schema) as writer:
            writer.write_table(table)
    return batch, paths


def _take_over(batch: Batch, paths: dict[str, Path]) -> Batch:
    for name, path in paths.items():
        with pa.OSFile(os.fsencode(path)) as file:
            batch.tables[name] = pa.ipc.open_stream(file.read_buffer()).read_all()
    return batch


def _read_batch(matches: list[list[MatchFile]]) -> Batch:
    batch = Batch()
    pieces: dict[str, list[pa.Table]] = {}
    for match in matches:
        results = {}
        for file in match:
            try:
                results[file] = _read_file(file)
            except files.BadFileError as error:
                batch.failures[file] = str(error)
        # A match is taken whole or not at all, but it is whole without its 360 frames.
        if all(file in results or file.part == "three-sixty" for file in match):
            for file, (digest, tables) in results.items():
                batch.digests[file] = digest
                for name, table in tables.items():
                    if len(table):
                        match_ids = pa.array(np.full(len(table), file.match_id, np.int32))
                        pieces.setdefault(name, []).append(table.append_column("match_id", match_ids))
    for name, parts in pieces.items():
        # Every later step pays for each chunk of each column.
        batch.tables[name] = pa.concat_tables(parts, promote_options="default").combine_chunks()
    return batch


def _read_file(file: MatchFile) -> tuple[str, dict[str, pa.Table]]:
    content = files.read_bytes(file.path)
    digest = files.digest(content)
    if digest == file.loaded_digest:
        return digest, {}
    if file.part == "three-sixty":
        return digest, frame_tables(content)
    return digest, (event_tables if file.part == "events" else lineup_tables)(content, file.listed_teams)
