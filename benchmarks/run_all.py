"""Every benchmark in turn. Usage: python benchmarks/run_all.py DATA, where DATA holds statsbomb/ and tracking/."""

import subprocess
import sys
import tempfile
from pathlib import Path

from measure import TOOLKIT, measure


def main(data: Path, db: Path) -> None:
    events, tracking = data / "statsbomb", data / "tracking"
    measure(TOOLKIT, "build-warehouse", events, "--db", db)
    measure(TOOLKIT, "tracking", tracking / "dfl-13min", "--db", db)
    measure(TOOLKIT, "simulate", "--db", db)
    measure(TOOLKIT, "simulate", "--errors", "--db", db)
    benchmarks = {
        "build": [events],
        "urn": [],
        "urn_teams": [db],
        "fit": [],
        "xpass": [db],
        "correlation": [],
        "tracking_accuracy": [tracking],
        "tracking_physics": [tracking],
        "tracking_speed": ["3", "12"],
        "report": [db],
        "faults": [events],
        "scale": [events],
    }
    for name, arguments in benchmarks.items():
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-u", Path(__file__).with_name(f"{name}.py"), *arguments], check=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "statsbomb").is_dir():
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder, "all.duckdb"))
