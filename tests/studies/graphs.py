"""Every study of graphs: the accuracy and time of `analyze`, and each family of searches."""

import re
import time
from collections.abc import Hashable, Iterable

import graphs_constraint
import graphs_scores
import graphs_series
import graphs_trust
import numpy as np
from harness import Study, data_file, print_table

import causant

SIMULATED = {"asia": "chisq", "child": "chisq", "alarm": "chisq", "linear": "fisherz"}
OUR_NAMES = {"chisq": "chi_square", "fisherz": "fisher_z"}
REAL = [
    *(f"graphs/{name}/data.csv" for name in ("abalone", "algerian_fires", "auto_mpg")),
    *(f"graphs/{name}/data.csv" for name in ("digoxin", "pima")),
    *(f"graphs/sachs/{name}.csv" for name in ("observational", "full")),
    *(f"tables/{name}.csv" for name in ("weather", "housing", "wine_quality_white")),
]
SEEDS = 5
RATING_TESTS = ["chi_square", "auto"]
REPORTS = {
    "constraint": graphs_constraint.report,
    "scores": graphs_scores.report,
    "series": graphs_series.report,
    "trust": graphs_trust.report,
}

Pairs = Iterable[Iterable[Hashable]]


def f1(found_pairs: Pairs, true_pairs: Pairs) -> float:
    found, true = ({frozenset(pair) for pair in pairs} for pairs in (found_pairs, true_pairs))
    return 2 * len(found & true) / (len(found) + len(true))


def skeleton_f1(name: str, pairs: Pairs) -> float:
    text = data_file(f"graphs/simulated/{name}.graph.txt").read_text()
    return f1(pairs, re.findall(r"(\S+) --> (\S+)", text))


def accuracy_row(study: Study, name: str, peer_test: str) -> list[str]:
    path = data_file(f"graphs/simulated/{name}.txt")

    def f1_of(result: causant.GraphResult) -> float:
        return skeleton_f1(name, [(a, b) for a, _, b in result.edges()])

    def peer_f1(_random: np.random.Generator) -> float:
        from causallearn.search.ConstraintBased.PC import pc

        marks = pc(np.loadtxt(path, skiprows=1), 0.05, peer_test, show_progress=False).G.graph
        return skeleton_f1(name, [(f"X{a + 1}", f"X{b + 1}") for a, b in np.argwhere(marks)])

    def seeded_f1(random: np.random.Generator) -> float:
        return f1_of(causant.analyze(path, seed=int(random.integers(2**31))))

    default = study.run(f"{name} analyze", 1, lambda _: f1_of(causant.analyze(path)))[0]
    seeded = study.run(f"{name} analyze, other seeds", SEEDS, seeded_f1)
    same_test = f1_of(causant.discover(path, test=OUR_NAMES[peer_test]))
    peer = study.run(f"{name} causal-learn", 1, peer_f1)[0]
    spread = f"{seeded.min():.3f} to {seeded.max():.3f}"
    return [name, f"{default:.3f}", spread, OUR_NAMES[peer_test], f"{same_test:.3f}", f"{peer:.3f}"]


def ratings_row(study: Study, n: int) -> list[str]:
    """Ten seven-point scales, rounded from a linear Gaussian model with 15 edges."""

    def f1_of_each(random: np.random.Generator) -> list[float]:
        pairs = np.transpose(np.triu_indices(10, 1))
        edges = sorted(random.permutation(pairs)[:15].tolist(), key=lambda edge: edge[1])
        data = random.normal(size=(n, 10))
        for cause, effect in edges:
            weight = random.choice([-1, 1]) * random.uniform(0.5, 1)
            data[:, effect] += weight * data[:, cause] / data[:, cause].std()
        ratings = np.clip(np.round(1.5 * data / data.std(axis=0)), -3, 3)
        graphs = [causant.discover(ratings, test=test, max_depth=3) for test in RATING_TESTS]
        return [f1([(a, b) for a, _, b in graph.edges()], edges) for graph in graphs]

    means = study.run(f"ratings n={n}", 20, f1_of_each).mean(axis=0)
    return [f"{n:,}", *(f"{mean:.2f}" for mean in means)]


def time_row(study: Study, file: str) -> list[str]:
    def measure(_random: np.random.Generator) -> list[float]:
        start = time.perf_counter()
        result = causant.analyze(data_file(file), threads=2)
        seconds = time.perf_counter() - start
        counts = [result["n"], len(result["columns"]["name"]), result["test_count"]]
        return [*counts, result["depth"], len(result.edges()), seconds]

    *counts, seconds = study.run(f"{file} time", 1, measure)[0]
    name = re.sub(r"^(graphs/simulated|graphs|tables)/|(/data)?\.\w+$", "", file)
    return [name, *(f"{count:,.0f}" for count in counts), f"{seconds:.2f} s"]


def main() -> None:
    study = Study()
    parts = study.methods(["accuracy", "ratings", "time", *REPORTS])
    if "accuracy" in parts:
        header = ["table", "`analyze`", f"{SEEDS} other seeds", "test", "`pc`", "causal-learn"]
        rows = [accuracy_row(study, name, test) for name, test in SIMULATED.items()]
        print_table("F1 of the skeleton", header, rows)
    if "ratings" in parts:
        rows = [ratings_row(study, n) for n in (100, 300, 1500)]
        print_table("Mean F1 of the skeleton on rating scales", ["rows", *RATING_TESTS], rows)
    if "time" in parts:
        files = [*REAL, *(f"graphs/simulated/{name}.txt" for name in SIMULATED)]
        header = ["table", "rows", "columns", "tests", "depth", "edges", "time"]
        print_table("`analyze` on two threads", header, [time_row(study, file) for file in files])
    for name, report in REPORTS.items():
        if name in parts:
            report(study)


if __name__ == "__main__":
    main()
