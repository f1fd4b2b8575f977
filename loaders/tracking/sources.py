"""Which matches a folder holds, found without reading their frames."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from loaders.errors import ToolkitError, UsageError
from loaders.tracking import folders, providers, simulated
from loaders.tracking.tables import Match

HEAD_BYTES = 8192
ROLES = ("metadata", "positions", "events")
SPORTEC_MARKS = dict(zip(ROLES, (b"<MatchInformation", b"<FrameSet", b"<Event "), strict=True))
EXPECTED = (
    "Give a folder that holds the tables players, frames and passes (CSV or Parquet), Sportec's three XML files, "
    "or Metrica's EPTS metadata (.xml), tracking (.txt) and events (.json)."
)


@dataclass(frozen=True)
class Source:
    """One match on disk. `fingerprint` changes when any of its files does."""

    match_id: str
    folder: Path
    format: str
    fingerprint: str
    read: Callable[[], Match]


def find_matches(paths: Iterable[Path | str]) -> list[Source]:
    """The matches in these folders and in all below them, in order of id. An unusable folder is an error."""
    sources, problems = survey(paths)
    if problems:
        raise ToolkitError("\n".join(problems.values()))
    return sources


def survey(paths: Iterable[Path | str]) -> tuple[list[Source], dict[Path, str]]:
    """The same matches, and what is wrong with each folder whose matches cannot even be listed."""
    found: dict[str, Source] = {}
    problems: dict[Path, str] = {}
    for path in map(Path, paths):
        if not path.is_dir():
            raise UsageError(f"{path}: {'this is a file' if path.exists() else 'no such folder'}. {EXPECTED}")
        sources = list(_search(path, problems))
        if not sources and not any(folder.is_relative_to(path) for folder in problems):
            raise UsageError(f"{path}: no tracked match is in it. {EXPECTED}")
        for source in sources:
            other = found.setdefault(source.match_id, source)
            if other.fingerprint != source.fingerprint:
                raise UsageError(
                    f"{other.folder} and {source.folder} both hold match {source.match_id}. "
                    "Load one of them, or give the matches different ids."
                )
    return [found[match_id] for match_id in sorted(found)], problems


def demo_matches() -> list[Source]:
    """Two simulated first halves, long enough to have an α."""
    return [
        Source(simulated.match_id(seed), Path(), "simulated", f"seed {seed}", partial(_simulate, seed))
        for seed in range(2)
    ]


def _simulate(seed: int) -> Match:
    return simulated.simulate_match(seed, periods=1, frame_rate=12.5)[0]


def _search(folder: Path, problems: dict[Path, str], above: tuple[Path, ...] = ()) -> Iterator[Source]:
    below = []
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
        files, below = [entry for entry in entries if entry.is_file()], [entry for entry in entries if entry.is_dir()]
        if tables := folders.table_files(folder, files):
            yield from _sources(folder, "tables", tables, folders.match_readers(tables))
        else:
            heads = {file: _head(file) for file in files if file.suffix.lower() in (".xml", ".txt", ".json")}
            yield from _sportec(folder, heads, problems)
            yield from _metrica(folder, heads)
    except OSError as error:
        problems[folder] = f"{error.filename}: cannot be read ({error.strerror}). Check its permissions."
    except ToolkitError as error:
        problems[folder] = str(error)
    above = (*above, folder.resolve())
    for entry in below:
        # A link that leads back up would be searched for ever.
        if not any(step.is_relative_to(entry.resolve()) for step in above):
            yield from _search(entry, problems, above)


def _sportec(folder: Path, heads: dict[Path, bytes], problems: dict[Path, str]) -> Iterator[Source]:
    """Sportec's files name their match, so many matches may share a folder."""
    matches: dict[str, dict[str, list[Path]]] = defaultdict(lambda: {role: [] for role in ROLES})
    for file, head in heads.items():
        role = next((role for role, mark in SPORTEC_MARKS.items() if mark in head), None)
        if role and b"<PutDataRequest" in head and (named := re.search(rb'\bMatchId="([\w-]+)"', head)):
            matches[named[1].decode()][role].append(file)
    for match_id, files in matches.items():
        try:
            chosen = _one_each(folder, f"Sportec match {match_id}", files)
        except ToolkitError as error:
            problems[folder / match_id] = str(error)
        else:
            yield from _sources(
                folder, "sportec", chosen, {match_id: partial(providers.read_sportec, chosen, match_id)}
            )


def _metrica(folder: Path, heads: dict[Path, bytes]) -> Iterator[Source]:
    """Metrica's files carry no match id, so their folder's name is the id."""
    marks = dict(zip(ROLES, (rb"FIFADataTransferFormatEPTS", rb"\A\d+:", rb'"data"\s*:'), strict=True))
    files = {role: [file for file, head in heads.items() if re.search(mark, head)] for role, mark in marks.items()}
    if files["metadata"]:
        chosen = _one_each(folder, "a Metrica match", files)
        match_id = folder.resolve().name
        yield from _sources(folder, "metrica", chosen, {match_id: partial(providers.read_metrica, chosen, match_id)})


def _one_each(folder: Path, match: str, files: dict[str, list[Path]]) -> dict[str, Path]:
    for role, paths in files.items():
        if len(paths) != 1:
            found = " and ".join(path.name for path in paths) or "none"
            raise ToolkitError(f"{folder}: {match} needs exactly one {role} file. Found: {found}.")
    return {role: paths[0] for role, paths in files.items()}


def _sources(
    folder: Path, format: str, files: dict[str, Path], readers: dict[str, Callable[[], Match]]
) -> list[Source]:
    digest = hashlib.sha256()
    for path in files.values():
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return [Source(match_id, folder, format, digest.hexdigest(), read) for match_id, read in readers.items()]


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)
