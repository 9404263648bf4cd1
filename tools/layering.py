"""Checks that each folder of src/ includes only those before it, and clients only the C ABI."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LAYERS = [
    "base",
    "numeric",
    "graph",
    "kernel",
    "learn",
    "dependence",
    "component",
    "density",
    "copula",
    "causal",
    "jobs",
]
CLIENTS = ["bindings", "examples", "include", "tests/capi"]


def faults(folder: Path, forbidden: list[str]) -> Iterator[str]:
    for file in sorted(folder.rglob("*.[ch]*")):
        if file.suffix not in (".c", ".h", ".cpp", ".hpp"):
            continue
        for included in re.findall(r'^#\s*include ["<]([^">/]+)/', file.read_text(), re.MULTILINE):
            if included in [*forbidden, ".."]:
                yield f"{file.relative_to(ROOT)} must not include from {included}/"


def all_faults() -> Iterator[str]:
    for folder in sorted((ROOT / "src").iterdir()):
        if folder.name in LAYERS:
            yield from faults(folder, [*LAYERS[LAYERS.index(folder.name) + 1 :], "causant"])
        else:
            yield f"src/{folder.name} needs a place in LAYERS of tools/layering.py"
    for client in CLIENTS:
        yield from faults(ROOT / client, LAYERS)


if __name__ == "__main__":
    sys.exit("\n".join(all_faults()) or 0)
