"""Predictors beside scikit-learn."""

import subprocess
import sys

import numpy as np
from harness import Race, bound, race

import causant


def regression(rows, columns=10):
    """Rows to fit, their targets, new rows, and theirs without noise."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows + 1000, columns))
    y = np.sin(x[:, 0]) + x[:, 1] * x[:, 2] / 2 + x[:, 3] ** 2 / 3
    return x[:rows], y[:rows] + 0.3 * random.normal(size=rows), x[rows:], y[rows:]


def regression_race(rows, peer, method, slack=1.1, **options) -> Race:
    x, y, new, truth = regression(rows)

    def compare(ours, theirs):
        errors = [np.sqrt(np.mean((each - truth) ** 2)) for each in (ours, theirs)]
        note = "test error {:.3f}, against {:.3f}".format(*errors)
        assert errors[0] < slack * errors[1], note
        return note

    return Race(
        lambda: causant.Predictor.fit(x, y, method, **options).predict(new),
        lambda: peer.fit(x, y).predict(new),
        compare=compare,
    )


def ridge_race(**options) -> Race:
    from sklearn.kernel_approximation import RBFSampler
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline

    peer = make_pipeline(RBFSampler(gamma=1 / 32, n_components=1000, random_state=0), Ridge(1))
    # The draw of the features alone moves either side's error by about 15%.
    return regression_race(10**5, peer, "ridge", slack=1.3, features=1000, bandwidth=4, **options)


@race("`ridge`, 10⁵ × 10, 1,000 features", peer="scikit-learn", target=2)
def ridge() -> Race:
    return ridge_race(penalty=1)


@race("the same with `precision=double`", peer="scikit-learn", target=2)
def ridge_double() -> Race:
    return ridge_race(penalty=1, precision="double")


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


_MEMORY_SCRIPT = """
import resource, numpy as np, causant
x = np.random.default_rng(0).normal(size=(10**6, 11))
x[:, 10] = np.sin(x[:, 0])
table = causant.Table(x)
before = int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize()
causant.Predictor.fit(table, "10", features=2000, threads=16)
print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before) / 1e6)
"""


@bound("`ridge`, 10⁶ × 10, 2,000 features, 16 threads: memory beyond the data", 500, " MB")
def ridge_memory() -> float:
    return float(subprocess.check_output([sys.executable, "-c", _MEMORY_SCRIPT]))
