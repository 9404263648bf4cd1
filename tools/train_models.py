"""Trains the classifiers of models/ on synthetic pairs: `./dev models [NAME ...]`."""

import argparse
import time
from pathlib import Path

import causant

FOLDER = Path(__file__).resolve().parents[1] / "models"

# Each one's method, and where it departs from that method's defaults.
MODELS: dict[str, tuple[str, dict[str, object]]] = {
    "evidence": ("evidence", {"labels": "all"}),
    "rcc": ("rcc", {}),
    "ncc": ("ncc", {}),
    "time": ("rcc", {"recipes": "series", "pairs": 8000, "trees": 100, "least_leaf": 40}),
    "rcc_graph": ("rcc_graph", {}),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev models", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MODELS))
    names = parser.parse_args().names or MODELS
    if unknown := set(names) - MODELS.keys():
        parser.error(f"no model {', '.join(unknown)} (known: {', '.join(MODELS)})")
    for name in names:
        method, options = MODELS[name]
        start = time.process_time()
        file = FOLDER / f"{name}.causant"
        causant.Classifier.train(None, None, method, **options).save(file)
        seconds = time.process_time() - start
        print(f"{file.name}: {file.stat().st_size:,} bytes, {seconds:.0f} s of processor time")


if __name__ == "__main__":
    main()
