"""Simulated time series, and the links that we and the peers find in them."""

import warnings

import numpy as np
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]
# (cause, lag, effect). An edge of open direction counts half each way.
Links = dict[tuple[int, int, int], float]

BURN_IN = 100


def random_process(
    random: np.random.Generator, series: int, rows: int, lags: int, instant: int = 0
) -> tuple[Array, Links]:
    """A stable linear process with uniform noise.

    Each series follows its own last value. There are as many other lagged links as series, and
    `instant` links within one step.
    """
    while True:
        weights = np.zeros((lags + 1, series, series))  # By lag, effect and cause.
        weights[1] = np.diag(random.uniform(0.2, 0.8, series))
        place = random.permutation(series)
        for lag in [0] * instant + random.integers(1, lags + 1, series).tolist():
            ends = random.choice(series, 2, replace=False)
            cause, effect = place[np.sort(ends)] if lag == 0 else ends
            weights[lag, effect, cause] = random.choice([-1, 1]) * random.uniform(0.15, 0.5)
        mixing = np.linalg.inv(np.eye(series) - weights[0])
        reduced = mixing @ np.hstack(weights[1:])
        companion = np.vstack([reduced, np.eye(series * (lags - 1), series * lags)])
        if np.abs(np.linalg.eigvals(companion)).max() < 0.97:
            break
    data = random.uniform(-1, 1, (BURN_IN + rows, series)) @ mixing.T
    for t in range(lags, len(data)):
        data[t] += reduced @ data[t - lags : t][::-1].ravel()
    return data[BURN_IN:], weighted_links(weights)


def weighted_links(weights: Array) -> Links:
    return {(cause, lag, effect): 1 for lag, effect, cause in np.argwhere(weights).tolist()}


def f1(found: Links, true: Links) -> float:
    """Of the links between different series: a series' own past is too easy."""
    found, true = (
        {k: share for k, share in each.items() if k[0] != k[2]} for each in (found, true)
    )
    hits = sum(found.get(link, 0) for link in true)
    return 2 * hits / (sum(found.values()) + len(true))


def our_links(data: Array, method: str, **options: object) -> Links:
    links: Links = {}
    for row in causant.discover(data, method, **options)["links"].rows():
        cause, effect = int(row["from"]), int(row["to"])
        links[cause, row["lag"], effect] = 1
        if row["mark"] == "---":
            links[cause, 0, effect] = links[effect, 0, cause] = 0.5
    return links


def tigramite_links(data: Array, method: str, lags: int, alpha: float) -> Links:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from tigramite.data_processing import DataFrame
        from tigramite.independence_tests.parcorr import ParCorr
        from tigramite.pcmci import PCMCI

    search = PCMCI(DataFrame(data), ParCorr())
    if method == "pcmci":
        found = search.run_pcmci(tau_min=1, tau_max=lags, pc_alpha=0.2, alpha_level=alpha)
    else:
        found = search.run_pcmciplus(tau_max=lags, pc_alpha=alpha)
    shares = {"-->": 1, "o-o": 0.5, "x-x": 0.5}
    marks = np.ndenumerate(found["graph"])
    return {(i, lag, j): shares[mark] for (i, j, lag), mark in marks if mark in shares}


def lingam_links(data: Array, lags: int) -> Links:
    from lingam import VARLiNGAM

    return weighted_links(VARLiNGAM(lags, criterion=None).fit(data).adjacency_matrices_)


def henon(random: np.random.Generator, rows: int, coupling: float) -> tuple[Array, Array]:
    """The two coordinates of each of the coupled Hénon maps, in which x drives y."""
    while True:
        x1, x2, y1, y2 = random.uniform(0, 0.5, 4).tolist()
        states = []
        while len(states) < BURN_IN + rows and abs(y1) < 10:
            y1, y2 = 1.4 - (coupling * x1 * y1 + (1 - coupling) * y1 * y1) + 0.1 * y2, y1
            x1, x2 = 1.4 - x1 * x1 + 0.3 * x2, x1
            states.append((x1, x2, y1, y2))
        if len(states) == BURN_IN + rows:
            x, y = np.hsplit(np.array(states[BURN_IN:]), 2)
            return x, y
