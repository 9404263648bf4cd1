"""PC on large tables: its time and peak memory. The second case takes minutes."""

import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from bench_pc import NONLINEAR, f1, random_model, skeleton_of
from harness import bound

import causant


def search(variables: int, rows: int, test: str) -> float:
    links = [np.positive] if test == "fisher_z" else NONLINEAR
    data, true = random_model(variables, 3 * variables // 2, rows, links)
    start = time.process_time()
    graph = causant.discover(data, method="pc", test=test)
    seconds = time.process_time() - start
    accuracy = f1(skeleton_of(graph.edges()), true)
    work = f"{graph['test_count']:,} tests to depth {graph['depth']}; skeleton F1 {accuracy:.3f}"
    print(f"| `pc`, `{test}`, {variables:,} variables | {seconds:.3g} s | | | | | {work} |")
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def peak_megabytes(variables: int, rows: int, test: str) -> float:
    """Of a fresh process, with Python and the data."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(search, variables, rows, test).result()


@bound("`pc`, Fisher-z, 1,000 variables, n = 5,000, peak memory", at_most=2000, unit=" MB")
def pc_many_variables() -> float:
    return peak_megabytes(1000, 5000, "fisher_z")


@bound("`pc`, `rcot`, 50 variables, n = 10⁵, peak memory", at_most=4000, unit=" MB")
def pc_many_rows() -> float:
    return peak_megabytes(50, 100_000, "rcot")
