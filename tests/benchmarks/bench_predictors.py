"""Predictors beside scikit-learn."""

import functools
import subprocess
import sys

import numpy as np
from harness import Race, bound, race

import causant

_RIDGE = {"features": 1000, "bandwidth": 4, "penalty": 1}


def regression(rows, columns=10):
    """Rows to fit, their targets, new rows, and theirs without noise."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows + 1000, columns))
    y = np.sin(x[:, 0]) + x[:, 1] * x[:, 2] / 2 + x[:, 3] ** 2 / 3
    return x[:rows], y[:rows] + 0.3 * random.normal(size=rows), x[rows:], y[rows:]


def error_of(predictions, truth) -> float:
    return float(np.sqrt(np.mean((predictions - truth) ** 2)))


def compare_errors(ours: float, theirs: float) -> str:
    note = f"test error {ours:.3f}, against {theirs:.3f}"
    assert ours < 1.1 * theirs, note
    return note


def regression_race(rows, peer, method, compare=compare_errors, **options) -> Race:
    x, y, new, truth = regression(rows)
    return Race(
        lambda: causant.Predictor.fit(x, y, method, **options).predict(new),
        lambda: peer.fit(x, y).predict(new),
        compare=lambda ours, theirs: compare(error_of(ours, truth), error_of(theirs, truth)),
    )


def ridge_peer(seed: int):
    from sklearn.kernel_approximation import RBFSampler
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline

    return make_pipeline(RBFSampler(gamma=1 / 32, n_components=1000, random_state=seed), Ridge(1))


@functools.cache
def mean_ridge_error(precision: str | None) -> float:
    """Over 8 draws of the features, on 10⁴ rows. Without a precision, the peer's."""
    x, y, new, truth = regression(10**4)

    def fitted(seed):
        if precision is None:
            return ridge_peer(seed).fit(x, y)
        return causant.Predictor.fit(x, y, "ridge", precision=precision, seed=seed, **_RIDGE)

    return float(np.mean([error_of(fitted(seed).predict(new), truth) for seed in range(8)]))


def ridge_race(**options) -> Race:
    """One draw of the features moves either side's error by about a tenth, so means count."""

    def compare(timed: float, _: float) -> str:
        ours = mean_ridge_error(options.get("precision", "single"))
        assert timed < ours, f"test error {timed:.3f}, but {ours:.3f} on a tenth of the rows"
        return "on 10⁴ rows, mean " + compare_errors(ours, mean_ridge_error(None))

    return regression_race(10**5, ridge_peer(0), "ridge", compare, **_RIDGE, **options)


@race("`ridge`, 10⁵ × 10, 1,000 features", peer="scikit-learn", target=2)
def ridge() -> Race:
    return ridge_race()


@race("the same with `precision=double`", peer="scikit-learn", target=2)
def ridge_double() -> Race:
    return ridge_race(precision="double")


@race("`boosting`, 10⁴ × 10, 30 trees of depth 4", peer="scikit-learn", target=5)
def boosting() -> Race:
    from sklearn.ensemble import GradientBoostingRegressor

    peer = GradientBoostingRegressor(n_estimators=30, max_depth=4)
    return regression_race(10**4, peer, "boosting", trees=30)


@race("`forest`, 10⁴ × 10, 30 trees", peer="scikit-learn", target=2)
def forest() -> Race:
    from sklearn.ensemble import RandomForestRegressor

    peer = RandomForestRegressor(30, max_features=4, random_state=0)
    return regression_race(10**4, peer, "forest", trees=30)


# VmHWM is the child's own peak, where ru_maxrss would start at its parent's.
_MEMORY_SCRIPT = """
import numpy as np, causant
def kilobytes(key):
    return int(open("/proc/self/status").read().split(key)[1].split()[0])
x = np.random.default_rng(0).normal(size=(10**6, 11))
x[:, 10] = np.sin(x[:, 0])
table = causant.Table(x)
before = kilobytes("VmRSS:")
causant.Predictor.fit(table, "10", features=2000, threads=16)
print((kilobytes("VmHWM:") - before) * 1024 / 1e6)
"""


@bound("`ridge`, 10⁶ × 10, 2,000 features, 16 threads: memory beyond the data", 500, " MB")
def ridge_memory() -> float:
    return float(subprocess.check_output([sys.executable, "-c", _MEMORY_SCRIPT]))
