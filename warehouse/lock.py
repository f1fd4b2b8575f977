"""Lets one command at a time write a file, and gives it a folder for unfinished work."""

import contextlib
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from loaders.errors import ToolkitError
from loaders.paths import real


@contextlib.contextmanager
def locked(file: str | Path) -> Iterator[Path]:
    """The file's real path, while no other toolkit command may write it and its `workspace` is there."""
    import filelock

    path = real(file)
    if path.is_dir():
        raise ToolkitError(f"{path} is a folder. Name a file.")
    lock_path = path.with_name(f".{path.name}.lock")
    lock = filelock.FileLock(lock_path, blocking=False)
    with contextlib.ExitStack() as stack:
        try:
            lock.acquire()
            stack.callback(_leave, path, lock_path, lock.release)
            shutil.rmtree(workspace(path), ignore_errors=True)  # What a killed command left.
            # On Windows, a file that was made in a `tempfile` folder stays private to its owner.
            workspace(path).mkdir()
        except filelock.Timeout:
            raise ToolkitError(f"Another toolkit command is writing {path}. Wait for it to finish.") from None
        except OSError as error:
            raise ToolkitError(f"Cannot write beside {path}: {error.strerror}.") from error
        yield path


def workspace(path: Path) -> Path:
    """The folder of a locked file's draft. It is removed afterwards, or by the next command that writes the file."""
    return path.with_name(f".{path.name}.draft")


def _leave(path: Path, lock_path: Path, release: Callable[[], None]) -> None:
    shutil.rmtree(workspace(path), ignore_errors=True)
    # filelock notices a lock file that was removed under it. Windows refuses, and filelock removes it there.
    with contextlib.suppress(OSError):
        lock_path.unlink()
    release()
