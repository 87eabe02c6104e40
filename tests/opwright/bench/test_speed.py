"""The measurement of one launch's time and memory."""

import subprocess

import numpy as np

from opwright.bench import speed


def launch_nothing():
    subprocess.run(["true"], check=True)
    return 1


def test_the_peak_leaves_out_what_the_caller_holds():
    held = np.ones(300 << 20, np.uint8)
    assert 0 < speed.measure("nothing", 1, launch_nothing).peak_bytes < held.nbytes
