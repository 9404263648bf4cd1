"""What it costs to load the library."""

import os
import subprocess
import sys

from harness import bound

TIME_LOADING = """
import ctypes, sys, time
start = time.perf_counter()
ctypes.CDLL(sys.argv[1])
print(time.perf_counter() - start)
"""


def seconds_to_load(library: str) -> float:
    """In a new process, which has none of its dependencies yet."""
    return float(subprocess.check_output([sys.executable, "-I", "-S", "-c", TIME_LOADING, library]))


@bound("warm `dlopen`, time over that of the system's OpenBLAS", at_most=2, unit="×")
def loading() -> float:
    """The ratio of the best of 20 times, taken in turns. OpenBLAS starts no threads here."""
    libraries = os.environ["CAUSANT_LIBRARY"], "libopenblas.so.0"
    ours, theirs = zip(*(map(seconds_to_load, libraries) for _ in range(20)), strict=True)
    return min(ours) / min(theirs)
