"""Gets great-expectations' verdict without waiting for its import, which takes seconds.

A process's first write has it imported by a second process, meanwhile: a thread would only take turns with the
write. A process that writes again imports it for itself, once.
"""

import contextlib
import functools
import gc
import json
import os
import subprocess
import sys
from typing import Any

from warehouse.quality.deferred import defer
from warehouse.quality.rules import Evidence, Result

SUITES = "warehouse.quality.suites"


@functools.cache
def prepare() -> list[subprocess.Popen]:
    """The second process, until it is used."""
    if SUITES in sys.modules:
        return []
    command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
    settings = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return [subprocess.Popen(command, env=os.environ | settings, **pipes)]


def judge(evidence: Evidence) -> list[Result]:
    # If the second process gave no answer, this one runs into the cause and shows it.
    with contextlib.suppress(IndexError):
        answer = prepare().pop().communicate(json.dumps(evidence).encode())[0].splitlines()[-1]
        return [Result(*row) for row in json.loads(answer)]
    from warehouse.quality.suites import validate

    return validate(evidence)


def _serve() -> None:
    gc.disable()
    # A third of the import, for expectations that the toolkit does not use.
    defer("altair", "scipy.stats")
    from warehouse.quality.suites import validate

    print(json.dumps(validate(json.load(sys.stdin))), flush=True)
    os._exit(0)  # Tearing the library down is slow too.
