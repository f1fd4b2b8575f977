"""The build beside its peers, on the same files. Usage: python benchmarks/build.py STATSBOMB_FOLDER"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from copies import copy_matches
from measure import TOOLKIT, Measured, measure

import warehouse

RUNS = 5
SMALLER = (1, 70, 250)
QUERY = "select team_name, avg(alpha_var) from match_alpha group by 1 order by 2 desc"
DUCKSTATSBOMB = """
import sys
from duckstatsbomb import Sbfiles
parser = Sbfiles(database=sys.argv[1])
for kind in ("events", "frames", "tactics", "related_events"):
    parser.match_data(sys.argv[2:], kind=kind).create(kind)
"""
# Its own flattening, one process, with the download replaced by reading the file.
STATSBOMBPY = """
import json, pathlib, sys, warnings
from statsbombpy import public, sb
warnings.simplefilter("ignore")
for path in map(pathlib.Path, sys.argv[1:]):
    public.get_response = lambda url: json.loads(path.read_bytes())
    assert len(sb.events(int(path.stem)))
"""


def peer_python() -> Path:
    """duckstatsbomb needs DuckDB 1, so it has an environment of its own."""
    python = Path(__file__).parents[1] / ".venv-peer/bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "duckstatsbomb~=0.4.0", "duckdb<2"], check=True)
    return python


def side_by_side(source: Path, db: Path) -> tuple[Measured, list[Path]]:
    """Our median run, and the event files that it loads."""
    peer_db, build = db.with_name("peer.duckdb"), [TOOLKIT, "build-warehouse", source, "--db", db, "--no-models"]
    db.unlink(missing_ok=True)
    measure(*build)  # Also brings the files into the page cache, for everyone.
    with warehouse.connect(db) as con:
        files = [source / f"events/{id_}.json" for (id_,) in con.sql("select match_id from matches").fetchall()]
    ours, theirs = [], []
    for _ in range(RUNS):
        db.unlink(), peer_db.unlink(missing_ok=True)
        ours.append(measure(*build))
        theirs.append(measure(peer_python(), "-c", DUCKSTATSBOMB, peer_db, *files))
    own, other = sorted(ours)[RUNS // 2], sorted(theirs)[RUNS // 2]
    load = float(re.findall(r"load ([0-9.]+)", own.messages)[-1])
    pairs = " ".join(f"{peer.seconds / run.seconds:.2f}" for run, peer in zip(ours, theirs, strict=True))
    print(f"{len(files)} matches, median of {RUNS}; each pair's ratio: {pairs}")
    print(f"build-warehouse --no-models {own}   {own.messages.splitlines()[-1]}")
    print(f"duckstatsbomb               {other}   {other.seconds / own.seconds:.2f}x, load {other.seconds / load:.2f}x")
    return own, files


def main(source: Path, scratch: Path) -> None:
    db = scratch / "ours.duckdb"
    build = [TOOLKIT, "build-warehouse", source, "--db", db, "--no-models"]
    for size in SMALLER:
        side_by_side(copy_matches(source, scratch / str(size), size), db)
    own, files = side_by_side(source, db)
    slow = measure(sys.executable, "-c", STATSBOMBPY, *files)
    print(f"statsbombpy, once           {slow}   {slow.seconds / own.seconds:.1f}x")
    print(f"unchanged rebuild           {sorted(measure(*build) for _ in range(5))[2]}")
    print(f"toolkit sql                 {sorted(measure(TOOLKIT, 'sql', QUERY, '--db', db) for _ in range(5))[2]}")
    print(f"α by team, a first query    {statistics.median(query_seconds(db) for _ in range(5)) * 1000:7.0f} ms")
    db.unlink()
    full = measure(*build[:-1])
    print(f"build-warehouse             {full}   {full.messages.splitlines()[-1]}")
    print(
        f"build-warehouse --demo      {measure(TOOLKIT, 'build-warehouse', '--demo', '--db', scratch / 'demo.duckdb')}"
    )


def query_seconds(db: Path) -> float:
    with warehouse.connect(db) as con:
        started = time.perf_counter()
        con.sql(QUERY).fetchall()
        return time.perf_counter() - started


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
