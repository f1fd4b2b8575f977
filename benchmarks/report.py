"""Times the report, a figure, the export and the cookbook's queries. Usage: python benchmarks/report.py WAREHOUSE."""

import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from measure import TOOLKIT, measure

from warehouse import connect

COOKBOOK = Path(__file__).parents[1] / "docs/cookbook.md"
RUNS = 5


def time_command(db: str, out: Path, *arguments: str) -> None:
    measured = measure(TOOLKIT, *arguments, "--db", db, "--out", out)
    megabytes = sum(path.stat().st_size for path in (out.iterdir() if out.is_dir() else [out])) / 1e6
    print(f"{' '.join(arguments):32} {measured} {megabytes:7.1f} MB written")


def time_queries(db: str) -> None:
    """Each run is the first query on a new connection, so that DuckDB has nothing cached."""
    for question, query in re.findall(r"^## (.*?)\n.*?```sql\n(.*?)```", COOKBOOK.read_text("utf-8"), re.M | re.S):
        times = []
        for _ in range(RUNS):
            with connect(db) as con:
                started = time.perf_counter()
                rows = con.sql(query).fetchall()
                times.append(1000 * (time.perf_counter() - started))
        print(
            f"{question:56} median {statistics.median(times):4.0f} ms  slowest {max(times):4.0f} ms  {len(rows):4} rows"
        )


def main(db: str) -> None:
    time_queries(db)
    with connect(db) as con:
        query = "select team_id, match_id from match_alpha order by pass_count desc limit 1"
        team, match = map(str, con.sql(query).fetchall()[0])
    with tempfile.TemporaryDirectory() as folder:
        for choice in ([], ["--team", team], ["--match", match]):
            time_command(db, Path(folder, "report.html"), "report", *choice)
        time_command(db, Path(folder, "teams.png"), "figure", "teams")
        for kind in ("parquet", "csv"):
            time_command(db, Path(folder, kind), "export", "--format", kind)


if __name__ == "__main__":
    main(*sys.argv[1:])
