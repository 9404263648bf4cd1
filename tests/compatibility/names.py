"""Usage: names.py [update]

Compares the public names with names.txt, whose lines are `place: name...`. A name that is gone is
an error. A new one is too, until `update` adds it.
"""

import importlib
import inspect
import os
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from cars import ROOT

import causant

LIST = Path(__file__).with_name("names.txt")
Names = Iterator[tuple[str, str]]


def constants() -> Names:
    for header in (ROOT / "include/causant").glob("*.h"):
        for name, value in re.findall(r"^#define (CAUSANT_\w+) (\d+)", header.read_text(), re.M):
            yield f"header {header.name}", f"{name}={value}"
        yield "headers", header.name


def methods_and_options() -> Names:
    tables = causant.methods()
    for row in tables.methods.rows():
        yield f"methods {row['family']}", row["name"]
    for row in tables.options.rows():
        place = f"options {row['family']} {row['method']}"
        yield place, f"{row['key']}:{row['type']}"
        if re.fullmatch(r"\w+(, \w+)+", row["values"]):
            yield from ((place, f"{row['key']}={each}") for each in row["values"].split(", "))


def keys_of(result: Any, prefix: str = "") -> Iterator[str]:
    for key in result:
        value = result[key]
        if isinstance(value, causant.Result | causant.Records):
            yield f"{prefix}{key}/"
            # The keys of the settings are those of the options.
            yield from keys_of(value, f"{prefix}{key}/") if key != "settings" else ()
        elif isinstance(value, np.ndarray):
            yield f"{prefix}{key}:{'reals' if value.dtype == float else 'integers'}"
        else:
            kind = {int: "integer", float: "real", str: "text", list: "texts"}[type(value)]
            yield f"{prefix}{key}:{kind}"


def result_keys() -> Names:
    from results import results

    for call, result in results():
        yield from ((f"result {call}", key) for key in keys_of(result))


def keys_in_source() -> Names:
    """These include the keys that only some data or option brings about."""
    setting = re.compile(r'\bset(?:_records|_field)?\(\s*(?:\w+,\s*)?"(\w+)",')
    for source in (*ROOT.glob("src/**/*.?pp"), *ROOT.glob("capi/*.?pp")):
        text = source.read_text()
        # The fields of a model file are set in the same way.
        if "Result" in text or "Fields" not in text:
            yield from ((f"keys {key[0]}", key) for key in setting.findall(text))


def flags() -> Names:
    command = Path(os.environ["CAUSANT_LIBRARY"]).parent / "bin/causant"

    def help_of(*words: str) -> str:
        return subprocess.check_output([command, *words, "--help"], text=True)

    for name in re.findall(r"^  ([a-z][a-z-]+)  ", help_of(), re.M):
        yield "commands", name
        for flag in re.findall(r"^ +(?:-\w, ?)?(--[\w-]+)", help_of(name), re.M):
            yield f"command {name}", flag


def parameters(name: str, function: Any) -> Iterator[str]:
    """With its position, for one that may be given by position."""
    yield name
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind == each.POSITIONAL_OR_KEYWORD and each.name != "self":
            yield f"{name}({position}:{each.name})"
        elif each.kind == each.KEYWORD_ONLY:
            yield f"{name}({each.name})"


def members(kind: type) -> Iterator[str]:
    for base in kind.__mro__:
        for name in vars(base) if base.__module__.startswith("causant") else ():
            if name == "__init__" or not name.startswith("_"):
                member = getattr(kind, name)
                yield from parameters(name, member) if callable(member) else [name]


def python_names() -> Names:
    for path in ("causant", "causant.dask", "causant.plot", "causant.sklearn"):
        module = importlib.import_module(path)
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value):
                yield f"python {path}", name
                yield from ((f"python {path}.{name}", each) for each in members(value))
            else:
                yield from ((f"python {path}", each) for each in parameters(name, value))


def as_lines(names: set[tuple[str, str]]) -> str:
    places = groupby(sorted(names), lambda pair: pair[0])
    return "".join(f"{place}: {' '.join(name for _, name in each)}\n" for place, each in places)


def recorded() -> Names:
    for line in LIST.read_text().splitlines():
        place, names = line.split(": ")
        yield from ((place, name) for name in names.split())


def main(update: bool) -> None:
    sources = (constants, methods_and_options, result_keys, keys_in_source, flags, python_names)
    now = {pair for source in sources for pair in source()}
    before = set() if update and not LIST.exists() else set(recorded())
    if gone := before - now:
        sys.exit(f"These names are promised, and gone:\n{as_lines(gone)}")
    if update:
        LIST.write_text(as_lines(now))
    elif new := now - before:
        sys.exit(f"These names are new. ./dev abi update promises them for ever:\n{as_lines(new)}")
    print(f"All {len(now)} public names are kept.")


if __name__ == "__main__":
    warnings.simplefilter("ignore", causant.DataWarning)
    main(update=sys.argv[1:] == ["update"])
