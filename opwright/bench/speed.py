"""Measures the simulator itself: the time and memory of one launch, with every check on."""

from __future__ import annotations

import multiprocessing
import resource
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    kernel: str
    work: int  # thread iterations, or floating-point operations
    tensor_bytes: int
    cpu_seconds: float  # of the process that launches
    peak_bytes: int  # of that process, tensors included


def measure(kernel: str, work: int, launch: Callable[[], int]) -> Sample:
    """`launch` runs the kernel, checks its values and returns the tensors' bytes. It must be picklable."""
    # A new process, whose only child is this launch. Linux starts a child's peak at its parent's size, so a fork of
    # this process would add whatever was measured before.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure_here, kernel, work, launch).result()


def _measure_here(kernel: str, work: int, launch: Callable[[], int]) -> Sample:
    tensor_bytes = launch()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Sample(kernel, work, tensor_bytes, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)
