"""Runs the simulations of a study: `./dev study NAME [--method M ...] [--jobs J] [--fresh]`.

A study is a script `tests/studies/NAME.py`:

    study = Study()
    rows = []
    for method in study.methods(["hsic", "dcor"]):
        def p_value(random):
            return causant.test(*random.normal(size=(2, 200)), method=method).p_value
        p = study.run(f"{method} gaussian n=200", 2000, p_value)
        rows.append([method, percent(np.mean(p <= 0.05))])
    print_table("Rejections of a true null", ["method", "rate"], rows)

A cell's name and its number of runs fix its data, so the same cell with more runs gets fresh
data. Finished blocks of runs are kept under build/studies/NAME, and a later run resumes from them.
They do not notice a change to the code: discard them with --fresh.
"""

import argparse
import hashlib
import multiprocessing
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Replicate = Callable[[np.random.Generator], ArrayLike]

_CACHE = Path(__file__).resolve().parents[2] / "build" / "studies"
_BLOCKS = 20

# Forked workers inherit it, so that it may be a closure.
_replicate: Replicate


def _run_block(key: int, runs: range, file: Path) -> None:
    values = [_replicate(np.random.default_rng([key, run])) for run in runs]
    unfinished = file.with_suffix(".part.npy")
    np.save(unfinished, np.array(values, dtype=float))
    unfinished.replace(file)


class Study:
    """Reads the command line. A study with flags of its own passes a parser, and reads `flags`."""

    def __init__(self, parser: argparse.ArgumentParser | None = None) -> None:
        parser = parser or argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
        parser.add_argument("--method", nargs="+", action="extend", help="only these methods")
        parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
        parser.add_argument("--fresh", action="store_true", help="discard these cells' results")
        self.flags = parser.parse_args()
        self._parser = parser
        self._folder = _CACHE / Path(sys.argv[0]).stem
        self._discarded: set[Path] = set()
        os.environ["CAUSANT_THREADS"] = "1"

    def methods(self, known: Iterable[str]) -> list[str]:
        """Those of the `known` methods that --method asks for."""
        known = list(known)
        if unknown := set(self.flags.method or []) - set(known):
            self._parser.error(f"no method {', '.join(unknown)} (known: {', '.join(known)})")
        return [method for method in known if method in (self.flags.method or known)]

    def run(self, cell: str, runs: int, replicate: Replicate) -> NDArray[np.float64]:
        """`replicate(random)` for each run, stacked. It returns a number or a list of them."""
        global _replicate
        _replicate = replicate
        digest = hashlib.sha256(f"{cell}/{runs}".encode()).hexdigest()[:16]
        folder = self._folder / digest
        if self.flags.fresh and folder not in self._discarded:
            shutil.rmtree(folder, ignore_errors=True)
            self._discarded.add(folder)
        folder.mkdir(parents=True, exist_ok=True)
        size = -(-runs // _BLOCKS)
        blocks = {folder / f"{i}.npy": range(i, min(runs, i + size)) for i in range(0, runs, size)}
        pending = [(int(digest, 16), b, file) for file, b in blocks.items() if not file.exists()]
        if pending:
            print(f"{cell}: {runs} runs", file=sys.stderr, flush=True)
            self._run_blocks(pending)
        return np.concatenate([np.load(file) for file in blocks])

    def _run_blocks(self, blocks: list[tuple[int, range, Path]]) -> None:
        if self.flags.jobs == 1:
            for block in blocks:
                _run_block(*block)
            return
        with ProcessPoolExecutor(self.flags.jobs, multiprocessing.get_context("fork")) as workers:
            list(workers.map(_run_block, *zip(*blocks, strict=True)))


def data_file(name: str) -> Path:
    """A file of the public data sets, which lie in the folder that CAUSANT_DATA names."""
    if "CAUSANT_DATA" not in os.environ:
        sys.exit(f"set CAUSANT_DATA to the folder that holds {name}")
    return Path(os.environ["CAUSANT_DATA"]) / name


def percent(share: float, decimals: int = 1) -> str:
    return f"{100 * share:.{decimals}f}%"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Prints a Markdown table under its title."""
    print(f"\n### {title}\n")
    for cells in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
