"""The places that StatsBomb files come from. Each is asked for files by their name in the open-data layout."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec

from loaders.errors import ToolkitError, UsageError
from loaders.paths import real
from loaders.progress import track
from loaders.statsbomb.files import BadFileError

OPEN_DATA = "https://raw.githubusercontent.com/hudl/open-data/master/data"
COMPETITIONS = "competitions.json"

# A file's name, and the version that its listing gives.
Wanted = tuple[str, str | None]
# The file, why it cannot be had, or None if there is none.
Fetched = Path | BadFileError | None


@dataclass(frozen=True)
class Folder:
    root: Path
    location: str

    def fetch(self, wanted: list[Wanted]) -> Iterable[Fetched]:
        is_bare = not (self.root / "events").is_dir()
        for name, _ in wanted:
            places = [name, name.removeprefix("events/")] if is_bare else [name]
            paths = (self.root / f"{place}{suffix}" for place in places for suffix in ("", ".gz"))
            yield next((path for path in paths if path.exists()), None)

    def event_files(self) -> dict[str, int | None]:
        """Every JSON file where events belong, and the match that its name gives."""
        folder = self.root / "events" if (self.root / "events").is_dir() else self.root
        prefix = "" if folder == self.root else "events/"
        found = {}
        for name in sorted(entry.name for entry in os.scandir(folder)):
            if name.endswith((".json", ".json.gz")) and not name.startswith((".", COMPETITIONS)):
                number = re.fullmatch(r"(0|[1-9][0-9]{0,9})\.json(\.gz)?", name)
                is_id = number and int(number[1]) < 2**31
                found[prefix + _as_text(name)] = int(number[1]) if number and is_id else None
        return found

    def discard(self, path: Path) -> None:
        """The user's files are never touched."""


@dataclass(frozen=True)
class Server:
    location: str
    url_of: Callable[[str], str]
    auth: tuple[str, str] | None = field(default=None, repr=False)
    query: str = field(default="", repr=False)

    def fetch(self, wanted: list[Wanted]) -> Iterable[Fetched]:
        from loaders.statsbomb import downloads

        downloads.sweep_unfinished()
        urls = [(self.url_of(name), version) for name, version in wanted]
        return track(downloads.download_all(urls, self.auth, self.query), "Downloading", len(urls))

    def event_files(self) -> dict[str, int | None]:
        """A server cannot be listed."""
        return {}

    def discard(self, path: Path) -> None:
        from loaders.statsbomb import downloads

        downloads.evict(path)


Source = Folder | Server


def is_url(source: str | Path | None) -> bool:
    return source is None or "://" in str(source)


def open_source(source: str | Path | None, api: bool = False) -> Source:
    """A folder or a URL in the open-data layout; by default the open data itself."""
    if api:
        if source is not None:
            raise UsageError("--api is a source of its own: leave out the folder or URL.")
        return _customer_api()
    return _server(str(source or OPEN_DATA)) if is_url(source) else _folder(Path(str(source)))


def _folder(path: Path) -> Folder:
    root = real(path)
    if not root.is_dir():
        raise UsageError(f"{path} is not a folder. Give a folder or URL in StatsBomb's open-data layout.")
    if not any(root.glob(f"{COMPETITIONS}*")) and not (root / "events").is_dir() and (root / "data").is_dir():
        root /= "data"
    return Folder(root, _as_text(root))


def _as_text(path: str | Path) -> str:
    """A file's name need not be UTF-8, but the warehouse's text must."""
    return os.fsencode(path).decode(errors="replace")


def _server(url: str) -> Server:
    try:
        parts = urlsplit(url)
        is_http = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_http = False
    if not is_http:
        raise UsageError("The source is neither a folder nor a valid http(s) URL.")
    base = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}".removesuffix(COMPETITIONS).rstrip("/")
    # GitHub's pages are HTML; the files themselves are on its raw host.
    base = re.sub(
        r"^https://github\.com/([^/]+/[^/]+)/(?:tree|blob|commit)/", r"https://raw.githubusercontent.com/\1/", base
    )
    auth = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None

    def at(root: str) -> Server:
        return Server(root, lambda name: f"{root}/{name}", auth, parts.query)

    if base.endswith("/data"):
        return at(base)
    (listing,) = at(base).fetch([(COMPETITIONS, None)])
    if isinstance(listing, BadFileError):
        raise ToolkitError(f"{base}/{COMPETITIONS} {listing}.")
    return at(base if listing else f"{base}/data")


def _customer_api() -> Server:
    # statsbombpy's own client turns an HTTP error into an empty match and patches `requests` for the whole
    # process. So it supplies the host and versions, and the requests are made here.
    from statsbombpy import config

    auth = (os.environ.get("SB_USERNAME", ""), os.environ.get("SB_PASSWORD", ""))
    if not all(auth):
        raise UsageError("Set SB_USERNAME and SB_PASSWORD to use StatsBomb's customer API.")
    versions = config.VERSIONS | {
        config.API_VERSION_KEYS[key]: f"v{version}"
        for key, version in _live_versions(f"{config.HOSTNAME}/api/endpoint-versions", auth).items()
        if key in config.API_VERSION_KEYS
    }

    def url_of(name: str) -> str:
        kind, *ids = name.removesuffix(".json").replace("three-sixty", "360-frames").split("/")
        path = "competitions/{}/seasons/{}/matches".format(*ids) if kind == "matches" else "/".join([kind, *ids])
        return f"{config.HOSTNAME}/api/{versions[kind]}/{path}"

    return Server(config.HOSTNAME, url_of, auth)


def _live_versions(url: str, auth: tuple[str, str]) -> dict[str, int]:
    """As in statsbombpy, the packaged versions stand in when the service does not give its own."""
    import httpx

    try:
        return msgspec.json.decode(httpx.get(url, auth=auth).content, type=dict[str, int], strict=False)
    except (httpx.HTTPError, msgspec.DecodeError):
        return {}
