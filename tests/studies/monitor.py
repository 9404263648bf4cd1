"""The drift monitor's time to a false alarm, and its delay after a change.

Each run fits a monitor to a reference of its own. For false alarms it then feeds a stream of 200
times the length asked for, so one run's figure has a sampling error of 7%.
"""

import warnings
from collections.abc import Callable

import numpy as np
from harness import Study, percent, print_table
from numpy.typing import NDArray
from scipy.signal import lfilter

import causant

Rows = NDArray[np.float64]
Stream = Callable[[np.random.Generator, int], Rows]


def noises(random: np.random.Generator, n: int, columns: int, phi: float = 0) -> Rows:
    """Independent AR(1) columns of variance 1."""
    shocks = random.standard_normal((columns, n + 200))
    series = lfilter([np.sqrt(1 - phi**2)], [1, -phi], shocks) if phi else shocks
    return np.asarray(series[:, 200:]).T


def correlated(rho: float = 0.7, phi: float = 0, columns: int = 4) -> Stream:
    def draw(random: np.random.Generator, n: int) -> Rows:
        rows = noises(random, n, columns, phi)
        rows[:, 1] = rho * rows[:, 0] + np.sqrt(1 - rho**2) * rows[:, 1]
        return rows

    return draw


def parabola(phi: float = 0, is_broken: bool = False) -> Stream:
    def draw(random: np.random.Generator, n: int) -> Rows:
        rows = noises(random, n, 5, phi)
        rows[:, 1] = rows[:, 4 if is_broken else 0] ** 2 + 0.5 * rows[:, 1]
        return rows[:, :4]

    return draw


def mapped(stream: Stream, change: Callable[[Rows], Rows]) -> Stream:
    return lambda random, n: change(stream(random, n))


def awkward(rows: Rows) -> Rows:
    """Heavy tails, a rare flag, counts and mostly zeros."""
    a, b, c, d = rows.T
    return np.column_stack([a / d, b > 2, np.floor(np.exp(c)), np.maximum(a - 1, 0)])


def gappy(rows: Rows) -> Rows:
    rows[::7, 0] = np.nan
    return rows


# The stream, the reference's rows, and the false-alarm time asked for.
QUIET: list[tuple[str, Stream, int, int]] = [
    ("4 Gaussian columns", correlated(), 1000, 5000),
    ("4 Gaussian columns", correlated(), 2000, 5000),
    ("4 Gaussian columns", correlated(), 10000, 5000),
    ("4 Gaussian columns", correlated(), 2000, 200),
    ("4 Gaussian columns", correlated(), 5000, 50000),
    ("1 Gaussian column", lambda random, n: noises(random, n, 1), 5000, 5000),
    ("12 Gaussian columns", correlated(columns=12), 2000, 1000),
    ("y = x² + noise", parabola(), 5000, 5000),
    ("heavy tails, ties and a rare flag", mapped(correlated(), awkward), 5000, 5000),
    ("AR(1), φ = 0.9", correlated(phi=0.9), 2000, 5000),
    ("AR(1), φ = 0.9", correlated(phi=0.9), 10000, 5000),
    ("AR(1), φ = 0.9, 1 column", lambda random, n: noises(random, n, 1, 0.9), 2000, 5000),
    ("AR(1), φ = 0.9, every 7th row missing", mapped(correlated(phi=0.9), gappy), 5000, 5000),
    ("AR(1), φ = 0.9, y = x² + noise", parabola(phi=0.9), 5000, 5000),
    ("exp of AR(1), φ = 0.9", mapped(correlated(phi=0.9), np.exp), 5000, 5000),
    ("signs of AR(1), φ = 0.9", mapped(correlated(phi=0.9), np.sign), 5000, 5000),
]
# The stream before and after, and what should be named first.
PAIR, COLUMN = ("0", "1"), ("0", "")
CHANGES: list[tuple[str, Stream, Stream, tuple[str, str]]] = [
    ("correlation 0.7 to 0", correlated(), correlated(0), PAIR),
    (
        "correlation 0.7 to 0, among 20 columns",
        correlated(columns=20),
        correlated(0, columns=20),
        PAIR,
    ),
    ("correlation 0.7 to 0, AR(1)", correlated(phi=0.9), correlated(0, 0.9), PAIR),
    ("y = x² + noise to independence", parabola(), parabola(is_broken=True), PAIR),
    ("correlation 0.99 to 0.9", correlated(0.99), correlated(0.9), PAIR),
    (
        "a mean moves by 0.5",
        correlated(0),
        mapped(correlated(0), lambda r: r + np.eye(4)[0] / 2),
        COLUMN,
    ),
    (
        "a mean moves by 1, in a correlated pair",
        correlated(),
        mapped(correlated(), lambda r: r + np.eye(4)[0]),
        COLUMN,
    ),
    ("a spread doubles", correlated(), mapped(correlated(), lambda r: r * [2, 1, 1, 1]), COLUMN),
]
SLIGHT_CHANGES: list[tuple[str, Stream, Stream, tuple[str, str]]] = [
    ("correlation 0 to 0.3", correlated(0), correlated(0.3), PAIR),
    ("y = x² + noise to independence, AR(1)", parabola(0.9), parabola(0.9, True), PAIR),
]


def fitted(reference: Rows, time: int, random: np.random.Generator) -> causant.Monitor:
    seed = int(random.integers(2**31))
    return causant.Monitor.fit(reference, false_alarm_time=time, missing="drop", seed=seed)


def false_alarms(study: Study, name: str, stream: Stream, n: int, time: int) -> list[object]:
    def replicate(random: np.random.Generator) -> float:
        monitor = fitted(stream(random, n), time, random)
        while monitor.rows < 200 * time:
            monitor.feed_rows(stream(random, min(200 * time, 10**6)))
        return (monitor.rows - monitor.skipped) / max(monitor.alarm_count, 1) / time

    runs = 8 if time > 5000 else 20
    ratios = study.run(f"{name} n={n} time={time}", runs, replicate)
    figures = [ratios.mean(), np.median(ratios), ratios.min(), ratios.max()]
    return [name, f"{n:,}", f"{time:,}", runs, *(f"{each:.2f}" for each in figures)]


def delays(
    study: Study, n: int, name: str, before: Stream, after: Stream, cause: object
) -> list[object]:
    def replicate(random: np.random.Generator) -> list[list[float]]:
        monitor = fitted(before(random, n), 5000, random)
        found = []
        for _ in range(10):
            rows = np.vstack([before(random, 200), after(random, 5000)])
            start = monitor.rows + 200
            changes = monitor.feed_rows(rows).changes.rows()
            first = next((each for each in changes if each["row"] >= start), None)
            is_right = first is not None and (first["x"], first["y"]) == cause
            found.append([first["row"] - start + 1 if first else np.inf, is_right])
            monitor.reset()
        return found

    delay, is_right = study.run(f"{name} n={n}", 20, replicate).reshape(-1, 2).T
    median, late = np.quantile(delay, [0.5, 0.9], method="higher")
    rows = [f"{each:,.0f}" if each < np.inf else "over 5,000" for each in (median, late)]
    return [name, f"{n:,}", *rows, percent(is_right.mean(), 0)]


def main() -> None:
    warnings.simplefilter("ignore", causant.DataWarning)
    study = Study()
    parts = study.methods(["false_alarms", "delays"])
    if "false_alarms" in parts:
        header = ["stream", "reference", "asked", "runs", "mean", "median", "least", "most"]
        rows = [false_alarms(study, *cell) for cell in QUIET]
        print_table("Rows to a false alarm, over what was asked", header, rows)
    if "delays" in parts:
        header = ["change", "reference", "median delay", "90% within", "named first"]
        rows = [delays(study, 2000, *cell) for cell in CHANGES + SLIGHT_CHANGES]
        rows += [delays(study, 20000, *cell) for cell in SLIGHT_CHANGES]
        print_table("Rows to the alarm: 5,000 asked, 200 changes", header, rows)


if __name__ == "__main__":
    main()
