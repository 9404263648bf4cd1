"""The PC search beside causal-learn's, each with its own defaults, on random DAGs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Race, race
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]
Skeleton = set[frozenset[int]]
NONLINEAR = [np.positive, np.tanh, np.abs, lambda x: np.sin(2 * x)]


def random_model(
    variables: int, edges: int, rows: int, links: list[Callable[[Array], Array]], seed: int = 0
) -> tuple[Array, Skeleton]:
    """Each variable is noise plus a weighted link of each of its standardised parents."""
    random = np.random.default_rng(seed)
    pairs = np.transpose(np.triu_indices(variables, 1))
    chosen = pairs[random.choice(len(pairs), edges, replace=False)]
    data = random.normal(size=(rows, variables))
    for cause, effect in sorted(chosen.tolist(), key=lambda pair: pair[1]):
        signal = links[random.integers(len(links))](data[:, cause] / data[:, cause].std())
        weight = random.choice([-1, 1]) * random.uniform(0.5, 1)
        data[:, effect] += weight * signal / signal.std()
    return data, {frozenset(pair) for pair in chosen.tolist()}


def skeleton_of(edges: list[tuple[int, str, int]]) -> Skeleton:
    return {frozenset((a, b)) for a, _, b in edges}


def f1(found: Skeleton, true: Skeleton) -> float:
    return 2 * len(found & true) / (len(found) + len(true))


def pc_race(data: Array, true: Skeleton, test: str, peer_test: str) -> Race:
    from causallearn.search.ConstraintBased.PC import pc

    def compare(edges: list[tuple[int, str, int]], theirs: Any) -> str:
        our_f1 = f1(skeleton_of(edges), true)
        peer_f1 = f1({frozenset(pair) for pair in np.argwhere(theirs.G.graph).tolist()}, true)
        note = f"skeleton F1 {our_f1:.3f} against {peer_f1:.3f}"
        assert our_f1 >= peer_f1, note
        return note

    return Race(
        lambda: causant.discover(data, method="pc", test=test, alpha=0.05).edges(),
        lambda: pc(data, 0.05, peer_test, show_progress=False),
        compare=compare,
    )


@race("`pc`, Fisher-z, 100 variables, n = 5,000", peer="causal-learn", target=400)
def pc_fisher_z() -> Race:
    return pc_race(*random_model(100, 150, 5000, [np.positive]), "fisher_z", "fisherz")


@race("`pc`, `kci`, 10 variables, n = 500", peer="causal-learn", target=30)
def pc_kci() -> Race:
    return pc_race(*random_model(10, 15, 500, NONLINEAR), "kci", "kci")
