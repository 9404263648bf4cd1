"""Rejections of true nulls by the classical conditional tests, where they hold and where not."""

from collections.abc import Callable
from functools import partial

import numpy as np
from harness import Study, percent, print_table

import causant

RUNS = 2000
Model = Callable[[np.random.Generator], tuple[np.ndarray, np.ndarray, np.ndarray]]


def linear(random: np.random.Generator, n: int) -> tuple[np.ndarray, ...]:
    z = random.normal(size=(n, 3))
    return *(z.sum(axis=1) + random.normal(size=(2, n))), z


def curved(random: np.random.Generator, n: int) -> tuple[np.ndarray, ...]:
    z = random.normal(size=n)
    return *(z**2 + random.normal(size=(2, n))), z


def categories(random: np.random.Generator, n: int, given: int) -> tuple[np.ndarray, ...]:
    """Three values each. X and Y copy the first column of Z three times in ten."""
    z = random.integers(3, size=(n, given))
    x, y = np.where(random.random((2, n)) < 0.3, z[:, 0], random.integers(3, size=(2, n)))
    return x, y, z


MODELS: dict[str, Model] = {
    "linear Gaussian, three in Z, n = 30": partial(linear, n=30),
    "the same, n = 1,000": partial(linear, n=1000),
    "X and Y each Z² + noise, n = 1,000": partial(curved, n=1000),
    "three-valued, 12 rows a cell": partial(categories, n=1000, given=2),
    "three-valued, 4 rows a cell": partial(categories, n=1000, given=3),
    "three-valued, 1.4 rows a cell": partial(categories, n=1000, given=4),
}


def p_value(model: Model, method: str, random: np.random.Generator) -> float:
    x, y, z = model(random)
    return causant.test(x, y, given=z, method=method).p_value


def main() -> None:
    study = Study()
    methods = study.methods(["fisher_z", "chi_square", "g_test"])

    def rate(name: str, method: str) -> str:
        p = study.run(f"{method} {name}", RUNS, partial(p_value, MODELS[name], method))
        return percent(np.mean(p <= 0.05))

    rows = [[name, *(rate(name, method) for method in methods)] for name in MODELS]
    print_table("Rejections of a true null at α = 0.05", ["data", *methods], rows)


if __name__ == "__main__":
    main()
