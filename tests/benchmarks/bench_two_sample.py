"""The tests of equal distributions beside their peers, and their memory."""

import subprocess
import sys
from typing import Any

import numpy as np
from harness import Race, bound, race
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]
WORK = "1,000 + 1,000 rows, 10 dimensions, 999 permutations"


def samples() -> Array:
    return np.random.default_rng(0).normal(size=(2, 1000, 10))


def ours(method: str) -> causant.Result:
    return causant.two_sample(*samples(), method=method, permutations=999)


def one_product(method: str) -> tuple[float, float]:
    """The statistic and its p-value. The bandwidth, like ours, is from 1,000 rows."""
    pooled = np.concatenate(samples())
    norms = (pooled**2).sum(axis=1)
    squares = np.maximum(norms[:, None] + norms - 2 * pooled @ pooled.T, 0)
    np.fill_diagonal(squares, 0)
    if method == "energy":
        gram = -np.sqrt(squares)
    else:
        gram = np.exp(squares / (-2 * np.median(squares[::2, ::2][np.triu_indices(1000, 1)])))
    weights = np.tile(np.repeat([1e-3, -1e-3], 1000), (1000, 1))
    weights[1:] = np.random.default_rng(0).permuted(weights[1:], axis=1)
    statistics = np.einsum("bi,bi->b", weights @ gram, weights)
    return statistics[0], np.mean(statistics >= statistics[0])


def numpy_race(method: str) -> Race:
    def compare(found: causant.Result, theirs: tuple[float, float]) -> str:
        note = f"statistic {found.statistic:.4g} against {theirs[0]:.4g}"
        assert abs(found.statistic / theirs[0] - 1) < 0.05, note
        return note

    return Race(lambda: ours(method), lambda: one_product(method), compare=compare)


def hyppo_race(method: str, peer: Any) -> Race:
    x, y = samples()
    return Race(
        lambda: ours(method),
        lambda: peer.test(x, y, reps=19, auto=False),
        warm_up=lambda: peer.test(x[:20], y[:20], reps=2, auto=False),
    )


@race(f"`mmd`, {WORK}", peer="NumPy, one matrix product", target=2)
def mmd_numpy() -> Race:
    return numpy_race("mmd")


@race(f"`energy`, {WORK}", peer="NumPy, one matrix product", target=2)
def energy_numpy() -> Race:
    return numpy_race("energy")


@race(f"`mmd`, {WORK}", peer="hyppo, only 19 permutations", target=100)
def mmd_hyppo() -> Race:
    from hyppo.ksample import MMD

    return hyppo_race("mmd", MMD())


@race(f"`energy`, {WORK}", peer="hyppo, only 19 permutations", target=100)
def energy_hyppo() -> Race:
    from hyppo.ksample import Energy

    return hyppo_race("energy", Energy())


def mmd_megabytes(law: str, columns: int, options: str = "") -> float:
    """The peak of a whole Python process that draws 25,000 + 25,000 rows and tests them."""
    script = f"""import numpy, causant
causant.two_sample(*numpy.random.default_rng(0).{law}(size=(2, 25_000, {columns})), {options})
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
    return int(subprocess.check_output([sys.executable, "-c", script])) * 1024 / 1e6


@bound("`mmd`, 50,000 rows, 10 dimensions, 999 permutations: peak memory", at_most=200, unit=" MB")
def mmd_memory() -> float:
    return mmd_megabytes("normal", 10, "permutations=999")


@bound("`mmd`, 50,000 rows, 2 dimensions: peak memory", at_most=200, unit=" MB")
def mmd_memory_plane() -> float:
    return mmd_megabytes("normal", 2)


@bound("the same on Cauchy data", at_most=200, unit=" MB")
def mmd_memory_cauchy() -> float:
    return mmd_megabytes("standard_cauchy", 2)
