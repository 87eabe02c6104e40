"""The rules of SIMT threads. Each faulty kernel has a twin that passes."""

import functools
import re

import numpy as np
import pytest
from device_values import KERNELS

from opwright.run import Options, single

FILE = KERNELS / "threads.cpp"
X = np.arange(256, dtype="f4")
CASES = {
    "reads_past_input": ("gm-range", "thread 255, x bytes [1024, 1028)"),
    "writes_past_output": ("gm-range", "y bytes [1024, 1028)"),
    "writes_past_buffer": ("ub-range", "4 bytes past the end of its tensor"),
    "updates_an_input": ("read-only", "asc_atomic_exch writes to x"),
    "share_an_element": ("thread-race", "thread 1 writes bytes that thread 0 writes"),
    "share_a_byte": ("thread-race", "y bytes [15, 16)"),
    "reads_an_earlier_thread": ("thread-race", "thread 1 reads bytes that thread 0 writes"),
    "reads_a_later_thread": ("thread-race", "thread 1 writes bytes that thread 0 reads"),
    "last_reader_writes": ("thread-race", "thread 255 writes bytes that thread 254 reads"),
    "reads_a_sum_early": ("thread-race", "thread 255 reads bytes that thread 254 updates"),
    "fence_is_no_barrier": ("thread-race", "thread 1 reads"),
    "shuffle_is_no_barrier": ("thread-race", "thread 0 reads bytes that thread 3 writes"),
    "reads_another_tile": ("thread-race", "thread 0 reads bytes that thread 4 writes"),
    "flag_without_fence": ("thread-race", "thread 0 reads bytes that thread 255 writes"),
    "returns_before_barrier": ("thread-barrier", "1 of the 256 threads miss this barrier: thread 255 has returned"),
    "barrier_in_each_branch": ("thread-barrier", "3 of the 256 threads miss this barrier: thread 253 waits"),
    "adds_to_unwritten": ("undefined", "GM that was never written"),
    "reads_unwritten_variable": ("undefined", "UB that was never written"),
    "writes_past_variable": ("ub-range", "4 bytes past the end"),
    "variable_too_large": ("ub-overflow", "large brings static UB to 221184 bytes"),
    "wide_atomic_in_ub": ("unsupported", "only in GM"),
    "odd_shuffle_width": ("parameter", "width of asc_shfl is 7"),
    "dividend_too_large": ("parameter", "below 2^31"),
    "cores_share_elements": ("core-race", "that core 0 writes"),
    "signal_covers_one_thread": ("core-race", "that core 1 writes"),
    "block_fence_between_cores": ("core-race", "that core 1 writes"),
    "ticket_is_not_read": ("thread-race", "thread 254 writes bytes that thread 255 reads"),
    "ticket_of_a_core_is_not_read": ("core-race", "that core 1 reads"),
    "tensor_calls_in_threads": ("thread-race", "thread 1 writes bytes that thread 0 writes"),
    "threads_write_a_local": ("unsupported", "a local variable"),
    "takes_another_mutex": ("race", "Abs on V reads bytes that DataCopy on MTE2 writes"),
    "locks_twice": ("set-twice", "mutex 0 is locked already"),
    "unlocks_on_another_pipe": ("wait-without-set", "MTE2 has not locked mutex 0"),
    "scalar_atomic_overtakes_a_store": ("race", "HardEvent::MTE3_S"),
    "cores_signal_past_the_cache": ("core-race", "that core 1 writes"),
    "saturates_halves": ("unsupported", "CTRL[48]"),
    "pointer_copy_past_its_variable": ("ub-range", "past the end"),
    "pads_to_a_block": ("undefined", "padding"),
    "asserts": ("trap", "assertion failed"),
    "leaves_a_tail": ("unwritten-output", "y bytes [1020, 1024)"),
    "starts_before_load": ("race", "HardEvent::MTE2_V"),
    "stores_before_threads_end": ("race", "HardEvent::V_MTE3"),
    "overtakes_a_store": ("race", "HardEvent::MTE3_V"),
    "too_many_threads": ("parameter", "2049 x 1 x 1"),
    "barrier_outside_threads": ("unsupported", "is for threads"),
    "buffers_reach_the_cache": ("ub-overflow", "reach into the threads' cache"),
}


@functools.cache
def compiled():
    return single.compile_file(FILE, "ascend950")


def launch(kernel, bug, rule="", **settings):
    has_flags = any(word in kernel for word in ("fence_between", "ticket", "signal"))
    y = single.InOut(0 * X) if has_flags else single.Output(X.nbytes, "f4")
    options = Options(False, timeout=300, require_full_outputs=rule == "unwritten-output")
    blocks = 2 if rule == "core-race" else 1
    return compiled().run([X, y, np.array(bug, "i4")], kernel=kernel, blocks=blocks, options=options, **settings)


def marked_lines(kernel):
    lines = FILE.read_text().splitlines()
    start = next(number for number, line in enumerate(lines) if line in (f"RULE({kernel})", f"SIMT({kernel})"))
    comments = {n + 1: re.search(r"\S +// (.*)", lines[n]) for n in range(start, lines.index("}", start))}
    return {mark: number for number, found in comments.items() if found for mark in found[1].split(", ")}


@pytest.mark.parametrize("kernel", CASES)
def test_bug_is_found_at_its_line_and_twin_passes(kernel):
    rule, words = CASES[kernel]
    assert launch(kernel, 0, rule).text == ""
    outcome = launch(kernel, 1, rule)
    (finding,) = outcome.report["findings"]
    assert finding["rule"] == rule
    assert words in outcome.text
    found = {"here": finding["line"], "other": (finding["other"] or {}).get("line")}
    assert marked_lines(kernel).items() <= found.items()


def test_calls_on_one_core_need_no_barrier_between_them():
    outcome = launch("two_calls", 0)
    assert (outcome.text, set(outcome.outputs["y"])) == ("", {2})


@pytest.mark.parametrize(
    ("size", "rules"), [(1024, []), (1020, ["ub-range"]), (216 * 1024, []), (216 * 1024 + 1, ["ub-overflow"])]
)
def test_threads_keep_to_the_dynamic_ub_of_the_launch(size, rules):
    findings = launch("writes_past_buffer", 0, dynamic_ub=size).report["findings"]
    assert [finding["rule"] for finding in findings] == rules


def test_the_run_in_the_opposite_order_leaves_the_first_outputs():
    assert launch("ticket_is_not_read", 0).outputs["y"][:3].tolist() == [256, 1, 0]


def test_copies_by_pointer_and_of_slices():
    outcome = launch("copies_with_gaps", 0)
    packed, sliced = X[:80].reshape(8, 10)[:, :3], X.reshape(8, 32)[1:4:2][:, np.r_[8:16, 20:28]]
    assert (outcome.text, outcome.outputs["y"][:56].tolist()) == ("", [*packed.flat, *sliced.flat])


def test_scalars():
    outcome = launch("scalars", 0, dynamic_ub=8192)
    expected = [6, 8192, 65504, 2**-14, np.finfo("f4").min, -np.inf, -128, 65535]
    assert (outcome.text, outcome.outputs["y"][:8].tolist()) == ("", expected)


def test_only_kernels_for_950_need_its_part_of_the_simulator():
    (part,) = single.simulator.parts("ascend950")
    assert single.simulator.parts("ascend910b") == []
    assert b"opwright_thread_index" in part.read_bytes()
    assert b"opwright_thread_index" not in single.simulator.library().read_bytes()
