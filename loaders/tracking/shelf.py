"""A table's rows sorted into matches in one scan, so that a season in one file is read a match at a time."""

import io
import tempfile
import weakref
from collections import Counter, defaultdict

import polars as pl

BATCH_ROWS = 500_000
MEMORY_BYTES = 2**26


class Shelf:
    """Holds the rows compressed: in memory while they are few, then in a nameless file that no crash leaves behind."""

    def __init__(self, rows: pl.LazyFrame, most_rows: int) -> None:
        """The rows of a match past `most_rows` are counted, but not kept."""
        self.counts: Counter[str | None] = Counter()
        self._empty = pl.DataFrame(schema=rows.collect_schema())
        self._places: dict[str | None, list[tuple[int, int]]] = defaultdict(list)
        self._file = tempfile.SpooledTemporaryFile(MEMORY_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        for batch in rows.collect_batches(chunk_size=BATCH_ROWS):
            for (key,), part in batch.partition_by("match_id", as_dict=True).items():
                self.counts[key] += part.height
                if self.counts[key] <= most_rows:
                    packed = part.write_ipc(None, compression="lz4").getbuffer()
                    self._places[key].append((self._file.tell(), self._file.write(packed)))

    def take(self, match_id: str | None) -> pl.DataFrame:
        parts = []
        for start, size in self._places[match_id]:
            self._file.seek(start)
            parts.append(pl.read_ipc(io.BytesIO(self._file.read(size))))
        return pl.concat(parts) if parts else self._empty
