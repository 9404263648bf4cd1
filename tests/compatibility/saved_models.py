"""Usage: saved_models.py [update]

Compares the answers of each file in models/ with those of the earlier build that saved it.
`update` saves the models of RECIPES that have no file yet. It never replaces one.
"""

import json
import re
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from cars import NUMBERS, ROOT, cars, chain, small_classifier

import causant
from causant import Density, Monitor, Predictor, Sem, Sketch, Transform

FOLDER = Path(__file__).parent / "models"
PAIR, MIXED = ("mpg", "weight"), ("origin", "weight", "mpg")
ROWS = {
    "mpg": [14.0, 22.5, 31.0, 40.0],
    "weight": [4300.0, 2900.0, 2150.0, 3500.0],
    "acceleration": [12.0, 15.5, 17.0, 19.0],
    "origin": ["usa", "europe", "japan", "usa"],
}


def fed_monitor() -> Monitor:
    monitor = Monitor.fit(cars())
    monitor.feed_rows({name: column[:5] for name, column in cars().items()})
    return monitor


# The first word of a name is the model's kind. Each layout of docs/model-files.md has one.
RECIPES: dict[str, Callable[[], Any]] = {
    "classifier_evidence": lambda: small_classifier("evidence"),
    "classifier_rcc": lambda: small_classifier("rcc"),
    "classifier_ncc": lambda: small_classifier("ncc"),
    "density_vine": lambda: Density.fit(cars(), "vine", margins="parametric"),
    "density_nonparametric": lambda: Density.fit(cars(*PAIR), "nprv", margins="kernel"),
    "density_process": lambda: Density.fit(cars(), "gprv", margins="tails", pseudo_inputs=4),
    "density_student": lambda: Density.fit(cars(), "student", margins="normal"),
    "density_empirical": lambda: Density.fit(cars(*PAIR), "empirical", margins="empirical"),
    "density_mixture": lambda: Density.fit(cars(), "gaussian_mixture", components=2),
    "density_kde": lambda: Density.fit(cars(*PAIR), "kde", engine="binned"),
    "density_gaussianization": lambda: Density.fit(cars(*PAIR), "gaussianization", layers=2),
    "density_network": lambda: Density.fit(cars(*MIXED), "bayesian_network", graph=chain(*MIXED)),
    "transform_fourier": lambda: Transform.fit(cars(), None, "pca", features=8, components=2),
    "transform_nystrom": lambda: Transform.fit(
        cars("mpg"), cars("weight"), "cca", features=8, feature_map="nystrom", components=2
    ),
    "transform_decoder": lambda: Transform.fit(
        cars(), None, "autoencoder", features=8, components=2
    ),
    "predictor_ridge": lambda: Predictor.fit(cars(*MIXED), "mpg", "ridge", kernel="gaussian"),
    "predictor_process": lambda: Predictor.fit(cars(), "mpg", "gaussian_process", features=8),
    "predictor_logistic": lambda: Predictor.fit(cars(*MIXED), "origin", "logistic"),
    "predictor_forest": lambda: Predictor.fit(cars(*MIXED), "origin", "forest", trees=3),
    "predictor_boosting": lambda: Predictor.fit(cars(*MIXED), "mpg", "boosting", trees=3),
    "predictor_network": lambda: Predictor.fit(cars(), "mpg", "network", width=4),
    "sem_formulas": lambda: Sem(
        "weight = normal(3000, 800); mpg = 46 - weight / 130 + normal(0, 4)"
    ),
    "sem_fitted": lambda: Sem.fit(cars(*MIXED), chain(*MIXED), "nonlinear_sem"),
    "monitor_drift": fed_monitor,
    "sketch_cars": lambda: Sketch.of(cars(), features=4, row_features=4, kept_rows=10),
}


def rows(*names: str) -> dict[str, Any]:
    return {name: ROWS[name] for name in names}


def answers(name: str, model: Any) -> Any:
    """Numbers that depend on what the file holds, and on no random draw."""
    match name.split("_"):
        case ["classifier", _]:
            x = np.linspace(0, 2, 100)
            return model.apply([(x, x**3 + np.sin(37 * x)), (np.exp(x), np.cos(5 * x))]).score
        case ["density", "empirical"]:
            return model.cdf(rows(*model.names))
        case ["density", _]:
            return model.log_density(rows(*model.names))
        case ["transform", "decoder"]:
            return model.reconstruct(ROWS)
        case ["transform", "nystrom"]:
            return [model.apply(ROWS), model.apply_y(ROWS)]
        case ["transform", _]:
            return model.apply(ROWS)
        case ["predictor", "logistic" | "forest"]:
            return model.probabilities(ROWS)
        case ["predictor", "process"]:
            return [model.predict(ROWS), model.variance(ROWS)]
        case ["predictor", _]:
            return model.predict(ROWS)
        case ["sem", _]:
            return model.counterfactual(rows(*model.graph.nodes), {"weight": 2500})["mpg"]
        case ["monitor", _]:
            model.feed_rows(rows(*NUMBERS))
            return [model.rows, model.score]
        case ["sketch", _]:
            model.add(rows(*NUMBERS))
            return [model.measure(*PAIR, method=each) for each in ("pearson", "spearman", "hsic")]
    raise ValueError(f"nothing is asked of {name}")


def save_missing() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, make in RECIPES.items():
        if not (path := FOLDER / f"{name}.causant").exists():
            model = make()
            saved = model.to_bytes()
            expected = np.asarray(answers(name, model), float).tolist()
            path.with_suffix(".json").write_text(json.dumps(expected, allow_nan=False) + "\n")
            path.write_bytes(saved)


def check() -> None:
    names = sorted({*RECIPES, *(path.stem for path in FOLDER.iterdir())})
    for name in names:
        found = answers(name, causant.load(FOLDER / f"{name}.causant"))
        expected = json.loads((FOLDER / f"{name}.json").read_text())
        # Networks and classifiers compute in single precision, which processors round differently.
        is_single = name.startswith("classifier") or name == "predictor_network"
        np.testing.assert_allclose(found, expected, rtol=1e-4 if is_single else 1e-9, err_msg=name)

    kinds = re.findall(r"causant_(\w+)_to_bytes;", (ROOT / "cmake/causant.map").read_text())
    if lacking := set(kinds) - {name.split("_")[0] for name in names}:
        sys.exit(f"RECIPES has no model of these kinds: {', '.join(sorted(lacking))}")
    print(f"{len(names)} saved models of {len(kinds)} kinds give their recorded answers.")


if __name__ == "__main__":
    warnings.simplefilter("ignore", causant.DataWarning)
    if sys.argv[1:] == ["update"]:
        save_missing()
    check()
