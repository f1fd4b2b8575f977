"""Columns of numbers that grow a few hundred values at a time, and become Arrow arrays at the end.

Values are packed into bytes at once. Python objects that outlived their chunk would scatter the heap, and a call
into Arrow for each piece would cost more than the values do.
"""

import math
import struct
from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
import pyarrow as pa

# Codes of both `struct` and NumPy. Integers are packed wide, which leaves room for a value that stands for null.
INTEGER, REAL = "q", "d"
NULL_INTEGER = 2**31
NULLS = {INTEGER: NULL_INTEGER, REAL: math.nan}


class PackedColumns:
    def __init__(self) -> None:
        self._values: defaultdict[tuple[str, str], bytearray] = defaultdict(bytearray)
        self._rows: defaultdict[str, bytearray] = defaultdict(bytearray)

    def add(self, name: str, kind: str, values: Collection[float | None], rows: bytes = b"") -> None:
        """More values of a column: for the next rows, or for the packed `rows` of a column that few rows have."""
        self._values[name, kind] += pack(kind, values)
        self._rows[name] += rows

    def arrays(self, row_count: int) -> Iterator[tuple[str, pa.Array]]:
        """Whole columns, with null in the rows that have no value. A column that no row has is left out."""
        for (name, kind), packed in self._values.items():
            values = np.frombuffer(packed, kind)
            if rows := self._rows[name]:
                given, values = values, np.full(row_count, NULLS[kind], kind)
                values[np.frombuffer(rows, INTEGER)] = given
            if kind == INTEGER:
                arrow_type, is_valid, values = pa.int32(), values != NULL_INTEGER, values.astype(np.int32)
            else:
                arrow_type, is_valid = pa.float64(), ~np.isnan(values)
            if is_valid.any():
                buffers = [pa.py_buffer(np.packbits(is_valid, bitorder="little")), pa.py_buffer(values)]
                yield name, pa.Array.from_buffers(arrow_type, row_count, buffers)


def pack(kind: str, values: Collection[float | None]) -> bytes:
    layout = struct.Struct(f"{len(values)}{kind}")
    try:
        return layout.pack(*values)
    except struct.error:
        return layout.pack(*[NULLS[kind] if value is None else value for value in values])
