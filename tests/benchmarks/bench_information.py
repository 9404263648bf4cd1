"""Mutual information beside scikit-learn's, and its conditional test beside tigramite's."""

import numpy as np
from harness import Race, race

import causant


@race("`mi`, scalars, n = 10⁵", peer="scikit-learn", target=5)
def mi() -> Race:
    from sklearn.feature_selection import mutual_info_regression

    x, noise = np.random.default_rng(0).normal(size=(2, 10**5))
    y = x + noise

    def compare(ours: float, theirs: float) -> str:
        # The peer adds a little noise, which moves a few counts.
        assert abs(ours - theirs) < 1e-6, f"{ours} against {theirs}"
        return f"both {ours:.6f}"

    return Race(
        lambda: causant.measure(x, y, method="mi"),
        lambda: mutual_info_regression(x[:, None], y, random_state=0)[0],
        compare=compare,
    )


@race("`cmi`, n = 1,000, two in Z, 100 neighbours, 199 permutations", "tigramite's CMIknn", 5)
def cmi() -> Race:
    from tigramite.independence_tests.cmiknn import CMIknn

    random = np.random.default_rng(0)
    z = random.normal(size=(1000, 2))
    x, y = np.tanh(z.sum(1, keepdims=True)) + 0.5 * random.normal(size=(2, 1000, 1))

    def peer(permutations: int) -> float:
        test = CMIknn(knn=100, sig_samples=permutations, workers=1, seed=0)
        return float(test.run_test_raw(x, y, z)[1])

    return Race(
        lambda: causant.test(x, y, given=z, method="cmi", permutations=199).p_value,
        lambda: peer(199),
        warm_up=lambda: peer(1),
        compare=lambda ours, theirs: f"a true null: p = {ours:.2g} against {theirs:.2g}",
    )
