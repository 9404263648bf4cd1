"""Times an `hsic` test of the file's x and y, once for each line of standard input."""

import sys
import time

import numpy as np

import causant

x, y = np.fromfile(sys.argv[1], "<f8").reshape(2, -1)
for _ in sys.stdin:
    start = time.perf_counter()
    statistic = causant.test(x, y, method="hsic", threads=1).statistic
    print(time.perf_counter() - start, statistic, flush=True)
