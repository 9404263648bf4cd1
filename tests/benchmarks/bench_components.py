"""Components beside scikit-learn. Each side fits, then transforms the same rows."""

import numpy as np
from harness import Race, best_time, race

import causant

BANDWIDTH = 4.0
GAMMA = 1 / (2 * BANDWIDTH**2)


def rows(count: int) -> np.ndarray:
    return np.random.default_rng(0).normal(size=(count, 10))


def gap_up_to_sign(ours: np.ndarray, theirs: np.ndarray) -> float:
    return float(np.abs(ours * np.sign(np.sum(ours * theirs, axis=0)) - theirs).max())


@race("kernel `pca`, 10 components of 5,000 × 10", peer="scikit-learn's fastest solver", target=3)
def kernel_pca() -> Race:
    from sklearn.decomposition import KernelPCA

    x = rows(5000)

    def peer(solver: str) -> np.ndarray:
        return KernelPCA(10, kernel="rbf", gamma=GAMMA, eigen_solver=solver).fit_transform(x)

    # The dense solver takes cubic time, and is far behind these two.
    fastest = min(["arpack", "randomized"], key=lambda solver: best_time(lambda: peer(solver))[0])

    def compare(ours: np.ndarray, _: np.ndarray) -> str:
        gap = gap_up_to_sign(ours, peer("arpack"))
        assert gap < 1e-6, f"the components differ by {gap:.1e}"
        return f"{fastest}; the components differ by {gap:.0e}"

    return Race(
        lambda: causant.Transform.fit(x, bandwidth=BANDWIDTH, components=10).apply(x),
        lambda: peer(fastest),
        compare=compare,
    )


@race("randomised `pca`, 10⁵ × 10, 1,000 features", peer="RBFSampler and PCA", target=2)
def randomised_pca() -> Race:
    from sklearn.decomposition import PCA
    from sklearn.kernel_approximation import RBFSampler
    from sklearn.pipeline import make_pipeline

    x = rows(10**5)
    pipeline = make_pipeline(RBFSampler(gamma=GAMMA, n_components=1000), PCA(10))

    def fit(table: np.ndarray, **options: object) -> causant.Transform:
        return causant.Transform.fit(
            table, bandwidth=BANDWIDTH, features=1000, components=10, **options
        )

    def compare(ours: np.ndarray, _: np.ndarray) -> str:
        gap = gap_up_to_sign(ours, fit(x, precision="double").apply(x))
        assert gap < 1e-4, f"single precision moves the components by {gap:.1e}"
        return f"single precision moves the components by {gap:.0e}"

    return Race(lambda: fit(x).apply(x), lambda: pipeline.fit_transform(x), compare=compare)
