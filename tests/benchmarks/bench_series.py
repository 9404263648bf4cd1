"""The searches over time beside tigramite and lingam, and Granger's test beside statsmodels."""

import runpy
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from harness import Race, race

import causant

# By its path: the studies have a module `harness` of their own.
models = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).parents[1] / "studies/series_models.py"))
)

SERIES, ROWS, LAGS, ALPHA = 10, 1000, 3, 0.01


def search_race(method: str, peer: Callable[[Any], Any], **options: object) -> Race:
    instant = 0 if method == "pcmci" else SERIES // 2
    data, true = models.random_process(np.random.default_rng(0), SERIES, ROWS, LAGS, instant)

    def compare(ours: Any, theirs: Any) -> str:
        our_f1, peer_f1 = models.f1(ours, true), models.f1(theirs, true)
        note = f"F1 {our_f1:.3f} against {peer_f1:.3f}"
        assert our_f1 >= peer_f1, note
        return note

    return Race(
        lambda: models.our_links(data, method, lags=LAGS, **options),
        lambda: peer(data),
        warm_up=lambda: peer(data[:100, :2]),
        compare=compare,
    )


def tigramite_race(method: str) -> Race:
    def peer(data: Any) -> Any:
        return models.tigramite_links(data, method, LAGS, ALPHA)

    return search_race(method, peer, test="fisher_z", alpha=ALPHA)


@race("`pcmci`, Fisher-z, 10 series, 3 lags, n = 1,000", peer="tigramite", target=50)
def pcmci() -> Race:
    return tigramite_race("pcmci")


@race("`pcmci_plus`, Fisher-z, 10 series, 3 lags, n = 1,000", peer="tigramite", target=50)
def pcmci_plus() -> Race:
    return tigramite_race("pcmci_plus")


@race("`var_lingam`, 10 series, 3 lags, n = 1,000", peer="lingam", target=10)
def var_lingam() -> Race:
    return search_race("var_lingam", lambda data: models.lingam_links(data, LAGS))


@race("`granger`, linear, 5 lags, n = 100,000", peer="statsmodels", target=5)
def granger() -> Race:
    from statsmodels.tsa.stattools import grangercausalitytests

    data = np.random.default_rng(0).normal(size=(100_000, 2))
    return Race(
        lambda: causant.granger(data[:, 1], data[:, 0], lags=5).statistic,
        lambda: grangercausalitytests(data, [5])[5][0]["ssr_ftest"][0],
        compare=lambda ours, theirs: np.testing.assert_allclose(ours, theirs, rtol=1e-8),
    )
