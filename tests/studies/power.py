"""Power on eight patterns under rising noise, as in the thesis's figure 5.6."""

from collections.abc import Callable
from functools import partial

import numpy as np
from harness import Study, print_table
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]
Statistic = Callable[..., float]

ROWS = 500
RUNS = 200
NOISES = (0.3, 0.9, 1.5, 2.1, 2.7)

# Simon and Tibshirani's patterns: y from x, uniform on (0, 1), the noise, and a random sign.
PATTERNS: dict[str, Callable[[Array, Array, Array], Array]] = {
    "line": lambda x, e, _: x + e,
    "parabola": lambda x, e, _: 4 * (x - 0.5) ** 2 + e,
    "cubic": lambda x, e, _: np.polyval([128, -48, -12, 0], x - 1 / 3) + 10 * e,
    "sin 4πx": lambda x, e, _: np.sin(4 * np.pi * x) + 2 * e,
    "sin 16πx": lambda x, e, _: np.sin(16 * np.pi * x) + e,
    "x^¼": lambda x, e, _: x**0.25 + e,
    "circle": lambda x, e, sign: sign * np.sqrt(1 - (2 * x - 1) ** 2) + e / 4,
    "step": lambda x, e, _: (x > 0.5) + 5 * e,
}


def size(method: str, **options: object) -> Statistic:
    """Only a signed correlation counts both ways."""
    is_signed = method in ("pearson", "spearman", "kendall")
    return lambda x, y, seed: (abs if is_signed else float)(
        causant.measure(x, y, method=method, seed=seed, **options)
    )


def statistics() -> dict[str, Statistic]:
    rows = causant.methods().methods.rows()
    known = {row["name"]: size(row["name"]) for row in rows if row["family"] == "measure"}
    return {
        **known,
        "hsic copula": size("hsic", copula=True),
        "rdc published": size("rdc", published=True),
        "rdc test": lambda x, y, seed: (
            -causant.test(x, y, method="rdc", null="analytic", seed=seed).log_p_value
        ),
    }


def dependent_and_not(
    statistic: Statistic, pattern: str, noise: float, random: np.random.Generator
) -> list[float]:
    x, other = random.random((2, ROWS))
    y = PATTERNS[pattern](x, noise * random.normal(size=ROWS), random.choice([-1, 1], ROWS))
    seed = int(random.integers(2**31))
    return [statistic(x, y, seed), statistic(other, y, seed)]


def main() -> None:
    study = Study()
    known = statistics()
    by_pattern, by_noise = [], []
    for name in study.methods(known):
        power = np.empty((len(PATTERNS), len(NOISES)))
        for i, pattern in enumerate(PATTERNS):
            for j, noise in enumerate(NOISES):
                replicate = partial(dependent_and_not, known[name], pattern, noise)
                dependent, independent = study.run(f"{name} {pattern} {noise}", RUNS, replicate).T
                power[i, j] = np.mean(dependent > np.quantile(independent, 0.95))
        by_pattern.append(
            [f"`{name}`", *(f"{p:.2f}" for p in power.mean(1)), f"{power.mean():.3f}"]
        )
        by_noise += [
            [f"`{name}`", pattern, *row.round(2)]
            for pattern, row in zip(PATTERNS, power, strict=True)
        ]
    print_table("Power at each noise", ["measure", "pattern", *map(str, NOISES)], by_noise)
    print_table("Mean power over the noises", ["measure", *PATTERNS, "mean"], by_pattern)


if __name__ == "__main__":
    main()
