"""Fetches JSON files over HTTP into a compressed cache."""

import contextlib
import gzip
import hashlib
import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from email.utils import parsedate_tz
from pathlib import Path

import httpx
import msgspec
import platformdirs

from loaders.statsbomb import files
from loaders.statsbomb.files import BadFileError

CONCURRENT = 12
RETRY_DELAYS = (0.5, 1.0, 2.0, 4.0)
STALL_SECONDS = 20.0
LONGEST_WAIT = 60.0
# So many failures in a row mean that the server is gone; the rest are not tried.
GIVE_UP_AFTER = 2 * CONCURRENT


class Validators(msgspec.Struct):
    """What tells whether a cached file is still current."""

    version: str | None = None
    etag: str | None = None
    modified: str | None = None


class PassingError(BadFileError):
    """A failure that another attempt may get past."""

    def __init__(self, cause: str, wait: float = 0.0) -> None:
        super().__init__(cause)
        self.wait = wait


def cache_folder() -> Path:
    return Path(os.environ.get("POLYA_CACHE") or platformdirs.user_cache_dir("polya-toolkit"))


def download_all(
    wanted: list[tuple[str, str | None]], auth: tuple[str, str] | None, query: str
) -> Iterator[Path | BadFileError | None]:
    """For each (URL, listed version): its cached file, the failure, or None if the server has no such file.

    `auth` and `query` may be secret, so they are in no message and no file name.
    """
    failures_in_a_row = 0
    stop = threading.Event()

    def attempt(item: tuple[str, str | None]) -> Path | BadFileError | None:
        nonlocal failures_in_a_row
        if failures_in_a_row >= GIVE_UP_AFTER:
            return BadFileError("was not downloaded: the server keeps failing; build again to resume")
        try:
            path = _with_retries(client, *item, stop)
        except BadFileError as error:
            failures_in_a_row += 1
            return error
        failures_in_a_row = 0
        return path

    with httpx.Client(auth=auth, params=query, timeout=STALL_SECONDS, follow_redirects=True) as client:
        pool = ThreadPoolExecutor(CONCURRENT)
        try:
            yield from pool.map(attempt, wanted)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _with_retries(client: httpx.Client, url: str, version: str | None, stop: threading.Event) -> Path | None:
    for delay in RETRY_DELAYS:
        try:
            return _download(client, url, version)
        except PassingError as error:
            if stop.wait(min(max(delay, error.wait), LONGEST_WAIT)):
                raise
    return _download(client, url, version)


def _download(client: httpx.Client, url: str, version: str | None) -> Path | None:
    path = cache_folder() / f"{hashlib.sha256(url.encode()).hexdigest()[:32]}.json.gz"
    note = path.with_suffix(".validators")
    known = _validators(note) if path.exists() else None
    headers = {}
    if known and known.version == version:
        if known.etag:
            headers["If-None-Match"] = known.etag
        elif known.modified:
            headers["If-Modified-Since"] = known.modified
        elif version:
            return path
    try:
        with client.stream("GET", url, headers=headers) as response:
            if response.status_code == 304 and headers:
                return path
            if response.status_code in (404, 410):
                return None
            content = _body(response)
    except (httpx.RequestError, httpx.InvalidURL) as error:
        raise PassingError(f"could not be downloaded ({type(error).__name__}); check the connection") from None
    if content is None:
        return None
    note.unlink(missing_ok=True)
    _write(path, gzip.compress(content, compresslevel=3, mtime=0))
    etag, modified = response.headers.get("ETag"), response.headers.get("Last-Modified")
    # A file may change again within the second that it was served in, and keep its date.
    if etag or not modified or parsedate_tz(modified) != parsedate_tz(response.headers.get("Date")):
        _write(note, msgspec.json.encode(Validators(version, etag, modified)))
    return path


def _body(response: httpx.Response) -> bytes | None:
    """A whole JSON array, or None for an empty one."""
    status = response.status_code
    if status in (408, 429) or status >= 500:
        wait = response.headers.get("Retry-After", "")
        raise PassingError(f"could not be downloaded: HTTP {status}", float(wait) if wait.isdecimal() else 0.0)
    if status != 200:
        advice = "; check the credentials" if status in (401, 403) else ""
        raise BadFileError(f"could not be downloaded: HTTP {status}{advice}")
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        files.check_size(len(content))
    try:
        return bytes(content) if files.decode(bytes(content), msgspec.Raw) else None
    except BadFileError as error:
        raise PassingError(str(error)) from error


def _validators(note: Path) -> Validators | None:
    try:
        return msgspec.json.decode(note.read_bytes(), type=Validators)
    except (OSError, msgspec.DecodeError):
        return None


def _write(path: Path, content: bytes) -> None:
    unfinished = cache_folder() / "unfinished" / f"{os.getpid()}-{path.name}"
    unfinished.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def sweep_unfinished() -> None:
    """Remove what killed downloads left. A live write takes far less than the minute allowed."""
    for path in cache_folder().glob("unfinished/*"):
        with contextlib.suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > 60:
                path.unlink()


def evict(path: Path) -> None:
    """Forget a download that turned out to be unusable."""
    path.with_suffix(".validators").unlink(missing_ok=True)
    path.unlink(missing_ok=True)
