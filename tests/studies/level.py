"""How often each measure's test rejects independent data, with its default null."""

import argparse
from collections.abc import Callable

import level_forms
import level_sketch
import level_two_sample
import numpy as np
from harness import Study, percent, print_table
from numpy.typing import NDArray

import causant

Draw = Callable[[np.random.Generator, int], NDArray[np.float64]]

MEASURES = ["pearson", "spearman", "kendall", "dcor", "hsic", "rdc"]
MEASURES += ["xi", "hoeffding", "ace", "power_divergence", "cramers_v", "mi", "mic"]
MEASURES += ["hsnic", "hsic_agg", "coco", "kcc", "kgv"]
# These have no analytic null. They get 199 permutations, on up to 200 rows.
PERMUTING = {"mi", "mic", "hsic_agg", "coco", "kcc", "kgv"}
# On most of these data hsnic permutes too.
SLOW = PERMUTING | {"hsnic"}
DATA: dict[str, Draw] = {
    "Gaussian": lambda random, n: random.normal(size=n),
    "Cauchy": lambda random, n: random.standard_cauchy(size=n),
    "five-valued": lambda random, n: random.integers(5, size=n).astype(float),
    "95% zeros": lambda random, n: random.normal(size=n) * (random.random(n) < 0.05),
}
DISCRETE = {"five-valued", "95% zeros"}
# Below this share of analytic p-values, the default counts as permutation.
MOSTLY = 0.5


def outcomes(study: Study, method: str, data: str, n: int, runs: int) -> NDArray[np.float64]:
    """Each run's p-value, and whether its null was analytic."""

    def replicate(random: np.random.Generator) -> list[float]:
        x, y = DATA[data](random, n), DATA[data](random, n)
        # Stopping at 10 leaves every verdict at 0.05 as it would be.
        options = {"permutations": 199, "stop_after": 10} if method in PERMUTING else {}
        result = causant.test(x, y, method=method, seed=int(random.integers(2**31)), **options)
        return [result.p_value, result.null == "analytic"]

    return study.run(f"{method} {data} n={n}", runs, replicate)


def is_within(rate: float, data: str, lowest: float, highest: float) -> bool:
    return rate <= highest and (rate >= lowest or data in DISCRETE)


def usual_level(study: Study, method: str, data: str, n: int) -> str:
    p, analytic = outcomes(study, method, data, n, 2000).T
    marks = "" if analytic.mean() >= MOSTLY else " p"
    if not is_within(np.mean(p <= 0.05), data, 0.035, 0.065):
        p = outcomes(study, method, data, n, 10_000)[:, 0]
        marks += " r" if is_within(np.mean(p <= 0.05), data, 0.035, 0.065) else " **missed**"
    return percent(np.mean(p <= 0.05)) + marks


def far_level(study: Study, method: str, data: str, n: int) -> str:
    if outcomes(study, method, data, n, 2000)[:, 1].mean() < MOSTLY:
        return "p"
    rate = np.mean(outcomes(study, method, data, n, 50_000)[:, 0] <= 0.001)
    mark = ""
    if not is_within(rate, data, 0.0003, 0.002):
        rate = np.mean(outcomes(study, method, data, n, 10_000)[:, 0] <= 0.001)
        mark = " r" if is_within(rate, data, 0.0003, 0.002) else " **missed**"
    return percent(rate, 3) + mark


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the level 0.001")
    study = Study(parser)
    others = [*level_two_sample.FORMS, *level_forms.METHODS, *level_sketch.METHODS]
    methods = study.methods([*MEASURES, *others])
    tables = [
        ("α = 0.05, 2,000 runs", usual_level, (30, 200, 2000)),
        ("α = 0.001, 50,000 runs", far_level, (200, 2000)),
    ]
    for title, level, sizes in tables[: 1 if study.flags.quick else None]:
        rows = [
            [f"`{method}`", f"{n:,}", *(level(study, method, data, n) for data in DATA)]
            for method in methods
            if method in MEASURES
            for n in sizes
            if method not in SLOW or n <= 200
        ]
        if rows:
            print_table(title, ["test", "n", *DATA], rows)
    level_forms.report(study, methods, DATA)
    level_two_sample.print_levels(study, methods, DATA, is_within)
    print("\np: most runs permute. r: outside its bound at first, so rerun with 10,000 runs.")
    level_sketch.report(study, methods, DATA)


if __name__ == "__main__":
    main()
