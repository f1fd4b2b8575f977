"""Kills builds at random moments, and races pairs of them. Usage: python benchmarks/faults.py STATSBOMB_FOLDER

tests/warehouse/test_faults.py has the quick versions, and the full disk.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from copies import copy_matches
from measure import TOOLKIT, measure

import warehouse


def fingerprint(db: Path) -> dict[str, tuple]:
    with warehouse.connect(db) as con:
        names = {name for (name,) in con.sql("show tables").fetchall()} - {"warehouse_info"}
        return {name: con.sql(f"select count(*), sum(hash(rows)) from {name} as rows").fetchall()[0] for name in names}


def trial(source: Path, scratch: Path, size: int, options: list[str], kills: int, races: int) -> None:
    folder, old, db = scratch / "source", scratch / "old.duckdb", scratch / "place/w.duckdb"
    build = [TOOLKIT, "build-warehouse", folder, *options, "--db"]
    copy_matches(source, folder, 10)
    measure(*build, old)
    copy_matches(source, folder, size)
    db.parent.mkdir()
    shutil.copy(old, db)
    seconds, expected = measure(*build, db).seconds, fingerprint(db)

    def start() -> subprocess.Popen:
        return subprocess.Popen([*build, db], stderr=subprocess.PIPE)

    def finish() -> None:
        measure(*build, db)
        assert fingerprint(db) == expected
        assert list(db.parent.iterdir()) == [db]

    rng, early, late = random.Random(0), 0, 0
    while early < kills:
        shutil.copy(old, db)
        with start() as process:
            time.sleep(rng.uniform(0, seconds))
            workers = psutil.Process(process.pid).children(recursive=True)
            process.kill()
        alive = psutil.wait_procs(workers, timeout=10)[1]
        assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
        if db.read_bytes() == old.read_bytes():
            early += 1
        else:
            late += 1
            assert fingerprint(db) == expected
        finish()
    print(f"{size} matches {options}: {early} kills left the old warehouse, {late} the new. Each next build was right.")
    for _ in range(races):
        shutil.copy(old, db)
        messages = [process.communicate()[1].decode() for process in [start(), start()]]
        assert sum("Another toolkit command is writing" in message for message in messages) == 1
        finish()
    print(f"{races} races: one build of each pair stopped with a message, and the result was right.")


if __name__ == "__main__":
    for settings in ((70, ["--no-models"], 50, 5), (15, [], 10, 1)):
        with tempfile.TemporaryDirectory() as folder:
            trial(Path(sys.argv[1]), Path(folder), *settings)
