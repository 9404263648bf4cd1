"""ges and lingam beside causal-learn and lingam, each with its own defaults."""

from typing import Any

import numpy as np
from bench_pc import f1, random_model
from harness import Race, race

import causant


@race("`ges`, 50 variables, n = 2,000", peer="causal-learn", target=100)
def ges_gaussian() -> Race:
    from causallearn.search.ScoreBased.GES import ges

    data, true = random_model(50, 50, 2000, [np.positive])

    def compare(edges: list[tuple[int, str, int]], theirs: Any) -> str:
        our_f1 = f1({frozenset((a, b)) for a, _, b in edges}, true)
        peer_f1 = f1({frozenset(pair) for pair in np.argwhere(theirs["G"].graph).tolist()}, true)
        note = f"skeleton F1 {our_f1:.3f} against {peer_f1:.3f}"
        assert our_f1 >= peer_f1, note
        return note

    return Race(lambda: causant.discover(data, "ges").edges(), lambda: ges(data), compare=compare)


@race("`lingam`, 20 variables, n = 2,000", peer="lingam", target=20)
def lingam_direct() -> Race:
    from lingam import DirectLiNGAM

    random = np.random.default_rng(0)
    weights = np.triu(random.uniform(0.5, 1, (20, 20)) * (random.random((20, 20)) < 0.16), 1)
    data = random.uniform(size=(2000, 20)) @ np.linalg.inv(np.eye(20) - weights)

    def compare(ours: causant.GraphResult, theirs: Any) -> str:
        assert [int(name) for name in ours["order"]] == theirs.causal_order_, "the orders differ"
        matrices = ours["coefficients"], theirs.adjacency_matrix_.T
        our_errors, peer_errors = (np.sum((found != 0) != (weights != 0)) for found in matrices)
        return f"the same order; {our_errors} wrong edges against {peer_errors}"

    return Race(
        lambda: causant.discover(data, "lingam"), lambda: DirectLiNGAM().fit(data), compare=compare
    )
