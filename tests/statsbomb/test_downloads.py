"""Downloads, from a server on loopback."""

import base64
import gzip
import json
import threading
import zlib
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from loaders.statsbomb import downloads
from loaders.statsbomb.files import BadFileError
from tests.matches import Match, build, contents, rows, write_source
from warehouse import ToolkitError, UsageError

PASSWORD = "s3cret-pa55word"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, self.path.partition("?")[0]
        fault = server.faults[path].pop(0) if server.faults[path] else None
        content = server.files.get(path)
        tag = f'"{zlib.crc32(content or b"")}"'
        if server.login and self.headers["Authorization"] != f"Basic {base64.b64encode(server.login).decode()}":
            self.answer(401)
        elif path.startswith("/moved/"):
            self.answer(301, Location=path.replace("/moved/", "/data/"))
        elif fault == "stall":
            server.closing.wait(2)
        elif fault == "cut":
            self.answer(200, content[:100], length=len(content))
        elif fault == "html":
            self.answer(200, b"<html>Try again</html>")
        elif fault or content is None:
            self.answer(fault or 404)
        elif self.headers["If-None-Match"] == tag:
            self.answer(304)
        else:
            server.served.append(path)
            self.answer(200, content, ETag=tag)

    def answer(self, status, body=b"", length=None, **headers):
        self.send_response(status)
        for name, text in (headers | {"Content-Length": length or len(body)}).items():
            self.send_header(name, text)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_source(tmp_path_factory.mktemp("served"), [Match(1), Match(2)], [Match(3)])


@pytest.fixture
def server(source, monkeypatch):
    monkeypatch.setattr(downloads, "RETRY_DELAYS", (0.01, 0.01))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {f"/data/{p.relative_to(source).as_posix()}": p.read_bytes() for p in source.rglob("*.json")}
        server.faults, server.served, server.login, server.closing = defaultdict(list), [], None, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def download(server, path="/data/events/1.json"):
    (result,) = downloads.download_all([(server.url + path, None)], None, "")
    return result


def cached_text():
    paths = [path for path in downloads.cache_folder().rglob("*") if path.is_file()]
    texts = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes() for path in paths)
    return b"".join(texts) + str(paths).encode()


@pytest.mark.parametrize("fault", [429, 500, 503, "cut", "html", "stall"])
def test_a_passing_fault_is_retried_and_a_lasting_one_is_never_cached(server, fault, monkeypatch):
    monkeypatch.setattr(downloads, "STALL_SECONDS", 0.3 if fault == "stall" else 20)
    server.faults["/data/events/1.json"] = [fault] * 4
    assert isinstance(download(server), BadFileError)
    assert not list(downloads.cache_folder().glob("*.gz"))
    assert gzip.decompress(download(server).read_bytes()) == server.files["/data/events/1.json"]


def test_a_redirect_is_followed_and_404_is_a_missing_file(server):
    assert json.loads(gzip.decompress(download(server, "/moved/events/1.json").read_bytes())) == Match(1).events
    assert download(server, "/data/events/99.json") is None


def test_a_cached_file_is_fetched_again_only_if_it_changed(server):
    download(server), download(server)
    assert len(server.served) == 1
    server.files["/data/events/1.json"] = b"[1]"
    assert gzip.decompress(download(server).read_bytes()) == b"[1]"


def test_an_interrupted_download_resumes_to_what_a_folder_gives(server, source, tmp_path):
    db = tmp_path / "w.duckdb"
    server.faults["/data/events/2.json"] = ["cut"] * 3
    first = build(server.url, db, all_seasons=True)
    assert (first.match_count, first.has_errors) == (2, True)
    server.served.clear()
    assert not build(server.url, db, all_seasons=True).has_errors
    assert server.served == ["/data/events/2.json"]
    assert rows(db, "from load_problems") == []
    assert contents(db) == contents(build(source, tmp_path / "folder.duckdb").db)


def test_nothing_is_downloaded_without_a_choice(server, tmp_path):
    with pytest.raises(UsageError, match="--season"):
        build(server.url, tmp_path / "w.duckdb")
    assert server.served == []


def test_credentials_in_a_url_are_used_and_kept_nowhere(server, tmp_path, toolkit):
    server.login = f"analyst:{PASSWORD}".encode()
    server.faults["/data/lineups/3.json"] = [403]
    url = server.url.replace("//", f"//analyst:{PASSWORD}@") + f"/data?token={PASSWORD}"
    status, *printed = toolkit("build-warehouse", url, "--all", "--no-models", "--db", tmp_path / "w.duckdb")
    assert status == 1
    assert rows(tmp_path / "w.duckdb", "select match_id from matches order by 1") == [(1,), (2,)]
    kept = rows(tmp_path / "w.duckdb", "select source from _data.files union all select source from load_problems")
    assert PASSWORD not in f"{printed} {kept}"
    assert PASSWORD.encode() not in cached_text() + (tmp_path / "w.duckdb").read_bytes()


@pytest.fixture
def api(server, monkeypatch):
    from statsbombpy import config

    monkeypatch.setattr(config, "HOSTNAME", server.url)
    monkeypatch.setenv("SB_USERNAME", "analyst")
    monkeypatch.setenv("SB_PASSWORD", PASSWORD)
    server.login = f"analyst:{PASSWORD}".encode()
    versions = config.VERSIONS
    server.files = {
        "/api/endpoint-versions": json.dumps(
            {key: 77 for key, kind in config.API_VERSION_KEYS.items() if kind == "events"}
        ).encode(),
        f"/api/{versions['competitions']}/competitions": server.files["/data/competitions.json"],
        f"/api/{versions['matches']}/competitions/1/seasons/3/matches": server.files["/data/matches/1/3.json"],
        f"/api/{versions['lineups']}/lineups/3": server.files["/data/lineups/3.json"],
        "/api/v77/events/3": server.files["/data/events/3.json"],
    }
    return server


def test_the_customer_api_loads_and_keeps_no_credentials(api, tmp_path):
    summary = build(None, tmp_path / "w.duckdb", api=True, seasons=["1/3"])
    assert (summary.match_count, summary.network_count, summary.problems) == (1, 2, [])
    assert PASSWORD.encode() not in cached_text() + summary.db.read_bytes()


def test_a_refused_login_is_an_error_and_not_an_empty_warehouse(api, tmp_path, monkeypatch):
    monkeypatch.setenv("SB_PASSWORD", "wrong")
    with pytest.raises(ToolkitError, match="HTTP 401; check the credentials"):
        build(None, tmp_path / "w.duckdb", api=True, all_seasons=True)
    assert list(tmp_path.iterdir()) == []
