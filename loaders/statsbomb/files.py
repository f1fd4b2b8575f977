"""Reads one StatsBomb file into its declared records."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
import xxhash

from loaders.errors import ToolkitError

# Real files reach about 12 MB and 5,000 records.
MAX_BYTES = 64 * 2**20
MAX_RECORDS = 100_000
CHUNK_BYTES = 260_000
EVENT_START = re.compile(rb'\}\s{0,20}(,)\s{0,20}\{\s{0,20}"id"\s?:\s?"')

Record = TypeVar("Record")


class BadFileError(ToolkitError):
    """A file that exists but cannot be used. The message is the cause; the caller knows the file."""


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        if path.suffix != ".gz":
            return path.read_bytes()
        with gzip.open(path) as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BadFileError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from error
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadFileError(f"is larger than the limit of {MAX_BYTES // 2**20} MB")


def decode(content: bytes, record: type[Record]) -> list[Record]:
    """The JSON array in `content`. A number that is written as text is read as the number."""
    try:
        return msgspec.json.decode(content.removeprefix(codecs.BOM_UTF8), type=list[record], strict=False)  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise BadFileError(f"is not in StatsBomb's format: {error}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadFileError(f"is not complete UTF-8 JSON: {error}") from error
    except RecursionError as error:
        raise BadFileError("is nested far deeper than StatsBomb's format") from error


def decode_in_chunks(content: bytes, record: type[Record]) -> Iterator[list[Record]]:
    """The same records, a few hundred at a time: objects that stay in the processor's cache are twice as quick.

    The text is cut where an event seems to start. A cut anywhere else leaves a piece that is not JSON.
    """
    decoder = msgspec.json.Decoder(list[record], strict=False)  # type: ignore[valid-type]
    view = memoryview(content)
    start = count = 0
    while start < len(content) or not content:
        cut = EVENT_START.search(content, start + CHUNK_BYTES)
        end = cut.start(1) if cut else len(content)
        try:
            records = decoder.decode(b"".join((b"[" if start else b"", view[start:end], b"]" if cut else b"")))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            # The whole file gives the rest, or an error that says where the fault is.
            records, end = decode(content, record)[count:], len(content)
        count += len(records)
        if count > MAX_RECORDS:
            raise BadFileError(f"holds more than the limit of {MAX_RECORDS:,} events")
        if records:
            yield records
        start = end + 1


def digest(content: bytes) -> str:
    """Tells one version of a file from the next. It guards against accidents, so a quick hash will do."""
    return xxhash.xxh3_128_hexdigest(content)


def stamp(path: Path) -> str:
    """Changes with the file. Except on Windows, the change time catches copies that keep the modification time."""
    status = path.stat()
    return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"
