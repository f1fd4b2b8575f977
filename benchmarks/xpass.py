"""xPass on the paper's two seasons, trained on all others. Usage: python benchmarks/xpass.py WAREHOUSE"""

import shutil
import sys
import tempfile
from pathlib import Path

from measure import TOOLKIT, measure

BALANCED = """
    select * exclude (scope, competition_id, competition_name, season_id, season_name, subset) from xpass_confusion
    where scope = 'test' and subset = 'first-half outfield' and model_name = 'xpass' order by weighting
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        db = shutil.copy(sys.argv[1], Path(folder, "held.duckdb"))
        trained = measure(TOOLKIT, "xpass", "--test-season", "1238/108", "--test-season", "37/90", "--db", db)
        print(f"toolkit xpass {trained}", trained.output, sep="\n")
        print(measure(TOOLKIT, "sql", BALANCED, "--db", db).output)
        print(measure(TOOLKIT, "reproduce", "--db", db).output)
