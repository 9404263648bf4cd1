"""The FCI search beside causal-learn's, each with its own defaults, on DAGs with hidden nodes."""

import contextlib
import io
from typing import Any

import numpy as np
from bench_pc import Array, random_model, skeleton_of
from harness import Race, race

import causant


def fci_race(data: Array, test: str, peer_test: str) -> Race:
    from causallearn.search.ConstraintBased.FCI import fci

    def peer() -> Any:
        with contextlib.redirect_stdout(io.StringIO()):
            return fci(data, peer_test, 0.05, show_progress=False)[0].graph

    def compare(edges: list[tuple[int, str, int]], marks: Any) -> str:
        ours = skeleton_of(edges)
        theirs = {frozenset(pair) for pair in np.argwhere(marks).tolist()}
        note = f"{len(ours)} edges against {len(theirs)}, with {len(ours & theirs)} in common"
        assert len(ours & theirs) >= 0.9 * len(ours | theirs), note
        return note

    return Race(
        lambda: causant.discover(data, method="fci", test=test, alpha=0.05).edges(),
        peer,
        compare=compare,
    )


def with_hidden_nodes(observed: int, rows: int) -> Array:
    """One more node for every ten is hidden, from the first half of the causal order."""
    variables = observed + observed // 10
    data, _ = random_model(variables, 3 * variables // 2, rows, [np.positive])
    hidden = np.random.default_rng(0).choice(variables // 2, observed // 10, replace=False)
    return np.delete(data, hidden, axis=1)


@race("`fci`, Fisher-z, 20 variables, n = 2,000", peer="causal-learn", target=30)
def fci_small() -> Race:
    return fci_race(with_hidden_nodes(20, 2000), "fisher_z", "fisherz")


@race("`fci`, Fisher-z, 50 variables, n = 5,000", peer="causal-learn", target=30)
def fci_fisher_z() -> Race:
    return fci_race(with_hidden_nodes(50, 5000), "fisher_z", "fisherz")
