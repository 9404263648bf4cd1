"""The memory of randomised components on a large table. It takes about a minute."""

import subprocess
import sys

from harness import bound

SCRIPT = """
import re, numpy, causant
def kilobytes(key):
    return int(re.search(key + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
x = numpy.random.default_rng(0).normal(size=(10**6, 10))
before = kilobytes("VmRSS")
causant.Transform.fit(x, features=2000, components=10).apply(x)
print(kilobytes("VmHWM") - before)
"""


@bound("randomised `pca`, 10⁶ × 10, 2,000 features: memory beyond the data", 500, unit=" MB")
def randomised_pca_memory() -> float:
    """It counts the library's copy of the table, and the components that are returned."""
    return int(subprocess.check_output([sys.executable, "-c", SCRIPT])) * 1024 / 1e6
