"""What resampling says of an edge that is not there, and the level of `analyze` in blocks."""

from functools import partial

import numpy as np
from harness import Study, percent, print_table
from scipy import signal

import causant

DRAWS = {"with replacement": {"replace": True}, "half, without": {"replace": False}}


def chance_frequency(test: str, options: dict[str, float], random: np.random.Generator) -> float:
    result = causant.bootstrap(random.normal(size=(300, 2)), test=test, resamples=10, **options)
    return float(result.edges["frequency"].sum())


def p_values(measure: str, phi: float, random: np.random.Generator) -> list[float]:
    x, y = signal.lfilter([1], [1, -phi], random.normal(size=(2, 600)))[:, 100:]
    table = {"t": np.arange(500), "x": x, "y": y}
    options = {"measure": measure, "search": "pc", "test": "fisher_z", "direction": "none"}
    in_blocks = {"time": "t", "measure_options": {"permutations": 99}}
    results = [causant.analyze(table, **options, **more) for more in ({"exclude": "t"}, in_blocks)]
    return [result.dependences["p_value"][0] for result in results]


def report(study: Study) -> None:
    rows = []
    for test in ("fisher_z", "auto"):
        runs = [
            study.run(f"chance edge {test} {name}", 200, partial(chance_frequency, test, options))
            for name, options in DRAWS.items()
        ]
        rows.append([f"`{test}`", *(percent(each.mean(), 0) for each in runs)])
    print_table("Mean frequency of an edge between independent columns", ["test", *DRAWS], rows)
    rows = []
    for measure in ("pearson", "hsic"):
        for phi in (0.5, 0.8, 0.95):
            p = study.run(f"blocks {measure} {phi}", 500, partial(p_values, measure, phi))
            rows.append([f"`{measure}`", phi, *map(percent, np.mean(p <= 0.05, axis=0))])
    print_table("Rejections on independent AR(1) series", ["measure", "φ", "plain", "`time`"], rows)


if __name__ == "__main__":
    report(Study())
