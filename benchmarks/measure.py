"""Times a command in a new process, with the peak memory of it and its workers together."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

TOOLKIT = Path(sys.executable).with_name("toolkit")


class Measured(NamedTuple):
    seconds: float
    gigabytes: float
    output: str
    messages: str

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.gigabytes:5.2f} GB"


def measure(*command: object, **variables: str) -> Measured:
    peak, finished = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not finished.wait(0.2):
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))

    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        started = time.perf_counter()
        child = subprocess.Popen(
            [str(word) for word in command], stdout=output, stderr=messages, env=os.environ | variables
        )
        process = psutil.Process(child.pid)
        threading.Thread(target=watch).start()
        status = child.wait()
        seconds = time.perf_counter() - started
        finished.set()
        output.seek(0), messages.seek(0)
        if status:
            sys.exit(f"This failed: {command}\n{messages.read()}")
        return Measured(seconds, peak / 1e9, output.read(), messages.read())
