"""The kernel conditional tests beside causal-learn's, each with its own defaults."""

from typing import Any

import numpy as np
from harness import Race, race

import causant


def conditional_race(n: int, method: str, peer_method: str, **peer_options: Any) -> Race:
    from causallearn.utils.cit import CIT

    # Z explains most of X and Y, so both regressions run for each.
    random = np.random.default_rng(0)
    z = random.normal(size=(n, 3))
    x = np.sin(2 * z[:, 0]) + 0.3 * random.normal(size=n)
    y = np.tanh(z.sum(1)) + 0.3 * random.normal(size=n)
    data = np.column_stack([x, y, z])
    return Race(
        lambda: causant.test(x, y, given=z, method=method).p_value,
        lambda: CIT(data, peer_method, **peer_options)(0, 1, [2, 3, 4]),
        compare=lambda ours, theirs: f"a true null: p = {ours:.2g} against {theirs:.2g}",
    )


@race("`kci`, n = 2,000, three in Z", peer="causal-learn", target=100)
def kci() -> Race:
    return conditional_race(2000, "kci", "kci")


@race("`rcot`, n = 10⁵, three in Z", peer="causal-learn's RCIT, X not extended", target=3)
def rcot() -> Race:
    return conditional_race(10**5, "rcot", "rcit", rcit=False)
