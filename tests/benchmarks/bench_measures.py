"""The measures and their tests beside their peers, and their memory and growth."""

import subprocess
import sys

import numpy as np
from harness import Race, best_time, bound, race
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]


def dependent(rows: int, columns: int = 1) -> tuple[Array, Array]:
    x, noise = np.random.default_rng(0).normal(size=(2, rows, columns))
    return x.squeeze(), (0.2 * x + noise).squeeze()


def agree(ours: float, theirs: float) -> str:
    gap = abs(ours / theirs - 1)
    assert gap < 1e-8, f"{ours} against {theirs}"
    return f"relative gap {gap:.0e}"


def numpy_rdc(x: Array, y: Array, features: int = 20) -> float:
    """The thesis's recipe: ranks, random cosines, and the largest canonical correlation."""
    random = np.random.default_rng(0)

    def cosines(column: Array) -> Array:
        ranks = np.empty(len(column))
        ranks[np.argsort(column)] = np.arange(1, len(column) + 1) / len(column)
        weights = random.normal(size=features) / np.sqrt(3)
        return np.cos(np.outer(ranks, weights) + random.uniform(0, 2 * np.pi, features))

    covariance = np.cov(np.hstack([cosines(x), cosines(y)]), rowvar=False)
    own, other = slice(features), slice(features, None)
    there = np.linalg.pinv(covariance[own, own], 1e-10) @ covariance[own, other]
    back = np.linalg.pinv(covariance[other, other], 1e-10) @ covariance[other, own]
    return float(np.sqrt(np.linalg.eigvals(there @ back).real.max()))


def centred_gram(column: Array) -> Array:
    gaps = np.abs(column[:, None] - column)
    bandwidth = np.median(gaps[np.triu_indices(len(column), 1)])
    gram = np.exp(-0.5 * (gaps / bandwidth) ** 2)
    return gram - gram.mean(0) - gram.mean(1)[:, None] + gram.mean()


@race("`rdc`, n = 10⁶", peer="NumPy", target=10)
def rdc() -> Race:
    x, y = dependent(10**6)
    return Race(
        lambda: causant.measure(x, y, method="rdc"),
        lambda: numpy_rdc(x, y),
        compare=lambda ours, theirs: f"{ours:.4f} against {theirs:.4f}",
    )


def hsic_race(columns: int) -> Race:
    from lingam.hsic import hsic_test_gamma

    x, y = dependent(5000, columns)
    return Race(lambda: causant.test(x, y, method="hsic"), lambda: hsic_test_gamma(x, y))


@race("`hsic` test, scalars, n = 5,000", peer="lingam", target=200)
def hsic_scalars() -> Race:
    return hsic_race(1)


@race("`hsic` test, 10 dimensions, n = 5,000", peer="lingam", target=10)
def hsic_vectors() -> Race:
    return hsic_race(10)


@race("`hsic`, scalars, n = 2,000, 999 permutations", peer="NumPy", target=50)
def hsic_permutations() -> Race:
    x, y = dependent(2000)

    def permute_stored() -> tuple[float, float]:
        a, b, random = centred_gram(x), centred_gram(y), np.random.default_rng(0)
        observed = np.vdot(a, b)
        orders = (random.permutation(len(x)) for _ in range(999))
        reached = sum(np.vdot(a, b.take(rows, 0).take(rows, 1)) >= observed for rows in orders)
        return observed / len(x) ** 2, (1 + reached) / 1000

    return Race(
        lambda: causant.test(x, y, method="hsic", permutations=999),
        permute_stored,
        compare=lambda ours, theirs: agree(ours.statistic, theirs[0]),
    )


def dcor_race(rows: int, columns: int) -> Race:
    from dcor import distance_correlation

    x, y = dependent(rows, columns)
    return Race(
        lambda: causant.measure(x, y, method="dcor"),
        lambda: distance_correlation(x, y),
        warm_up=lambda: distance_correlation(x[:100], y[:100]),
        compare=agree,
    )


@race("`dcor`, scalars, n = 10⁶", peer="dcor", target=10)
def dcor_scalars() -> Race:
    return dcor_race(10**6, 1)


@race("`dcor`, 10 dimensions, n = 5,000", peer="dcor", target=30)
def dcor_vectors() -> Race:
    return dcor_race(5000, 10)


@race("`kendall`, n = 10⁶", peer="SciPy", target=3)
def kendall() -> Race:
    from scipy.stats import kendalltau

    x, y = dependent(10**6)
    return Race(
        lambda: causant.test(x, y, method="kendall"),
        lambda: kendalltau(x, y),
        compare=lambda ours, theirs: agree(ours.statistic, theirs.statistic),
    )


def wide_table() -> Array:
    return np.random.default_rng(0).normal(size=(5000, 200))


@race("`hsic` screen, 200 columns, n = 5,000", peer="one BLAS product of its factors", target=0.5)
def screen() -> Race:
    table = wide_table()
    width = int(sum(causant.screen(table).columns["rank"]))
    factors = np.asfortranarray(np.random.default_rng(0).normal(size=(len(table), width)))
    return Race(
        lambda: causant.screen(table, method="hsic"),
        lambda: factors.T @ factors,
        compare=lambda *_: f"{width:,} factor columns",
    )


@race("that screen on two threads", peer="itself on one", target=1.7)
def screen_threads() -> Race:
    table = wide_table()
    return Race(lambda: causant.screen(table, threads=2), lambda: causant.screen(table, threads=1))


def peak_megabytes(law: str, rows: int, columns: int) -> float:
    """Of a whole Python process that draws the data and runs one test."""
    script = f"""import numpy, causant
causant.test(*numpy.random.default_rng(0).{law}(size=(2, {rows}, {columns})), method="hsic")
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
    return int(subprocess.check_output([sys.executable, "-c", script])) * 1024 / 1e6


@bound("`hsic` test, scalars, n = 10⁶: peak memory", at_most=1000, unit=" MB")
def memory_scalars() -> float:
    return peak_megabytes("normal", 10**6, 1)


@bound("the same on Cauchy data", at_most=1000, unit=" MB")
def memory_cauchy() -> float:
    return peak_megabytes("standard_cauchy", 10**6, 1)


@bound("`hsic` test, 10 dimensions, n = 50,000: peak memory", at_most=200, unit=" MB")
def memory_vectors() -> float:
    return peak_megabytes("normal", 50_000, 10)


@bound("`hsic` test, time at 10⁶ rows over time at 10⁵", at_most=15, unit="×")
def growth() -> float:
    def seconds(rows: int) -> float:
        x, y = dependent(rows)
        return best_time(lambda: causant.test(x, y, method="hsic"))[0]

    return seconds(10**6) / seconds(10**5)
