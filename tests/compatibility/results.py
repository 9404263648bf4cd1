"""Runs every method on a small table, to see which keys its result has."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from cars import NUMBERS, ROOT, cars, chain, small_classifier, uniforms

import causant
from causant import Copula, Density, Kernel, Monitor, Predictor, Sem, Sketch, Transform, Vine

X, Y, Z = cars().values()
ORIGIN, HEAVY = cars("origin", "heavy").values()
SLOW = np.where(Z > 15, "yes", "no")
PAIR, MIXED = ("mpg", "weight"), ("origin", "weight", "mpg")
GRAPH = chain("acceleration", "weight", "mpg")
SKETCH = Sketch.of(cars(), row_features=10, target="mpg")
COUNTING = ("chi_square", "g_test", "power_divergence", "cramers_v")


def variables(method: str) -> tuple[Any, Any, Any]:
    return (ORIGIN, HEAVY, SLOW) if method in COUNTING else (X, Y, Z)


def density(method: str) -> causant.Result:
    if method in ("pair", "gp", "local"):
        return Density.fit(uniforms(*PAIR) if method == "pair" else uniforms(), method).describe()
    if method == "bayesian_network":
        return Density.fit(cars(*MIXED), method, graph=chain(*MIXED)).describe()
    if method in ("multivariate_normal", "gaussian_mixture", "kde", "gaussianization"):
        return Density.fit(cars(), method).describe()
    return Density.fit(cars(), method, margins="normal").describe()


def search(method: str) -> causant.Result:
    return causant.discover(cars(), method, **({"target": "mpg"} if method == "blanket" else {}))


def transform(method: str) -> causant.Result:
    if method in ("pca", "autoencoder", "fast_ica", "kernel_ica"):
        return Transform.fit(cars(*PAIR), None, method).describe()
    return Transform.fit(cars(*PAIR), cars("acceleration"), method).describe()


def predictor(method: str) -> causant.Result:
    target = "origin" if method == "logistic" else "mpg"
    return Predictor.fit(cars(*MIXED), target, method).describe()


def created_sem(method: str) -> causant.Result:
    is_given = method == "coefficients"
    return (Sem.linear([[0, 2], [0, 0]]) if is_given else Sem.random(3, method)).describe()


# For each family, calls that take the name of one of its methods.
BY_METHOD: dict[str, dict[str, Callable[[str], causant.Result]]] = {
    "measure": {
        "test": lambda m: causant.test(*variables(m)[:2], method=m),
        "screen": lambda m: causant.screen(dict(zip("xy", variables(m), strict=False)), m),
    },
    "conditional_test": {"test given": lambda m: causant.test(*variables(m), method=m)},
    "two_sample_test": {
        "two_sample": lambda m: causant.two_sample(*np.array_split(variables(m)[0], 2), method=m)
    },
    "joint_test": {"joint": lambda m: causant.joint(X, Y, Z, method=m)},
    "kernel": {"kernel": lambda m: Kernel(m).describe()},
    "search": {"discover": search},
    "granger_test": {"granger": lambda m: causant.granger(X, Y, method=m)},
    "series_test": {"series_test": lambda m: causant.series_test(X, Y, m)},
    "effect": {
        "effect": lambda m: causant.effect(
            {"slow": SLOW, **cars("heavy", "mpg")}, "heavy", "mpg", given=["slow"], method=m
        )
    },
    "sem": {"sem": lambda m: Sem.fit(cars(*MIXED), chain(*MIXED), m).describe()},
    "created_sem": {"sem": created_sem},
    "direction": {"direction": lambda m: causant.direction(X, Y, m)},
    "time": {"arrow_of_time": lambda m: causant.arrow_of_time(np.r_[X, Z], m)},
    "classifier": {"classifier": lambda m: small_classifier(m).describe()},
    "density": {"density": density},
    "transform": {"transform": transform},
    "predictor": {"predictor": predictor},
    "sketch_measure": {"sketch test": lambda m: SKETCH.test(*PAIR, method=m)},
    "sketch_conditional_test": {"sketch test given": lambda m: SKETCH.test(*NUMBERS, method=m)},
    "sketch_two_sample_test": {"sketch two_sample": lambda m: SKETCH.two_sample(SKETCH, m)},
    "sketch_search": {"sketch discover": lambda m: SKETCH.discover(m)},
    "sketch_predictor": {"sketch predictor": lambda m: SKETCH.predictor(m).describe()},
    "monitor": {"monitor": lambda m: Monitor.fit(cars(), m).describe()},
}

OTHERS: dict[str, Callable[[], causant.Result]] = {
    "adapt": lambda: Vine.fit(uniforms()).adapt(uniforms(), uniforms()).describe(),
    "adjustment": lambda: causant.adjustment(GRAPH, "weight", "mpg", given=["acceleration"]),
    "analyze": lambda: causant.analyze(cars(*MIXED)),
    "bootstrap": lambda: causant.bootstrap(cars(), "ges", resamples=3),
    "build": causant.build_info,
    "check": lambda: causant.check(GRAPH, cars()),
    "classify": lambda: causant.Classifier.pretrained("ncc").apply([(X, Y)]),
    "compare": lambda: GRAPH.compare(GRAPH),
    "copula": lambda: Copula("frank", [5]).describe(),
    "copula test": lambda: Copula("frank", [5]).test(uniforms(*PAIR), resamples=9),
    "direction_pairs": lambda: causant.direction_pairs([(X, Y)], "igci"),
    "direction_table": lambda: causant.direction_table(cars(), "igci"),
    "direction_table target": lambda: causant.direction_table(cars(), "igci", target="mpg"),
    "distil": lambda: Predictor.distil(
        cars("weight"), cars("mpg"), "ridge", privileged=cars("acceleration")
    ).describe(),
    "draw": lambda: Vine.fit(cars(), margins="normal").draw(2, {"mpg": 20}, draws=1000)[1],
    "effect graph": lambda: causant.effect(cars(), "weight", "mpg", GRAPH),
    "feed": lambda: Monitor.fit(cars()).feed_rows(cars()),
    "interval": lambda: causant.interval(X, Y, method="pearson"),
    "knowledge": lambda: causant.Knowledge([PAIR], [NUMBERS[1:]], [["mpg"], ["weight"]]).describe(),
    "methods": causant.methods,
    "scenario": lambda: Vine.fit(cars(), margins="normal").scenario(
        portfolio=[1, 1, 1], draws=10_000
    ),
    "screen target": lambda: causant.screen(cars(), target="mpg"),
    "select": lambda: causant.select(cars(), "mpg"),
    "select backward": lambda: causant.select(cars(), "mpg", search="backward"),
    "sketch": SKETCH.describe,
    "sketch analyze": SKETCH.analyze,
    "sketch moments": SKETCH.moments,
    "sketch screen": SKETCH.screen,
    "sketch transform": lambda: SKETCH.transform("pca").describe(),
    "table": lambda: causant.read_csv(ROOT / "examples/auto_mpg.csv").describe(),
    "test permutations": lambda: causant.test(X, Y, permutations=19),
    "two_sample permutations": lambda: causant.two_sample(X, Z, permutations=19),
    "witness": lambda: causant.witness(X, Z, as_result=True),
}


def results() -> Iterator[tuple[str, causant.Result]]:
    for row in causant.methods().methods.rows():
        for call, run in BY_METHOD.get(row["family"], {}).items():
            yield f"{call} {row['name']}", run(row["name"])
    for call, make in OTHERS.items():
        yield call, make()
