"""The bias of effects by adjustment, and how often their 95% intervals cover the truth."""

from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Study, percent, print_table
from scipy.special import expit

import causant

Columns = dict[str, Any]
Model = Callable[[np.random.Generator, int], Columns]


def straight(random: np.random.Generator, n: int) -> Columns:
    a, b, c, u, v = random.normal(size=(5, n))
    x = a - b + u
    return {"a": a, "b": b, "c": c, "x": x, "y": x + a + b + c + v * (0.5 + abs(u))}


def curved(random: np.random.Generator, n: int) -> Columns:
    a, b, c, u, v = random.normal(size=(5, n))
    x = a**2 + np.sin(2 * b) + a * c + u
    return {"a": a, "b": b, "c": c, "x": x, "y": x + abs(a) + np.tanh(3 * b) + a * c + v}


def dose(random: np.random.Generator, n: int) -> Columns:
    """From x = 0 to 1, y's mean rises by 1."""
    a, b, c, u, v = random.normal(size=(5, n))
    x = 0.5 * a**2 + 0.5 * b + u
    y = np.sin(np.pi * x / 2) + x * b + a**2 + c + v
    return {"a": a, "b": b, "c": c, "x": x, "y": y}


def treatment(random: np.random.Generator, n: int) -> Columns:
    a, b, c, v = random.normal(size=(4, n))
    x = random.random(n) < expit(1.5 * np.cos(2 * a) + 0.5 * b)
    return {"a": a, "b": b, "c": c, "x": x, "y": x * (a**2 + b) + 2 * np.cos(2 * a) + b * c + v}


def strata(random: np.random.Generator, n: int) -> Columns:
    a, b = random.integers(3, size=n), random.integers(2, size=n)
    x = random.random(n) < 0.3 + 0.15 * a + 0.1 * b
    return {"a": a, "b": b, "x": x, "y": x * a + 2 * a * b + random.exponential(size=n)}


# Each model's effect is 1.
CELLS: list[tuple[str, Model, list[str], dict[str, float]]] = [
    ("linear, uneven noise", straight, ["linear", "nonlinear"], {}),
    ("curved confounding", curved, ["linear", "nonlinear"], {}),
    ("curved dose, from 0 to 1", dose, ["nonlinear"], {"baseline": 0, "treated": 1}),
    ("two treatments, varying effect", treatment, ["linear", "nonlinear"], {}),
    ("two treatments, six strata", strata, ["stratified"], {}),
]


def cell(study: Study, name: str, model: Model, n: int, options: dict[str, Any]) -> list[object]:
    def replicate(random: np.random.Generator) -> list[float]:
        rows = model(random, n)
        found = causant.effect(rows, "x", "y", given=sorted(set(rows) - {"x", "y"}), **options)
        return [found.effect - 1, found.standard_error, found.lower <= 1 <= found.upper]

    runs = 400 if options["method"] == "nonlinear" else 1000
    error, stated, covers = study.run(f"{name} {options['method']} n={n}", runs, replicate).T
    figures = [f"{each:.3f}" for each in (error.mean(), error.std(), stated.mean())]
    return [name, f"`{options['method']}`", f"{n:,}", *figures, percent(covers.mean())]


def main() -> None:
    study = Study()
    wanted = study.methods(["linear", "nonlinear", "stratified"])
    rows = [
        cell(study, name, model, n, {"method": method, **values})
        for name, model, methods, values in CELLS
        for method in methods
        for n in (300, 2000)
        if method in wanted
    ]
    header = ["model", "method", "rows", "bias", "deviation", "stated error", "coverage"]
    print_table("Effects of 1: 1,000 runs, or 400 of `nonlinear`", header, rows)


if __name__ == "__main__":
    main()
