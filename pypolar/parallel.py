"""Threads for kernels that release the interpreter lock. `NUMBA_NUM_THREADS` sets how many."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numba

Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
# Fewer passes than this are done sooner than threads can be started.
PASSES_WORTH_THREADS = 500_000

kernel = numba.njit(cache=True, nogil=True, error_model="numpy")
# Free to add terms in any order, which lets a sum vectorise.
summing_kernel = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})


def thread_map(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`work` applied to each item, in the items' order."""
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, items))


def batches(count: int, passes_each: float) -> list[slice]:
    """Cut `count` sequences into an even run for each thread."""
    size = count if count * passes_each < PASSES_WORTH_THREADS else -(-count // THREADS)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
