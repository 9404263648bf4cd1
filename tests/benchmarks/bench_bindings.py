"""What each binding adds to the cost of a call.

`bindings/LANGUAGE.sh FILE` starts a program that reads x and y from FILE. For each line of its
standard input it times one `hsic` test from plain arrays, and prints the seconds and the statistic.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import bound

SCRIPTS = Path(__file__).with_name("bindings")
LANGUAGES = {
    "cpp": "C++",
    "fortran": "Fortran",
    "go": "Go",
    "julia": "Julia",
    "python": "Python",
    "rust": "Rust",
}


@contextmanager
def timer(language: str, file: str) -> Iterator[Callable[[], list[float]]]:
    with subprocess.Popen(
        ["bash", "-e", SCRIPTS / f"{language}.sh", file],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "PYTHON": sys.executable},
    ) as program:

        def once() -> list[float]:
            print(file=program.stdin, flush=True)
            return [float(word) for word in program.stdout.readline().split()]

        once()  # Waits for its build.
        yield once


def over_c(language: str) -> float:
    """The ratio of the best of 20 times, taken in turns."""
    import numpy as np

    with tempfile.NamedTemporaryFile() as file:
        np.random.default_rng(0).normal(size=200_000).astype("<f8").tofile(file.name)
        with timer("c", file.name) as in_c, timer(language, file.name) as bound_to_it:
            runs = np.array([[in_c(), bound_to_it()] for _ in range(20)])
    np.testing.assert_allclose(runs[:, 1, 1], runs[:, 0, 1], rtol=1e-12)
    return runs[:, 1, 0].min() / runs[:, 0, 0].min()


def register(language: str) -> None:
    def case() -> float:
        return over_c(language)

    case.__name__ = f"through_{language}"
    work = f"`hsic` test, n = 10⁵, time in {LANGUAGES[language]} over that in C"
    bound(work, at_most=1.1, unit="×")(case)


for name in LANGUAGES:
    register(name)
