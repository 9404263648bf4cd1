"""Random features beside scikit-learn, and the normalised kernel measures beside dense NumPy."""

from collections.abc import Callable

import numpy as np
from bench_measures import Array, agree, centred_gram, dependent
from harness import Race, race

import causant


@race("random Fourier features, 10⁵ rows of 10 columns to 1,000", peer="scikit-learn", target=5)
def fourier_features() -> Race:
    from sklearn.kernel_approximation import RBFSampler

    x = dependent(10**5, 10)[0]
    return Race(
        lambda: causant.Kernel(bandwidth=3).features(x, 1000).shape,
        lambda: RBFSampler(gamma=1 / 18, n_components=1000).fit_transform(x).shape,
    )


def operator_race(method: str, of_pair: Callable[[Array, Array], float]) -> Race:
    x, y = dependent(2000)

    def regularised(column: Array) -> Array:
        gram = centred_gram(column)
        return np.linalg.solve(gram + len(gram) * 1e-3 * np.eye(len(gram)), gram)

    return Race(
        lambda: causant.measure(x, y, method=method),
        lambda: of_pair(regularised(x), regularised(y)),
        compare=agree,
    )


def squared_singular_values(a: Array, b: Array) -> Array:
    product = a @ b
    return np.linalg.eigvalsh(product.T @ product)


@race("`kcc`, scalars, n = 2,000", peer="dense NumPy", target=200)
def kcc() -> Race:
    return operator_race("kcc", lambda a, b: np.sqrt(squared_singular_values(a, b)[-1]))


@race("`kgv`, scalars, n = 2,000", peer="dense NumPy", target=200)
def kgv() -> Race:
    return operator_race("kgv", lambda a, b: -np.log1p(-squared_singular_values(a, b)).sum() / 2)


@race("`hsnic`, scalars, n = 2,000", peer="dense NumPy", target=200)
def hsnic() -> Race:
    return operator_race("hsnic", np.vdot)
