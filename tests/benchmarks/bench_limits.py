"""How the time to read each kind of input grows when it is ten times its usual size."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
from harness import best_time, bound

import causant

Input = TypeVar("Input")
# Ten, with room for a logarithm and for caches.
LINEAR = 15
SQUARE = 10 * LINEAR


def growth(make: Callable[[int], Input], read: Callable[[Input], object], usual: int) -> float:
    small, large = make(usual), make(10 * usual)
    return best_time(lambda: read(large))[0] / best_time(lambda: read(small))[0]


def table_growth(shape: Callable[[int], tuple[int, int]], usual: int) -> float:
    with tempfile.TemporaryDirectory() as folder:

        def make(size: int) -> Path:
            path = Path(folder, str(size))
            np.savetxt(path, np.random.default_rng(0).normal(size=shape(size)), "%.5f", ",")
            return path

        return growth(make, lambda path: causant.read_csv(path, header="no", threads=1), usual)


@bound("reading a table, 100,000 rows over 10,000", at_most=LINEAR, unit="×")
def long_table_reading() -> float:
    return table_growth(lambda rows: (rows, 10), 10_000)


@bound("reading a table, 1,000 columns over 100", at_most=LINEAR, unit="×")
def wide_table_reading() -> float:
    return table_growth(lambda columns: (1000, columns), 100)


def band(nodes: int, width: int) -> causant.Graph:
    steps = range(1, width + 1)
    return causant.Graph([(f"v{k}", f"v{k + step}") for k in range(nodes) for step in steps])


for _format in ("edges", "tetrad", "json", "graphml"):

    @bound(f"reading a graph as `{_format}`, 20,000 edges over 2,000", at_most=LINEAR, unit="×")
    def graph_edges(format: str = _format) -> float:
        return growth(lambda width: band(1000, width).to_text(format), causant.Graph.from_text, 2)


for _format in ("edges", "matrix"):

    @bound(f"reading a graph as `{_format}`, 2,000 nodes over 200", at_most=SQUARE, unit="×")
    def graph_nodes(format: str = _format) -> float:
        return growth(lambda nodes: band(nodes, 3).to_text(format), causant.Graph.from_text, 200)


@bound("reading knowledge, 10,000 edges over 1,000", at_most=LINEAR, unit="×")
def knowledge_reading() -> float:
    with tempfile.TemporaryDirectory() as folder:

        def make(edges: int) -> Path:
            path = Path(folder, str(edges))
            lines = (f"v{k} v{k + 1}\n" for k in range(edges))
            path.write_text("/knowledge\nforbiddirect\n" + "".join(lines))
            return path

        return growth(make, causant.Knowledge.read, 1000)


@bound("parsing equations, 1,000 over 100", at_most=SQUARE, unit="×")
def equation_parsing() -> float:
    def make(count: int) -> str:
        return "v0 = 1\n" + "".join(f"v{k + 1} = sin(v{k}) + normal()\n" for k in range(count))

    return growth(make, causant.Sem, 100)


@bound("parsing a formula, 10,000 terms over 1,000", at_most=LINEAR, unit="×")
def formula_parsing() -> float:
    return growth(lambda terms: "x = normal(); y = 0" + " + 2 * x" * terms, causant.Sem, 1000)


@bound("an option's list, 100,000 values over 10,000", at_most=LINEAR, unit="×")
def option_parsing() -> float:
    table = {"x": [1.0, 2.0, 4.0, 8.0], "y": [3.0, 1.0, 2.0, 5.0]}
    return growth(
        lambda count: ",".join(str(-k) for k in range(count)),
        lambda codes: causant.screen(table, "pearson", na=codes),
        10_000,
    )


@bound("loading a forest, 1,000 trees over 100", at_most=LINEAR, unit="×")
def model_loading() -> float:
    rows = np.random.default_rng(0).normal(size=(500, 5))

    def make(trees: int) -> bytes:
        return causant.Predictor.fit(rows[:, 1:], rows[:, 0], "forest", trees=trees).to_bytes()

    return growth(make, causant.load, 100)


@bound("loading a vine of three trees, 1,000 columns over 100", at_most=SQUARE, unit="×")
def vine_loading() -> float:
    def make(columns: int) -> bytes:
        rows = np.random.default_rng(0).random((30, columns))
        return causant.Vine.fit(rows, families=["gaussian"], trees=3).to_bytes()

    return growth(make, causant.load, 100)
