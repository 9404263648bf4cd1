"""The level of the joint test and of the measures' conditional forms, for `./dev study level`."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from harness import Study, percent, print_table
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]
Draw = Callable[[np.random.Generator, int], Array]

METHODS = ["dhsic", "hscic", "hsncic", "partial_dcor", "partial_rdc"]
ROWS = 100
GIVEN: dict[str, Draw] = {
    "three values": lambda random, n: random.integers(-1, 2, size=(n, 1)).astype(float),
    "one normal": lambda random, n: random.normal(size=(n, 1)),
    "three normals": lambda random, n: random.normal(size=(n, 3)),
}


def joint_p(draw: Draw, n: int, random: np.random.Generator) -> float:
    variables = [draw(random, n) for _ in range(3)]
    return causant.joint(
        *variables, permutations=199, stop_after=10, seed=int(random.integers(2**31))
    ).p_value


def conditional_p(method: str, draw: Draw, random: np.random.Generator, noise: float = 1) -> float:
    z = draw(random, ROWS)
    x, y = z.sum(1) + noise * random.normal(size=(2, ROWS))
    options = {} if method == "partial_rdc" else {"permutations": 199, "stop_after": 10}
    return causant.test(x, y, z, method, seed=int(random.integers(2**31)), **options).p_value


def report(study: Study, methods: list[str], data: Mapping[str, Draw]) -> None:
    def rate(cell: str, runs: int, replicate: Callable[[np.random.Generator], float]) -> str:
        return percent(np.mean(study.run(cell, runs, replicate) <= 0.05))

    if "dhsic" in methods:
        rows = [
            [
                "`dhsic`",
                n,
                *(
                    rate(f"dhsic {name} n={n}", 2000, partial(joint_p, data[name], n))
                    for name in data
                ),
            ]
            for n in (30, 200)
        ]
        print_table("Three independent variables, α = 0.05, 2,000 runs", ["test", "n", *data], rows)
    rows = [
        [
            f"`{method}`",
            *(
                rate(f"{method} {name}", 1000, partial(conditional_p, method, GIVEN[name]))
                for name in GIVEN
            ),
            rate(
                f"{method} tight",
                200,
                partial(conditional_p, method, GIVEN["three normals"], noise=0.2),
            ),
        ]
        for method in METHODS[1:]
        if method in methods
    ]
    if rows:
        print_table(
            f"X and Y each ΣZ + noise, n = {ROWS}, α = 0.05, 1,000 runs",
            ["test, and Z", *GIVEN, "the same, noise 0.2 (200 runs)"],
            rows,
        )
