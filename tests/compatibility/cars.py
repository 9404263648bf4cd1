"""The table that models are fitted to, and that methods are run on."""

from pathlib import Path

import numpy as np

import causant

ROOT = Path(__file__).resolve().parents[2]
Columns = dict[str, np.ndarray]

_FILE = np.genfromtxt(ROOT / "examples/auto_mpg.csv", delimiter=",", names=True)[::3]
NUMBERS = ("mpg", "weight", "acceleration")


def cars(*names: str) -> Columns:
    """Every third car. `origin` is categorical, and `heavy` has two labels."""
    columns = {name: _FILE[name] for name in NUMBERS}
    columns["origin"] = np.array(["usa", "europe", "japan"])[_FILE["origin"].astype(int) - 1]
    columns["heavy"] = np.where(_FILE["weight"] > 3000, "yes", "no")
    return {name: columns[name] for name in names or NUMBERS}


def uniforms(*names: str) -> np.ndarray:
    return causant.pseudo_observations(cars(*names))


def chain(*names: str) -> causant.Graph:
    return causant.Graph([(a, "-->", b) for a, b in zip(names, names[1:], strict=False)])


def small_classifier(method: str) -> causant.Classifier:
    sizes = {
        "rcc": {"features": 5, "trees": 3, "least_leaf": 2},
        "ncc": {"width": 4, "steps": 5, "points": 32},
    }.get(method, {"networks": 1, "width": 4, "steps": 5})
    return causant.Classifier.train(method=method, pairs=20, most_rows=100, **sizes)
