"""BOSS on a wide table: its time, and the peak memory of a process that holds the data too."""

import subprocess
import sys
from pathlib import Path

from harness import bound

SCRIPT = """
import resource, time, numpy, causant
from bench_pc import f1, random_model
data, true = random_model(1000, 1500, 5000, [numpy.positive])
start = time.process_time()
found = {frozenset((a, b)) for a, _, b in causant.discover(data, "boss").edges()}
print(time.process_time() - start, f1(found, true))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@bound("`boss`, 1,000 variables, n = 5,000, peak memory", at_most=2000, unit=" MB")
def boss_many_variables() -> float:
    program = f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r})\n{SCRIPT}"
    output = subprocess.check_output([sys.executable, "-c", program])
    seconds, accuracy, kibibytes = map(float, output.split())
    print(f"| `boss`, 1,000 variables | {seconds:.3g} s | | | | | skeleton F1 {accuracy:.3f} |")
    return kibibytes * 1024 / 1e6
