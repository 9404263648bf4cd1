"""Vines beside pyvinecopulib's, each choosing by AIC among the same families."""

import functools
import subprocess
import sys
from typing import Any

import numpy as np
from harness import Race, best_time, bound, race
from numpy.typing import NDArray

import causant
from causant import Copula, Vine

FAMILIES = ["gaussian", "student", "clayton", "gumbel", "frank", "joe"]


@functools.cache
def true_vine() -> Vine:
    """A D-vine of 10 variables whose edges take the families in turn, and weaken tree by tree."""
    edges = {}
    for gap in range(1, 10):
        for first in range(10 - gap):
            family = FAMILIES[len(edges) % len(FAMILIES)]
            others = [5] if family == "student" else None
            pair = Copula(family, others, 180 * (first % 2), tau=0.6 / gap)
            edges[(first, first + gap, *range(first + 1, first + gap))] = pair
    return Vine(edges)


def peer_fit(u: NDArray[np.float64], families: list[str]) -> Any:
    import pyvinecopulib as pv

    family_set = [getattr(pv.BicopFamily, name) for name in families]
    return pv.Vinecop.from_data(u, controls=pv.FitControlsVinecop(family_set=family_set))


def peer_copy(vine: Vine) -> Any:
    import pyvinecopulib as pv

    return pv.Vinecop.from_json(vine.to_vinecopulib())


def fit_race(families: list[str], peer_families: list[str]) -> Race:
    u, test = np.split(true_vine().sample(12_000), [2000])

    def compare(ours: Vine, theirs: Any) -> str:
        gains = ours.log_density(test) - np.log(theirs.pdf(test))
        note = f"held-out log-likelihood {gains.mean():+.3f} a row"
        assert gains.mean() > -3 * gains.std() / np.sqrt(len(test)), note
        return note

    return Race(
        lambda: Vine.fit(u, families=families), lambda: peer_fit(u, peer_families), compare=compare
    )


@race("vine fit, 10 variables, n = 2,000", peer="pyvinecopulib", target=5)
def vine_fit() -> Race:
    return fit_race(FAMILIES, FAMILIES)


@race("vine density, n = 10⁵", peer="pyvinecopulib", target=5)
def vine_density() -> Race:
    vine, peer, u = true_vine(), peer_copy(true_vine()), true_vine().sample(10**5)

    def compare(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> None:
        assert np.quantile(np.abs(ours - np.log(theirs)), 0.999) < 1e-7

    return Race(lambda: vine.log_density(u), lambda: peer.pdf(u), compare=compare)


@race("vine sampling, n = 10⁵", peer="pyvinecopulib", target=5)
def vine_sampling() -> Race:
    vine, peer = true_vine(), peer_copy(true_vine())
    return Race(lambda: vine.sample(10**5), lambda: peer.sample(10**5))


@race("nonparametric vine fit, n = 2,000", peer="pyvinecopulib", target=2)
def nonparametric_fit() -> Race:
    return fit_race(["nonparametric"], ["tll"])


@race("nonparametric vine density, n = 10⁵", peer="pyvinecopulib", target=2)
def nonparametric_density() -> Race:
    u = true_vine().sample(10**5)
    vine, peer = Vine.fit(u[:2000], "nprv"), peer_fit(u[:2000], ["tll"])
    return Race(lambda: vine.log_density(u), lambda: peer.pdf(u))


def on_two_threads(work: Any) -> Race:
    return Race(lambda: work(threads=2), lambda: work(threads=1))


@race("vine fit, two threads", peer="one thread", target=1.7)
def vine_fit_threads() -> Race:
    return on_two_threads(functools.partial(Vine.fit, true_vine().sample(2000), families=FAMILIES))


@race("vine density, two threads", peer="one thread", target=1.7)
def vine_density_threads() -> Race:
    return on_two_threads(functools.partial(true_vine().log_density, true_vine().sample(10**5)))


@race("vine sampling, two threads", peer="one thread", target=1.7)
def vine_sampling_threads() -> Race:
    return on_two_threads(functools.partial(true_vine().sample, 10**5))


WIDE_FIT = f"""
import numpy as np, causant
random = np.random.default_rng(0)
x = random.normal(size=(2000, 5)) @ random.normal(size=(5, 500)) + random.normal(size=(2000, 500))
causant.Vine.fit(causant.pseudo_observations(x), families={FAMILIES}, trees=3)
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""


@bound("vine fit, 500 variables, three trees, peak memory", at_most=1000, unit=" MB")
def wide_vine_memory() -> float:
    return int(subprocess.check_output([sys.executable, "-c", WIDE_FIT])) * 1024 / 1e6


@bound("`gprv`, time for 8 times the rows", at_most=10, unit="×")
def gprv_growth() -> float:
    u = causant.pseudo_observations(true_vine().sample(8000)[:, :3])
    few, many = (best_time(lambda n=n: Vine.fit(u[:n], "gprv"))[0] for n in (1000, 8000))
    return many / few
