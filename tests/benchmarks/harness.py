"""Times the library beside its peers, on one thread each: `./dev bench [NAME ...]`.

Each `tests/benchmarks/bench_*.py` registers cases. NAME is a case's function, or its file without
`bench_`. Import a peer inside its case, since some take seconds to load.

    @race("`kendall`, n = 10⁶", peer="SciPy", target=3)
    def kendall() -> Race:
        from scipy.stats import kendalltau
        x, y = np.random.default_rng(0).normal(size=(2, 10**6))
        return Race(lambda: causant.measure(x, y, method="kendall"), lambda: kendalltau(x, y))

    @bound("`hsic`, n = 10⁶, peak memory", at_most=1000, unit=" MB")
    def hsic_memory() -> float: ...

The exit status is 1 if a case misses its target.
"""

import argparse
import importlib
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_THREAD_VARIABLES = ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "NUMBA_NUM", "CAUSANT")
_TIMING_SECONDS = 2.0
_MOST_RUNS = 25


@dataclass
class Race:
    """The same work done twice.

    `warm_up` runs first, untimed: a small call that makes a slow peer compile. `compare` gets both
    answers and returns a note for the table; it raises AssertionError if ours is not good enough.
    """

    ours: Callable[[], Any]
    peer: Callable[[], Any]
    warm_up: Callable[[], Any] | None = None
    compare: Callable[[Any, Any], str | None] | None = None


@dataclass
class _Case:
    names: tuple[str, str]
    # Returns the table's row, and whether the target was met.
    run: Callable[[], tuple[list[str], bool]]


_cases: list[_Case] = []


def best_time(work: Callable[[], Any]) -> tuple[float, Any]:
    """The least time of as many runs as fit in two seconds, and the answer. Slow work runs once."""
    times: list[float] = []
    while sum(times) < _TIMING_SECONDS and len(times) < _MOST_RUNS:
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _register(case: Callable[[], Any], run: Callable[[], tuple[list[str], bool]]) -> None:
    _cases.append(_Case((case.__name__, case.__module__.removeprefix("bench_")), run))


def race(work: str, peer: str, target: float) -> Callable[[Callable[[], Race]], None]:
    """Registers a case in which the peer's time over ours must be at least `target`."""

    def run(contest: Race) -> tuple[list[str], bool]:
        if contest.warm_up:
            contest.warm_up()
        our_time, ours = best_time(contest.ours)
        peer_time, theirs = best_time(contest.peer)
        ratio = peer_time / our_time
        met, note = ratio >= target, None
        try:
            note = contest.compare(ours, theirs) if contest.compare else None
        except AssertionError as failure:
            met, note = False, " ".join(str(failure).split()) or "the answers differ"
        times = [_duration(our_time), peer, _duration(peer_time)]
        return [work, *times, f"{_figure(ratio)}×", f"≥ {target:g}×", note or ""], met

    return lambda case: _register(case, lambda: run(case()))


def bound(work: str, at_most: float, unit: str) -> Callable[[Callable[[], float]], None]:
    """Registers a case that measures a figure of its own, such as memory or growth."""

    def run(value: float) -> tuple[list[str], bool]:
        row = [work, "", "", "", _figure(value) + unit, f"≤ {at_most:g}{unit}", ""]
        return row, value <= at_most

    return lambda case: _register(case, lambda: run(case()))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME")
    wanted = set(parser.parse_args().names)
    # Before NumPy loads.
    os.environ.update({f"{prefix}_THREADS": "1" for prefix in _THREAD_VARIABLES})
    for file in sorted(Path(__file__).parent.glob("bench_*.py")):
        importlib.import_module(file.stem)
    known = {name for case in _cases for name in case.names}
    if wanted - known:
        parser.error(f"no case {', '.join(wanted - known)} (known: {', '.join(sorted(known))})")
    print("| work | ours | peer | its time | result | target | note |\n" + "|---" * 7 + "|")
    missed = False
    for case in _cases:
        if wanted.intersection(case.names) or not wanted:
            row, met = case.run()
            row[-1] = row[-1] if met else f"**missed** {row[-1]}".strip()
            print("| " + " | ".join(row) + " |", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    # The cases register with the module `harness`, which `__main__` is not.
    sys.exit(importlib.import_module("harness").main())
