"""Keeps large files out of the page cache while they are written. Filling it can take longer than the writing."""

import contextlib
import os
import threading
from collections.abc import Iterator
from pathlib import Path

# A file up to this size stays cached for whoever reads it next.
CACHED_BYTES = 2**28


@contextlib.contextmanager
def bypassed(written: Path, *read: Path) -> Iterator[None]:
    """Drops what has been written so far, and as much of the files in `read`, on which no lock may be held."""
    finished = threading.Event()

    def drop() -> None:
        while not finished.wait(0.02):
            with contextlib.suppress(OSError):
                if (size := written.stat().st_size) > CACHED_BYTES:
                    for path in (written, *read):
                        with path.open("rb") as file:
                            os.posix_fadvise(file.fileno(), 0, size, os.POSIX_FADV_DONTNEED)

    if not hasattr(os, "posix_fadvise"):
        yield
        return
    dropping = threading.Thread(target=drop)
    dropping.start()
    try:
        yield
    finally:
        finished.set()
        dropping.join()
