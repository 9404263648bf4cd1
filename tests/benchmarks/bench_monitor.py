"""The drift monitor beside a sliding-window MMD in NumPy."""

from collections.abc import Callable

import numpy as np
from harness import Race, best_time, bound, race
from numpy.typing import NDArray

import causant

WINDOW = 1000
ROWS = 200


def window_mmd(reference: NDArray[np.float64], rows: NDArray[np.float64]) -> Callable[[], object]:
    """The reference's own term is computed once, and the others by matrix products, in place."""

    def mean_kernel(a: NDArray[np.float64], b: NDArray[np.float64]) -> float:
        gram = a @ b.T
        gram -= (a**2).sum(1)[:, None] / 2
        gram -= (b**2).sum(1) / 2
        return float(np.exp(gram, out=gram).mean())

    reference, rows = reference / np.sqrt(rows.shape[1]), rows / np.sqrt(rows.shape[1])
    own = mean_kernel(reference, reference)
    windows = [rows[start : start + WINDOW] for start in range(ROWS)]
    return lambda: [own + mean_kernel(w, w) - 2 * mean_kernel(w, reference) for w in windows]


@race(f"monitor, 10 columns and their 45 pairs, {ROWS} rows", peer="NumPy MMD", target=1000)
def monitor_rows() -> Race:
    reference, rows = np.random.default_rng(0).normal(size=(2, WINDOW + ROWS, 10))
    monitor = causant.Monitor.fit(reference[:WINDOW])
    return Race(lambda: monitor.feed_rows(rows[WINDOW:]), window_mmd(reference[:WINDOW], rows))


@bound("monitor, 10 columns, time for a row among 10⁵", at_most=5, unit=" µs")
def monitor_row_time() -> float:
    rows = np.random.default_rng(0).normal(size=(10**5, 10))
    monitor = causant.Monitor.fit(rows[:2000])
    return 10 * best_time(lambda: monitor.feed_rows(rows))[0]


@bound("monitor, time for a row at a window of 2,000 over that at 20", at_most=1.3, unit="×")
def monitor_constant_cost() -> float:
    rows = np.random.default_rng(0).normal(size=(10**5, 3))

    def seconds(window: int) -> float:
        monitor = causant.Monitor.fit(rows[: 50 * window], window=window, false_alarm_time=40000)
        return best_time(lambda: monitor.feed_rows(rows))[0]

    return seconds(2000) / seconds(20)


@bound("monitor, fit to 5,000 rows of 10 columns", at_most=2, unit=" s")
def monitor_fit() -> float:
    rows = np.random.default_rng(0).normal(size=(5000, 10))
    return best_time(lambda: causant.Monitor.fit(rows))[0]
