"""The level of tests from a sketch, and the power of its HSIC. level.py runs it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
from harness import Study, percent, print_table
from numpy.typing import NDArray
from power import NOISES, PATTERNS, ROWS, RUNS

import causant
from causant import Sketch

Array = NDArray[np.float64]
Draw = Callable[[np.random.Generator, int], Array]
# X and Y from the columns of Z and a noise for each.
Model = Callable[[Array, Array, Array], tuple[Array, Array]]

METHODS = ["sketch", "sketch_million", "sketch_conditional", "sketch_power"]
MEASURES = ["pearson", "spearman", "hsic", "rdc"]
BOUND = 0.085


def alike(function: Callable[[Array, Array], Array]) -> Model:
    """The hardest case, since both regressions err alike."""
    return lambda z, a, b: (function(z, a), function(z, b))


# Each with its number of given columns.
ADDITIVE: dict[str, tuple[int, Model]] = {
    "ΣZ + 0.3e": (3, alike(lambda z, e: z.sum(0) + 0.3 * e)),
    "sin 2Z + 0.3e; Z² + 0.3e": (
        1,
        lambda z, a, b: (np.sin(2 * z[0]) + 0.3 * a, z[0] ** 2 + 0.3 * b),
    ),
    "Σ sin 2Z + 0.3e": (2, alike(lambda z, e: np.sin(2 * z).sum(0) + 0.3 * e)),
    "tanh Z₁ + Z₂² + 0.5e": (2, alike(lambda z, e: np.tanh(z[0]) + z[1] ** 2 + 0.5 * e)),
    "tanh(Z + e)": (1, alike(lambda z, e: np.tanh(z[0] + e))),
    "Ze": (1, alike(lambda z, e: z[0] * e)),
}
BEYOND: dict[str, tuple[int, Model]] = {
    "2 [Z > 0] + 0.3e": (1, alike(lambda z, e: 2 * (z[0] > 0) + 0.3 * e)),
    "tanh(ΣZ/2 + e)": (2, alike(lambda z, e: np.tanh(z.sum(0) / 2 + e))),
    "Z₁Z₂ + 0.3e": (2, alike(lambda z, e: z[0] * z[1] + 0.3 * e)),
}


def seed_from(random: np.random.Generator) -> int:
    return int(random.integers(2**31))


def rate(p: Array) -> str:
    return percent(np.mean(p <= 0.05))


def halves(rows: Array, **options: object) -> tuple[Sketch, Sketch]:
    plan = Sketch.plan(rows[:20_000], **options)
    first, second = np.array_split(rows, 2)
    return plan.empty().add(first), plan.empty().add(second)


def independent(draw: Draw, n: int, random: np.random.Generator) -> list[float]:
    """Each measure's p-value and that of MMD; then whether each came with a warning."""
    rows = np.column_stack([draw(random, n), draw(random, n)])
    first, second = halves(rows, seed=seed_from(random), row_features=50)
    whole = first.copy().merge(second)
    results = [*(whole.test(0, 1, method=name) for name in MEASURES), first.two_sample(second)]
    return [result.p_value for result in results] + [bool(result.warnings) for result in results]


def print_usual(study: Study, laws: Mapping[str, Draw]) -> None:
    rows = []
    for n in (200, 2000):
        found = [
            study.run(f"sketch {law} n={n}", 2000, partial(independent, draw, n)).T
            for law, draw in laws.items()
        ]
        for k, name in enumerate([*MEASURES, "mmd"]):
            cells = [rate(of[k]) + (" w" if of[k + 5].mean() > 0.5 else "") for of in found]
            rows.append([f"`{name}`", f"{n:,}", *cells])
    print_table("From a sketch, α = 0.05, 2,000 runs", ["test", "n", *laws], rows)
    print("\nw: most runs warn that the null may miss its level.")


# Columns 0 and 1 depend on column 2 alone, and column 3 is independent of all.
MILLION = [
    *((name, 2, 3, None, "Gaussian; Cauchy") for name in MEASURES),
    ("fisher_z", 0, 3, [1, 2], "sin 2Z + 0.3e; Cauchy; given two columns"),
    ("rcot", 0, 1, 2, "sin 2Z + 0.3e; Z² + 0.3e; given Z"),
    ("rcot", 0, 1, [2, 3], "the same, given also the Cauchy column"),
]


def million(random: np.random.Generator) -> list[float]:
    """One sketch, planned from its first 20,000 rows, serves every test."""
    z, a, b = random.standard_normal((3, 10**6))
    cauchy = np.tan(np.pi * (random.random(10**6) - 0.5))
    columns = np.array([np.sin(2 * z) + 0.3 * a, z**2 + 0.3 * b, z, cauchy])
    first, second = halves(columns.T, seed=seed_from(random), row_features=20)
    whole = first.copy().merge(second)
    tests = [whole.test(x, y, given, method) for method, x, y, given, _ in MILLION]
    return [result.p_value for result in [*tests, first.two_sample(second)]]


def print_million(study: Study) -> None:
    found = study.run("sketch n=10^6", 400, million).T
    titles = [(row[0], row[-1]) for row in MILLION] + [("mmd", "two halves of those four columns")]
    rows = [
        [f"`{name}`", data, rate(p) + (" **missed**" if np.mean(p <= 0.05) > BOUND else "")]
        for (name, data), p in zip(titles, found, strict=True)
    ]
    print_table("From a sketch of 10⁶ rows, α = 0.05, 400 runs", ["test", "data", "rate"], rows)


def conditional(
    width: int, model: Model, n: int, shared: float, random: np.random.Generator
) -> float:
    z = random.standard_normal((width, n))
    a, b, common = random.standard_normal((3, n))
    rows = np.vstack([*model(z, a + shared * common, b + shared * common), z]).T
    sketch = Sketch.of(rows, seed=seed_from(random), row_features=0)
    return float(sketch.test(0, 1, range(2, 2 + width)).p_value)


def conditional_rate(study: Study, name: str, n: int, shared: float, runs: int) -> str:
    cell = f"sketch rcot {name} n={n} shared={shared}"
    replicate = partial(conditional, *(ADDITIVE | BEYOND)[name], n, shared)
    p = study.run(cell, runs, replicate)
    if shared or name in BEYOND or np.mean(p <= 0.05) <= BOUND:
        return rate(p)
    p = study.run(cell, 4 * runs, replicate)
    return rate(p) + (" r" if np.mean(p <= 0.05) <= BOUND else " **missed**")


def print_conditional(study: Study) -> None:
    cells = [(500, 0, 400), (5000, 0, 200), (50_000, 0, 100), (500, 0.7, 50)]
    rows = [
        [name, width, *(conditional_rate(study, name, *cell) for cell in cells)]
        for name, (width, _) in (ADDITIVE | BEYOND).items()
    ]
    titles = [f"{'power' if shared else 'level'} {n:,} ({runs} runs)" for n, shared, runs in cells]
    print_table("`rcot` from a sketch, α = 0.05", ["X and Y", "columns of Z", *titles], rows)
    print("\nr: over 8.5% at first, so rerun with four times the runs.")


def both_tests(pattern: str, noise: float, random: np.random.Generator) -> list[float]:
    x = random.random(ROWS)
    y = PATTERNS[pattern](x, noise * random.normal(size=ROWS), random.choice([-1, 1], ROWS))
    sketch = Sketch.of(np.column_stack([x, y]), row_features=0, rank_features=0)
    return [sketch.test(0, 1).p_value, causant.test(x, y, seed=seed_from(random)).p_value]


def print_power(study: Study) -> None:
    rows = []
    for pattern in PATTERNS:
        p = [
            study.run(f"sketch power {pattern} {noise}", RUNS, partial(both_tests, pattern, noise))
            for noise in NOISES
        ]
        sketched, exact = np.mean(np.concatenate(p) <= 0.05, axis=0)
        kept = percent(sketched / exact) + (" **missed**" if sketched < 0.9 * exact else "")
        rows.append([pattern, f"{exact:.3f}", f"{sketched:.3f}", kept])
    title = f"Power of `hsic` at n = {ROWS}, over {len(NOISES)} noises with {RUNS} runs each"
    print_table(title, ["pattern", "exact", "from a sketch", "kept"], rows)


def report(study: Study, methods: Sequence[str], laws: Mapping[str, Draw]) -> None:
    parts = [partial(print_usual, laws=laws), print_million, print_conditional, print_power]
    for name, part in zip(METHODS, parts, strict=True):
        if name in methods:
            part(study)
