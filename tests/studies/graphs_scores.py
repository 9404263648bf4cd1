"""The searches that fit a model, beside pc and the peers' same methods."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from harness import Study, data_file, print_table
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]
# Entry [a, b] is 1 for a --> b, and both ways for a --- b.
Search = Callable[[pd.DataFrame], NDArray[Any]]

MODELS = 20
CURVES: list[Callable[[Array], Array]] = [
    np.tanh,
    np.abs,
    lambda x: np.sin(1.5 * x),
    lambda x: np.logaddexp(0, 2 * x),
    lambda x: np.tanh(2 * x + 1),
]
# The arrows that the thesis's text reports of its figures 7.6 and 7.7.
FIGURES = {
    "auto_mpg": "modelyear: mpg acceleration horsepower; weight: horsepower mpg; "
    "displacement: mpg; cylinders: mpg",
    "abalone": "Rings: Length Diam Height Whole Shucked Viscera Shell; Shucked: Whole; "
    "Viscera: Whole; Shell: Whole; Height: Diam Length",
}


@dataclass
class Suite:
    """Tables with their true DAGs. With `by_class`, the DAGs' classes are what is to be found."""

    name: str
    by_class: bool
    searches: dict[str, Search]
    tables: list[pd.DataFrame] = field(default_factory=list)
    truths: list[list[tuple[str, str]]] = field(default_factory=list)


def ours(method: str, **options: object) -> Search:
    def search(table: pd.DataFrame) -> NDArray[Any]:
        marks = pd.DataFrame(0, table.columns, table.columns)
        for a, mark, b in causant.discover(table, method, missing="drop", **options).edges():
            marks.loc[a, b], marks.loc[b, a] = 1, int(mark == "---")
        return np.asarray(marks)

    return search


def peer_by_score(method: str, score: str) -> Search:
    from causallearn.search.PermutationBased.BOSS import boss
    from causallearn.search.ScoreBased.GES import ges

    def search(table: pd.DataFrame) -> NDArray[Any]:
        data = table.to_numpy(float)
        graph = ges(data, score)["G"] if method == "ges" else boss(data, score, verbose=False)
        return np.asarray(graph.graph == -1)

    return search


def peer_by_noise(method: str) -> Search:
    import lingam
    from sklearn.svm import SVR

    def search(table: pd.DataFrame) -> NDArray[Any]:
        model = lingam.DirectLiNGAM() if method == "lingam" else lingam.RESIT(SVR())
        return np.asarray(model.fit((table - table.mean()) / table.std()).adjacency_matrix_.T != 0)

    return search


def random_suite(suite: Suite, curves: Sequence[Callable[[Array], Array]], spoils: bool) -> Suite:
    """Ten columns, 15 edges and 500 rows. Each column is standardised before its effects are made.

    With `spoils`, three columns are then cut into unordered categories, and 3% of cells are lost.
    """
    for seed in range(MODELS):
        random = np.random.default_rng([len(curves), seed])
        edges = random.permutation(np.transpose(np.triu_indices(10, 1)))[:15].tolist()
        names = [f"x{k}" for k in random.permutation(10)]
        data = np.zeros((500, 10))
        for effect in range(10):
            noises = [random.uniform(size=500), random.laplace(size=500), random.normal(size=500)]
            noise = noises[random.integers(3 if len(curves) > 1 else 2)]
            total = noise / noise.std() * random.uniform(0.5, 1)
            for cause in (a for a, b in edges if b == effect):
                signal = curves[random.integers(len(curves))](data[:, cause])
                total += random.choice([-1, 1]) * random.uniform(0.5, 1) * signal / signal.std()
            data[:, effect] = (total - total.mean()) / total.std()
        table = pd.DataFrame(data, columns=names)[sorted(names)]
        if spoils:
            cut = {x: pd.qcut(table[x], 3, list("vuw")).astype(str) for x in ("x0", "x1", "x2")}
            table = table.assign(**cut).mask(random.random(table.shape) < 0.03)
        suite.tables.append(table)
        suite.truths.append([(names[a], names[b]) for a, b in edges])
    return suite


def suites() -> list[Suite]:
    by_class = {method: ours(method) for method in ("pc", "ges", "boss")}
    linear = by_class | {
        "ges, causal-learn": peer_by_score("ges", "local_score_BIC"),
        "boss, causal-learn": peer_by_score("boss", "local_score_BIC_from_cov"),
    }
    lingams = {"lingam": ours("lingam"), "lingam, lingam": peer_by_noise("lingam")}
    nonlinear = {method: ours(method) for method in ("cam", "resit", "rcc")}
    every = linear | lingams | nonlinear | {"resit, lingam": peer_by_noise("resit")}
    counting = by_class | {
        "ges, causal-learn": peer_by_score("ges", "local_score_BDeu"),
    }
    # The peer's boss counts too slowly for the larger two.
    small = counting | {"boss, causal-learn": peer_by_score("boss", "local_score_BDeu")}
    found = []
    for name, searches in dict(asia=small, child=counting, alarm=counting, linear=linear).items():
        table = pd.read_csv(data_file(f"graphs/simulated/{name}.txt"), sep=r"\s+")
        text = data_file(f"graphs/simulated/{name}.graph.txt").read_text()
        found.append(Suite(name, True, searches, [table], [re.findall(r"(\S+) --> (\S+)", text)]))
    sachs = pd.read_csv(data_file("graphs/sachs/observational.csv"))
    arrows = pd.read_csv(data_file("graphs/sachs/edges_17_bnlearn.csv"))
    return [
        *found,
        random_suite(Suite("non-Gaussian", False, linear | lingams), [np.positive], False),
        random_suite(Suite("nonlinear", False, every), CURVES, False),
        random_suite(Suite("mixed", False, by_class), CURVES, True),
        Suite("Sachs", False, every, [sachs], [list(arrows.itertuples(index=False, name=None))]),
    ]


def measure(study: Study, suite: Suite, label: str) -> Array:
    """For each table: the structural Hamming distance, that of the skeletons, and the time."""

    def run(_random: np.random.Generator) -> list[list[float]]:
        runs = []
        for table in suite.tables:
            start = time.process_time()
            marks = suite.searches[label](table)
            runs.append([time.process_time() - start, *marks.ravel()])
        return runs

    rows = []
    runs = study.run(f"scores: {suite.name}, {label}", 1, run)[0]
    for table, arrows, (seconds, *cells) in zip(suite.tables, suite.truths, runs, strict=True):
        truth = causant.Graph(arrows, table.columns)
        true = (truth.convert("cpdag") if suite.by_class else truth).to_matrix() != 0
        marks = np.reshape(cells, true.shape) != 0
        wrong = (marks != true) | (marks != true).T
        rows.append([wrong.sum() / 2, ((marks | marks.T) != (true | true.T)).sum() / 2, seconds])
    return np.array(rows)


def spread(values: Array) -> str:
    if len(values) == 1:
        return f"{values[0]:.0f}"
    return f"{values.mean():.1f} ± {values.std(ddof=1) / np.sqrt(len(values)):.1f}"


def report_distances(study: Study) -> None:
    all_suites = suites()
    found = [{label: measure(study, s, label) for label in s.searches} for s in all_suites]
    header = ["search", *(suite.name for suite in all_suites)]
    shown: dict[str, Callable[[Array], str]] = {
        "Structural Hamming distance (mean ± standard error)": lambda runs: spread(runs[:, 0]),
        "Edges missing or extra": lambda runs: spread(runs[:, 1]),
        "Seconds for one table": lambda runs: f"{float(f'{runs[:, 2].mean():.2g}'):g}",
    }
    for title, show in shown.items():
        rows = [
            [label, *(show(own[label]) if label in own else "" for own in found)]
            for label in sorted({label for own in found for label in own})
        ]
        print_table(title, header, rows)


def report_figures() -> None:
    rows = []
    for name, text in FIGURES.items():
        families = [family.split(":") for family in text.split("; ")]
        printed = {(cause, effect) for cause, effects in families for effect in effects.split()}
        # The thesis reports no arrow at the columns of categories.
        table = pd.read_csv(data_file(f"graphs/{name}/data.csv"))
        table = table.drop(columns=["origin", "Sex"], errors="ignore")
        searches: dict[str, dict[str, Any]] = {
            "rcc, votes=mean": {"method": "rcc", "votes": "mean"}
        }
        searches |= {method: {"method": method} for method in ("rcc", "cam", "resit", "lingam")}
        for label, options in searches.items():
            arrows = {(a, b) for a, _, b in causant.discover(table, **options).edges()}
            same, opposite = arrows & printed, {(b, a) for a, b in arrows} & printed
            absent = len(printed) - len(same) - len(opposite)
            others = len(arrows) - len(same) - len(opposite)
            rows.append([name, label, len(same), len(opposite), absent, others])
    header = ["table", "search", "same", "reversed", "absent", "other edges"]
    print_table("The arrows that the thesis reports of figures 7.6 and 7.7", header, rows)


def report(study: Study) -> None:
    report_distances(study)
    report_figures()


if __name__ == "__main__":
    report(Study())
