"""Models for the conditional study. In each, X and Y are independent given Z exactly when c = 0."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, int]
# A variable as a function of Z's columns and its own noise.
Mechanism = Callable[[Array, Array], Array]


def normal(random: Generator, shape: Shape) -> Array:
    return random.normal(size=shape)


def cauchy(random: Generator, shape: Shape) -> Array:
    return random.standard_cauchy(shape)


def student(random: Generator, shape: Shape) -> Array:
    return random.standard_t(3, shape)


def lognormal(random: Generator, shape: Shape) -> Array:
    return random.lognormal(size=shape)


def uniform(random: Generator, shape: Shape) -> Array:
    return random.uniform(-2, 2, shape)


def correlated(random: Generator, shape: Shape) -> Array:
    return 0.9 * random.normal(size=shape[1]) + 0.44 * random.normal(size=shape)


def collinear(random: Generator, shape: Shape) -> Array:
    z = random.normal(size=shape)
    z[-1] = z[:-1].sum(0)
    return z


def five_valued(random: Generator, shape: Shape) -> Array:
    return random.integers(5, size=shape).astype(float)


def two_coded(random: Generator, shape: Shape) -> Array:
    z = random.normal(size=shape)
    z[:2] = random.integers(4, size=(2, shape[1]))
    return z


@dataclass
class Model:
    name: str
    width: int
    x: Mechanism
    # The same mechanism as X's by default, which is the hardest case: both regressions err alike.
    y: Mechanism | None = None
    draw_z: Callable[[Generator, Shape], Array] = normal
    draw_noise: Callable[[Generator, Shape], Array] = normal
    # Each variable passes through one of these, drawn afresh.
    links: tuple[Callable[[Array], Array], ...] = (np.asarray,)
    # How many of Z's leading columns are categorical.
    coded: int = 0

    def draw(self, random: Generator, n: int, c: float) -> tuple[Array, Array, dict[str, Array]]:
        z = self.draw_z(random, (self.width, n))
        *noises, shared = self.draw_noise(random, (3, n))
        x, y = (
            self.links[random.integers(len(self.links))](mechanism(z, noise + c * shared))
            for mechanism, noise in zip((self.x, self.y or self.x), noises, strict=True)
        )
        given = {f"z{j}": v.astype(str) if j < self.coded else v for j, v in enumerate(z)}
        return x, y, given


LINKS = (np.positive, np.square, lambda v: v**3, np.tanh, lambda v: np.exp(-np.abs(v)))

STANDARD = [
    *(Model("g(mean Z + e)", d, lambda z, e: z.mean(0) + e, links=LINKS) for d in (1, 3, 5)),
    *(
        Model(
            "sin 2Z₁ + 0.3e; Z₁² + 0.3e",
            d,
            lambda z, e: np.sin(2 * z[0]) + 0.3 * e,
            lambda z, e: z[0] ** 2 + 0.3 * e,
        )
        for d in (1, 3, 5)
    ),
]

FAMILIES = [
    Model("ΣZ + 0.05e", 3, lambda z, e: z.sum(0) + 0.05 * e),
    Model("Σ sin 2Z + 0.3e", 5, lambda z, e: np.sin(2 * z).sum(0) + 0.3 * e),
    Model("tanh ΣZ + 0.2e", 3, lambda z, e: np.tanh(z.sum(0)) + 0.2 * e),
    Model("g(ΣZ + 0.5e)", 3, lambda z, e: z.sum(0) + 0.5 * e, links=LINKS),
    Model("Z₁Z₂ + 0.3e", 5, lambda z, e: z[0] * z[1] + 0.3 * e),
    Model("cos(Z₁ + Z₂) + Z₃² + 0.3e", 5, lambda z, e: np.cos(z[0] + z[1]) + z[2] ** 2 + 0.3 * e),
    Model("Z₁e", 1, lambda z, e: z[0] * e),
    Model("(Z₁² + Z₂)(1 + 0.3e)", 2, lambda z, e: (z[0] ** 2 + z[1]) * (1 + 0.3 * e)),
    Model("ΣZ + e, Cauchy Z", 2, lambda z, e: z.sum(0) + e, draw_z=cauchy),
    Model("2ΣZ + 0.3e, Cauchy e", 2, lambda z, e: 2 * z.sum(0) + 0.3 * e, draw_noise=cauchy),
    Model("labels: ΣZ + 0.5e > 0", 3, lambda z, e: (z.sum(0) + 0.5 * e > 0).astype(str)),
    Model(
        "Z₃ sin 2Z₁ + [Z₁ = Z₂] + 0.3e, labels Z₁, Z₂",
        3,
        lambda z, e: z[2] * np.sin(2 * z[0]) + (z[0] == z[1]) + 0.3 * e,
        draw_z=two_coded,
        coded=2,
    ),
    Model("round(ΣZ + 0.5e)", 2, lambda z, e: np.round(z.sum(0) + 0.5 * e)),
    Model("95% zeros: max(0, Z₁ + e - 2.3)", 1, lambda z, e: np.maximum(0, z[0] + e - 2.3)),
    Model("e", 0, lambda _, e: e),
    Model("Z₁Z₂Z₃ + 0.5e", 3, lambda z, e: z.prod(0) + 0.5 * e),
    Model("cos 2ΣZ + 0.3e", 3, lambda z, e: np.cos(2 * z.sum(0)) + 0.3 * e),
    Model("2 [Z₁ > 0] + 0.3e", 3, lambda z, e: 2 * (z[0] > 0) + 0.3 * e),
    Model("exp(ΣZ/2) e", 3, lambda z, e: np.exp(z.sum(0) / 2) * e),
    Model(
        "Z₁ + 0.3e; Z₁³ + 0.3e", 1, lambda z, e: z[0] + 0.3 * e, lambda z, e: z[0] ** 3 + 0.3 * e
    ),
    Model(
        "Z₁ exp(-Z₂²) + Z₃² + 0.3e",
        5,
        lambda z, e: z[0] * np.exp(-(z[1] ** 2)) + z[2] ** 2 + 0.3 * e,
    ),
    Model("log(1 + ‖Z‖²) + 0.2e", 4, lambda z, e: np.log1p((z**2).sum(0)) + 0.2 * e),
    Model("Z₁ tanh Z₂ + exp(Z₃/2) e", 3, lambda z, e: z[0] * np.tanh(z[1]) + np.exp(z[2] / 2) * e),
    Model("exp(Z₁ - Z₂ + 0.3e)", 4, lambda z, e: np.exp(z[0] - z[1] + 0.3 * e)),
    Model(
        "sin Z₁ + abs Z₂ + 0.3e, correlated Z",
        5,
        lambda z, e: np.sin(z[0]) + np.abs(z[1]) + 0.3 * e,
        draw_z=correlated,
    ),
    Model("Z₃² + 0.3e, Z₃ = Z₁ + Z₂", 3, lambda z, e: z[2] ** 2 + 0.3 * e, draw_z=collinear),
    Model(
        "tanh Z₁ + Z₂ + 0.5e, t₃ Z and e",
        3,
        lambda z, e: np.tanh(z[0]) + z[1] + 0.5 * e,
        draw_z=student,
        draw_noise=student,
    ),
    Model(
        "√Z₁ + log Z₂ + 0.2e, lognormal Z and e",
        2,
        lambda z, e: np.sqrt(z[0]) + np.log(z[1]) + 0.2 * e,
        draw_z=lognormal,
        draw_noise=lognormal,
    ),
    Model(
        "Z₁Z₂ + Z₂Z₃ + 0.2e, uniform Z and e",
        3,
        lambda z, e: z[1] * (z[0] + z[2]) + 0.2 * e,
        draw_z=uniform,
        draw_noise=uniform,
    ),
    Model(
        "Z₁ + (1 + Z₂)e, five-valued Z", 3, lambda z, e: z[0] + (1 + z[1]) * e, draw_z=five_valued
    ),
    Model(
        "three labels by Z₁Z₂ + e",
        3,
        lambda z, e: np.digitize(z[0] * z[1] + e, [-1, 1]).astype(str),
    ),
    Model("the vector (Z₁² + 0.5e, Z₂e)", 2, lambda z, e: np.c_[z[0] ** 2 + 0.5 * e, z[1] * e]),
    Model("Σ tanh Z + 0.5e", 8, lambda z, e: np.tanh(z).sum(0) + 0.5 * e),
]

LIMITS = [
    Model("sin 2Z₁ cos 2Z₂ + 0.3e", 5, lambda z, e: np.sin(2 * z[0]) * np.cos(2 * z[1]) + 0.3 * e),
    Model(
        "tanh(Z₁ + Z₂ + Z₃) + sin(Z₃ - Z₄ + Z₅) + 0.3e",
        5,
        lambda z, e: np.tanh(z[0] + z[1] + z[2]) + np.sin(z[2] - z[3] + z[4]) + 0.3 * e,
    ),
    Model("max Z + 0.3e", 3, lambda z, e: z.max(0) + 0.3 * e),
    Model("sign Z₁Z₂ + 0.5e", 5, lambda z, e: np.sign(z[0] * z[1]) + 0.5 * e),
    Model("sin Z₁ + 0.3e, Cauchy Z", 1, lambda z, e: np.sin(z[0]) + 0.3 * e, draw_z=cauchy),
]
