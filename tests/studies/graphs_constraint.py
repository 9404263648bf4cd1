"""`pc` and `fci` beside causal-learn's on published networks, and our searches on Sachs."""

import contextlib
import io
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from harness import Study, data_file, print_table
from numpy.typing import NDArray

import causant

NETWORKS = {
    "asia": "chi_square",
    "child": "chi_square",
    "alarm": "chi_square",
    "linear": "fisher_z",
}
PEER_TESTS = {"chi_square": "chisq", "fisher_z": "fisherz"}
CLASSES = {"pc": "cpdag", "fci": "pag"}
FOLDS, FOLD_ROWS = 10, 1000
# As causal-learn has them: cell (a, b) is the mark at a.
MARKS = {"-": -1, "<": 1, ">": 1, "o": 2}

Marks = NDArray[np.float64]


def marks_of(edges: Iterable[tuple[Any, str, Any]], names: list[str]) -> Marks:
    marks = np.zeros((len(names), len(names)))
    for first, mark, second in edges:
        a, b = names.index(first), names.index(second)
        marks[a, b], marks[b, a] = MARKS[mark[0]], MARKS[mark[2]]
    return marks


def distance(found: Marks, true: Marks) -> int:
    """The pairs whose edge is missing, extra or marked otherwise."""
    return int(np.triu((found != true) | (found != true).T).sum())


def skeleton_f1(found: Marks, true: Marks) -> float:
    return 2 * np.count_nonzero(found * true) / (np.count_nonzero(found) + np.count_nonzero(true))


def our_marks(table: pd.DataFrame, method: str, test: str) -> Marks:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", causant.DataWarning)
        return marks_of(causant.discover(table, method, test=test).edges(), list(table))


def peer_marks(study: Study, cell: str, table: pd.DataFrame, method: str, test: str) -> Marks:
    def search(_random: np.random.Generator) -> Any:
        from causallearn.search.ConstraintBased.FCI import fci
        from causallearn.search.ConstraintBased.PC import pc

        data = table.to_numpy(float)
        with contextlib.redirect_stdout(io.StringIO()):
            if method == "pc":
                return pc(data, 0.05, PEER_TESTS[test], show_progress=False).G.graph
            return fci(data, PEER_TESTS[test], 0.05, show_progress=False)[0].graph

    return np.asarray(study.run(f"{cell} causal-learn {method}", 1, search)[0])


def network_row(study: Study, name: str, method: str) -> list[str]:
    table = pd.read_csv(data_file(f"graphs/simulated/{name}.txt"), sep=r"\s+")
    dag = causant.Graph.read(data_file(f"graphs/simulated/{name}.graph.txt"))
    true = marks_of(dag.convert(CLASSES[method]).edges(), list(table))
    scores = []
    for fold in range(FOLDS):
        rows = table[fold * FOLD_ROWS : (fold + 1) * FOLD_ROWS]
        ours = our_marks(rows, method, NETWORKS[name])
        theirs = peer_marks(study, f"{name} fold {fold}", rows, method, NETWORKS[name])
        scores.append(
            [[score(ours, true), score(theirs, true)] for score in (distance, skeleton_f1)]
        )
    cells = [name, f"`{method}`"]
    for pairs, digits in zip(np.transpose(scores, (1, 0, 2)), (1, 3), strict=True):
        gaps = pairs[:, 0] - pairs[:, 1]
        cells += [f"{mean:.{digits}f}" for mean in pairs.mean(axis=0)]
        cells.append(f"{gaps.mean():+.{digits}f} ± {gaps.std(ddof=1) / FOLDS**0.5:.{digits}f}")
    ours = our_marks(table, method, NETWORKS[name])
    theirs = peer_marks(study, name, table, method, NETWORKS[name])
    return [*cells, f"{distance(ours, true)}, {distance(theirs, true)}"]


def sachs_rows(study: Study) -> list[list[str]]:
    table = pd.read_csv(data_file("graphs/sachs/observational.csv"))
    arrows = pd.read_csv(data_file("graphs/sachs/edges_17_bnlearn.csv")).to_numpy()
    dag = causant.Graph([(a, "-->", b) for a, b in arrows])

    def row(method: str, test: str, owner: str, found: Marks) -> list[str]:
        kind = "pag" if method.endswith("fci") else "cpdag"
        truths = [marks_of(graph.edges(), list(table)) for graph in (dag, dag.convert(kind))]
        counts = [np.count_nonzero(found) // 2, *(distance(found, true) for true in truths)]
        f1 = f"{skeleton_f1(found, truths[0]):.3f}"
        return [f"{owner}`{method}`", f"`{test}`", *map(str, counts), f1]

    rows = [
        row(method, test, "", our_marks(table, method, test))
        for method in ("pc", "fci", "rfci", "kcl")
        for test in ("fisher_z", "kci")
    ]
    for method in CLASSES:
        found = peer_marks(study, "sachs", table, method, "fisher_z")
        rows.append(row(method, "fisher_z", "causal-learn's ", found))
    return rows


def report(study: Study) -> None:
    header = ["network", "search", "SHD", "causal-learn", "difference"]
    header += ["skeleton F1", "causal-learn", "difference", "SHD of both on all rows"]
    rows = [network_row(study, name, method) for name in NETWORKS for method in CLASSES]
    title = f"Means over {FOLDS} samples of {FOLD_ROWS:,} rows, against the true CPDAG or PAG"
    print_table(title, header, rows)
    header = ["search", "test", "edges", "SHD to the DAG", "SHD to its class", "skeleton F1"]
    print_table("Searches by tests on Sachs's 853 rows", header, sachs_rows(study))


if __name__ == "__main__":
    report(Study())
