"""Gaussian mixtures and kernel density estimates beside scikit-learn."""

import functools
import time
import warnings

import numpy as np
from harness import Race, best_time, bound, race
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]


def clusters(rows: int, columns: int, count: int, spread: float) -> Array:
    """Rows of a mixture whose components have their own correlations."""
    random = np.random.default_rng(0)
    labels = random.integers(count, size=rows)
    shapes = np.eye(columns) + 0.3 * random.normal(size=(count, columns, columns))
    x = random.normal(size=(rows, columns))
    for k, shape in enumerate(shapes):
        x[labels == k] = x[labels == k] @ shape + spread * random.normal(size=columns)
    return x


def mixture_race(x: Array, count: int, steps: int | None = None) -> Race:
    """Each with its defaults, or with one start and exactly so many `steps`."""
    from sklearn.mixture import GaussianMixture

    warnings.filterwarnings("ignore", "Best performing initialization")
    ours = {"starts": 1, "tolerance": 0, "steps": steps} if steps else {}
    theirs = {"tol": 0, "max_iter": steps} if steps else {}

    def compare(model: causant.Density, peer: GaussianMixture) -> str:
        gain = model.log_likelihood / len(x) - peer.score(x)
        assert gain > -1e-3, f"the mean log density is {-gain:.2g} lower"
        return f"mean log density {gain:+.4f}"

    return Race(
        lambda: causant.Density.fit(x, "gaussian_mixture", components=count, **ours),
        lambda: GaussianMixture(count, random_state=0, **theirs).fit(x),
        compare=compare,
    )


@race("Gaussian mixture, 8 components of 10⁵ × 10, defaults", peer="scikit-learn", target=3)
def mixture() -> Race:
    return mixture_race(clusters(10**5, 10, 8, 2), 8)


@race("the same, one start and 20 steps", peer="scikit-learn", target=3)
def mixture_steps() -> Race:
    return mixture_race(clusters(10**5, 10, 8, 2), 8, steps=20)


@race("Gaussian mixture, 5 components of 10⁴ × 2, defaults", peer="scikit-learn", target=3)
def small_mixture() -> Race:
    return mixture_race(clusters(10**4, 2, 5, 4), 5)


@race("Gaussian mixture, 5 components of 20,000 × 50, defaults", peer="scikit-learn", target=3)
def wide_mixture() -> Race:
    return mixture_race(clusters(20000, 50, 5, 2), 5)


@functools.cache
def binned_kde(columns: int) -> tuple[float, float]:
    """Our time over the peer's for a fit and 10⁵ queries, and our error over the peak.

    The peer answers 1,000 of them, and that time is scaled.
    """
    from sklearn.neighbors import KernelDensity

    x, queries = np.split(clusters(2 * 10**5, columns, 3, 2), 2)
    bandwidth = x.std(axis=0).mean() * len(x) ** (-1 / (columns + 4))
    ours, logs = best_time(
        lambda: causant.Density.fit(x, "kde", bandwidth=bandwidth).log_density(queries)
    )
    start = time.perf_counter()
    peer = KernelDensity(bandwidth=bandwidth).fit(x)
    fitted = time.perf_counter()
    exact = np.exp(peer.score_samples(queries[:1000]))
    theirs = fitted - start + 100 * (time.perf_counter() - fitted)
    return ours / theirs, np.abs(np.exp(logs[:1000]) - exact).max() / exact.max()


@bound("binned estimate, 10⁵ × 1, time over scikit-learn's", at_most=100, unit=" ppm")
def kde_line() -> float:
    return 1e6 * binned_kde(1)[0]


@bound("its error over the peak", at_most=100, unit=" ppm")
def kde_line_error() -> float:
    return 1e6 * binned_kde(1)[1]


@bound("binned estimate, 10⁵ × 2, time over scikit-learn's", at_most=100, unit=" ppm")
def kde_plane() -> float:
    return 1e6 * binned_kde(2)[0]


@bound("its error over the peak", at_most=100, unit=" ppm")
def kde_plane_error() -> float:
    return 1e6 * binned_kde(2)[1]


@race("exact kernel estimate, 10⁴ × 5, 1,000 queries", peer="scikit-learn", target=10)
def exact_kde() -> Race:
    from sklearn.neighbors import KernelDensity

    x = clusters(10**4, 5, 3, 2)
    return Race(
        lambda: causant.Density.fit(x, "kde", bandwidth=0.7).log_density(x[:1000]),
        lambda: KernelDensity(bandwidth=0.7).fit(x).score_samples(x[:1000]),
        compare=lambda ours, theirs: np.testing.assert_allclose(ours, theirs, atol=1e-6),
    )
