"""Time series: the searches beside their peers, the Hénon map, eggs and chickens, and levels."""

from collections.abc import Callable

import numpy as np
from harness import Study, data_file, percent, print_table
from scipy.signal import lfilter
from series_models import (
    BURN_IN,
    Array,
    Links,
    f1,
    henon,
    lingam_links,
    our_links,
    random_process,
    tigramite_links,
)

import causant

LAGS = 2
ALPHA = 0.01
SEARCH_RUNS = 30
LEVEL_RUNS = 1000


def search_row(study: Study, method: str, series: int, rows: int) -> list[str]:
    def peer_links(data: Array) -> Links:
        if method in ("pcmci", "pcmci_plus"):
            return tigramite_links(data, method, LAGS, ALPHA)
        return lingam_links(data, LAGS)

    options = {} if method == "var_lingam" else {"test": "fisher_z", "alpha": ALPHA}

    def both(random: np.random.Generator) -> list[float]:
        instant = 0 if method == "pcmci" else series // 2
        data, true = random_process(random, series, rows, LAGS, instant)
        return [f1(our_links(data, method, lags=LAGS, **options), true), f1(peer_links(data), true)]

    ours, theirs = study.run(f"{method} {series} series n={rows}", SEARCH_RUNS, both).T
    error = np.std(ours - theirs, ddof=1) / np.sqrt(SEARCH_RUNS)
    peer = "lingam" if method == "var_lingam" else "tigramite"
    means = f"{ours.mean():.3f}", peer, f"{theirs.mean():.3f}"
    gap = f"{np.mean(ours - theirs):+.3f} ± {error:.3f}"
    return [f"`{method}`", str(series), f"{rows:,}", *means, gap]


def report_searches(study: Study) -> None:
    methods = "pcmci", "pcmci_plus", "var_lingam"
    rows = [search_row(study, m, *size) for m in methods for size in ((5, 200), (8, 1000))]
    header = ["search", "series", "rows", "ours", "peer", "its F1", "difference"]
    print_table("Mean F1 of the links between series", header, rows)


def report_timino(study: Study) -> None:
    """x drives y through a curve, at once or a step later; or a hidden series drives both."""

    def row(name: str, lag: int, is_confounded: bool) -> list[str]:
        def verdict(random: np.random.Generator) -> list[bool]:
            source, noise, other = random.normal(size=(3, BURN_IN + 400))
            x = lfilter([1], [1, -0.6], source)
            y = lfilter([1], [1, -0.4], 0.5 * noise + np.cos(1.5 * np.roll(x, lag)))
            if is_confounded:
                x = np.cos(x) + 0.5 * other
            graph = causant.discover(np.c_[x, y][BURN_IN:], "timino", lags=LAGS)
            pairs = {(link["from"], link["to"]) for link in graph["links"].rows()}
            return [("0", "1") in pairs, ("1", "0") in pairs, bool(graph["undecided"])]

        shares = study.run(f"timino {name}", 50, verdict).mean(axis=0)
        return [name, *(percent(share, 0) for share in shares)]

    cases = ("x → y at lag 1", 1, False), ("x → y at lag 0", 0, False), ("a hidden cause", 1, True)
    print_table("`timino`", ["truth", "x → y", "y → x", "undecided"], [row(*c) for c in cases])


def henon_row(study: Study, test: str, rows: int, runs: int) -> list[str]:
    """Each side is its map's state and a coordinate of pure noise."""
    options = {"method": "linear"} if test == "linear" else {"method": "kernel", "test": test}
    if test == "hsncic":
        options["test_options"] = {"permutations": 99, "stop_after": 6}

    def rates(coupling: float) -> Array:
        def p_values(random: np.random.Generator) -> list[float]:
            maps = henon(random, rows + 1, coupling)
            x, y = (np.c_[states, random.normal(0, 0.5, rows + 1)] for states in maps)
            return [causant.granger(*pair, lags=1, **options).p_value for pair in ((x, y), (y, x))]

        return np.mean(study.run(f"henon {test} {rows} {coupling}", runs, p_values) <= 0.05, axis=0)

    shares = np.transpose([rates(coupling) for coupling in (0, 0.25, 0.5)]).ravel()
    return [f"`{test}`", str(rows), str(runs), *(percent(share, 0) for share in shares)]


def report_henon(study: Study) -> None:
    cells = ("kci", 100, 100), ("kci", 400, 100), ("hsncic", 100, 50), ("linear", 400, 100)
    columns = [
        f"{way}, γ = {coupling}" for way in ("X → Y", "Y → X") for coupling in (0, 0.25, 0.5)
    ]
    rows = [henon_row(study, *cell) for cell in cells]
    print_table("Rejections at 5% on the Hénon map", ["test", "rows", "runs", *columns], rows)


def report_eggs(_study: Study) -> None:
    from statsmodels.tsa.stattools import grangercausalitytests

    table = causant.read_csv(data_file("series/chickegg.csv"))
    rows = []
    for cause, effect in ("egg", "chicken"), ("chicken", "egg"):
        for lags in range(1, 5):
            ours = causant.granger(table[cause], table[effect], lags=lags, time=table["year"])
            tests = grangercausalitytests(np.asarray(table[[effect, cause]]), [lags])
            theirs = tests[lags][0]["ssr_ftest"][:2]
            error = np.abs(np.divide([ours.statistic, ours.p_value], theirs) - 1).max()
            figures = f"{ours.statistic:.4f}", f"{ours.p_value:.4f}", f"{error:.0e}"
            rows.append([f"{cause} → {effect}", lags, *figures])
    print_table("Eggs and chickens", ["test", "lags", "F", "p", "off statsmodels by"], rows)


def report_levels(study: Study) -> None:
    """On two independent autoregressions with φ = 0.8."""

    def row(name: str, test: Callable[[Array, Array], causant.Result], group: int = 0) -> list[str]:
        def rate(n: int) -> str:
            def p_value(random: np.random.Generator) -> float:
                length = group or n
                noise = random.normal(size=(2, n // length, BURN_IN + length))
                pair = lfilter([1], [1, -0.8], noise)[..., BURN_IN:].reshape(2, n)
                return float(test(*pair).p_value)

            return percent(np.mean(study.run(f"level {name} n={n}", LEVEL_RUNS, p_value) <= 0.05))

        return [name, *map(rate, sizes)]

    def lagged(method: str, null: str, lags: int, group: int = 0) -> list[str]:
        def test(x: Array, y: Array) -> causant.Result:
            groups = np.arange(len(x)) // group if group else None
            return causant.series_test(x, y, method, null=null, lags=lags, group=groups)

        grouping = f", independent groups of {group}" if group else ""
        return row(f"`{method}`, `{null}`, lags = {lags}{grouping}", test, group)

    sizes = 200, 1000
    methods = "linear", "kernel"
    rows = [
        row("`test`, `pearson`", lambda x, y: causant.test(x, y, method="pearson")),
        row("`test`, `hsic`", lambda x, y: causant.test(x, y, method="hsic")),
        *(lagged(m, null, lags) for m in methods for null in ("shift", "wild") for lags in (0, 3)),
        lagged("linear", "wild", 3, group=10),
        row("`granger`, `linear`, lags chosen", causant.granger),
        row(
            "`granger`, `kernel`, lags = 1",
            lambda x, y: causant.granger(x, y, None, "kernel", lags=1),
        ),
    ]
    print_table("Rejections of a true null at 5%", ["test", *(f"n = {n:,}" for n in sizes)], rows)


PARTS = {
    "searches": report_searches,
    "timino": report_timino,
    "henon": report_henon,
    "eggs": report_eggs,
    "levels": report_levels,
}


def report(study: Study) -> None:
    for part in PARTS.values():
        part(study)


def main() -> None:
    study = Study()
    for name in study.methods(PARTS):
        PARTS[name](study)


if __name__ == "__main__":
    main()
