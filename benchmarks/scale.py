"""The warehouse commands and their Python calls, by size. Usage: python benchmarks/scale.py STATSBOMB_FOLDER [SIZE...]

The Python call is timed after its imports, in a process of its own. From 1,000 matches it is left out where the
command takes over a minute, since the two then differ by a second.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from build import QUERY, query_seconds
from copies import copy_matches
from measure import TOOLKIT, measure

SIZES = (1, 70, 700, 7000)
# One at a time, since the disk makes this vary.
ADDED = 3
TIMED_CALL = """
import sys, time
import warehouse.build, warehouse.check, warehouse.export, warehouse.quality.suites, warehouse.report, warehouse.xpass
from warehouse import *
from warehouse import describe, export, passers, queries, report
from warehouse.steps import correlation, estimates
source, db, out = sys.argv[2:]
started = time.perf_counter()
eval(sys.argv[1])
print(time.perf_counter() - started)
"""


def run(source: Path, scratch: Path, size: int) -> None:
    folder, db, twin, out = scratch / "source", scratch / "w.duckdb", scratch / "twin.duckdb", scratch / "out"

    def both(label: str, arguments: list[object], call: str, writes: bool = True) -> None:
        if writes and db.exists():
            shutil.copy(db, twin)
            os.sync()  # Or the command would wait for this copy to reach the disk too.
        command = measure(TOOLKIT, *arguments, "--db", db)
        python = ""
        if size < 1000 or command.seconds < 60:
            timed = measure(sys.executable, "-c", TIMED_CALL, call, folder, twin if writes else db, out)
            python = f"Python {float(timed.output):7.2f} s"
        stages = command.messages.splitlines()[-1] if "build-warehouse" in arguments else ""
        print(f"{size:5} {label:20} {command}   {python:16}   {stages}", flush=True)
        twin.unlink(missing_ok=True)

    load = ["build-warehouse", folder, "--no-models"], "build_warehouse(source, db, models=False)"
    copy_matches(source, folder, size)
    both("build, no models", *load)
    both("build, unchanged", *load)
    for extra in range(1, ADDED + 1):
        copy_matches(source, folder, size + extra)
        both("add a match", *load)
    both("add the models", ["build-warehouse", folder], "build_warehouse(source, db)")
    both("check", ["check"], "check_warehouse(db)")
    both("correlate", ["correlate", "--seed", 1], "correlation.correlate(db, 1)")
    both("estimate", ["estimate"], "estimates.estimate(db)")
    both("sql", ["sql", QUERY], f"(lambda con: con.sql({QUERY!r}).fetchall())(connect(db))", writes=False)
    both("alpha", ["alpha"], "(lambda con: queries.alpha(con, 'team').fetchall())(connect(db))", writes=False)
    both("describe", ["describe"], "(lambda con: describe.describe(con, None))(connect(db))", writes=False)
    if size >= 5:
        both("passers", ["passers"], "(lambda con: passers.passers(con))(connect(db))", False)
        copy_matches(source, folder, size + ADDED + 1)
        measure(TOOLKIT, *load[0], "--db", db)
        both("xpass --keep-models", ["xpass", "--keep-models"], "score_passes(db, keep_models=True)")
    both("figure", ["figure", "teams", "--out", f"{out}.png"], "report.write_figure('teams', out + '.png', db)", False)
    both("report", ["report", "--out", f"{out}.html"], "report.write_report(out + '.html', db)", writes=False)
    both("export", ["export", "--out", out], "export.export(out, db)", writes=False)
    print(f"{size:5} {'seasons':20} {measure(TOOLKIT, 'seasons', folder)}")
    seconds = sorted(query_seconds(db) for _ in range(5))[2]
    print(f"{size:5} α by team {seconds * 1000:.0f} ms; the file has {db.stat().st_size / 1e6:,.0f} MB", flush=True)


if __name__ == "__main__":
    for size in map(int, sys.argv[2:] or SIZES):
        with tempfile.TemporaryDirectory() as scratch:
            run(Path(sys.argv[1]), Path(scratch), size)
