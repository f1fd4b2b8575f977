"""Threads for kernels that release the interpreter lock. `NUMBA_NUM_THREADS` sets how many."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numba

Item = TypeVar("Item")
Result = TypeVar("Result")

# About a millisecond of work, against a tenth of that to hand it to a thread.
PASSES_PER_TASK = 500_000

kernel = numba.njit(cache=True, nogil=True, error_model="numpy")
# Free to add terms in any order, which lets a sum vectorise.
summing_kernel = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})


def thread_map(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`work` applied to each item, in the items' order."""
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:  # type: ignore[attr-defined]
        return list(pool.map(work, items))


def batches(count: int, passes_each: float) -> list[slice]:
    """Cut `count` sequences into runs that are worth a task each."""
    size = max(1, int(PASSES_PER_TASK / passes_each))
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
