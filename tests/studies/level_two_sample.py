"""How often each test of equal distributions rejects samples of one law. level.py runs it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from harness import Study, percent, print_table
from numpy.typing import NDArray

import causant

Draw = Callable[[np.random.Generator, int], NDArray[np.float64]]
IsWithin = Callable[[float, str, float, float], bool]


class Layout(NamedTuple):
    sizes: tuple[int, ...]
    columns: int = 1

    def __str__(self) -> str:
        rows = " + ".join(f"{size:,}" for size in self.sizes)
        return rows if self.columns == 1 else f"{rows}, {self.columns} columns"


SMALL, MIDDLE, LARGE = (Layout((n, n)) for n in (30, 200, 2000))
UNEQUAL, THREE, WIDE = Layout((30, 200)), Layout((30, 50, 80)), Layout((60, 40), 5)
LINE = [SMALL, MIDDLE, LARGE, UNEQUAL, THREE]
TREE = [Layout((30, 30), 3), Layout((200, 200), 3), Layout((30, 200), 3), Layout(THREE.sizes, 3)]

# Each method's forms: options, and the layouts to try them on.
FORMS: dict[str, list[tuple[dict[str, object], list[Layout]]]] = {
    "mmd": [
        ({}, [*LINE, WIDE]),
        ({"estimator": "unbiased"}, [SMALL, MIDDLE, UNEQUAL, THREE]),
        ({"estimator": "linear"}, [SMALL, MIDDLE, LARGE]),
        ({"features": 50}, [SMALL, MIDDLE]),
        ({"aggregate": 5, "permutations": 199}, [SMALL, MIDDLE]),
    ],
    "energy": [({}, [*LINE, WIDE])],
    "ks": [({}, LINE)],
    "wald_wolfowitz": [({}, LINE)],
    "friedman_rafsky": [({}, [*TREE, Layout((400, 400), 3)])],
    "friedman_rafsky_ks": [({}, TREE)],
    "hotelling": [({}, [*LINE, WIDE])],
    "two_sample_chi_square": [({}, LINE)],
}
# Their statistics take so few values that no valid test has a level near 5% at every size.
STEPPED = {"ks", "wald_wolfowitz", "friedman_rafsky", "friedman_rafsky_ks"}


def level(
    study: Study,
    name: str,
    options: dict[str, object],
    layout: Layout,
    law: tuple[str, Draw],
    is_within: IsWithin,
) -> str:
    method = name.removeprefix("two_sample_")
    data, draw = law

    def replicate(random: np.random.Generator) -> list[float]:
        rows = draw(random, sum(layout.sizes) * layout.columns).reshape(-1, layout.columns)
        if method == "chi_square":
            rows = np.clip(np.round(rows), -4, 4)
        samples = np.split(rows, np.cumsum(layout.sizes)[:-1])
        seed = int(random.integers(2**31))
        result = causant.two_sample(*samples, method=method, seed=seed, **options)
        return [result.p_value <= 0.05, result.null == "permutation"]

    cell = f"{name} {options} {layout} {data}"
    rate, permuted = study.run(cell, 2000, replicate).mean(axis=0)
    marks = " p" if permuted > 0.5 else ""
    if not is_within(rate, data, 0.035, 0.065):
        rate = study.run(cell, 10_000, replicate)[:, 0].mean()
        is_low = rate < 0.035 and name in STEPPED
        marks += (
            " r" if is_within(rate, data, 0.035, 0.065) else " low" if is_low else " **missed**"
        )
    return percent(rate) + marks


def title(name: str, options: dict[str, object]) -> str:
    settings = [f"{key}={value}" for key, value in options.items()]
    return "`" + " ".join([name.removeprefix("two_sample_"), *settings]) + "`"


def print_levels(
    study: Study, names: Sequence[str], laws: Mapping[str, Draw], is_within: IsWithin
) -> None:
    rows = [
        [
            title(name, form),
            layout,
            *(level(study, name, form, layout, law, is_within) for law in laws.items()),
        ]
        for name in names
        for form, layouts in FORMS.get(name, [])
        for layout in layouts
    ]
    if rows:
        print_table("Equal distributions, α = 0.05, 2,000 runs", ["test", "rows", *laws], rows)
        print("\nlow: under 3.5% in 10,000 runs, since the statistic takes few values.")
