"""Runs ../cases.txt through the package's public interface. ../README.md gives the format."""

import json
import os
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import causant

FOLDER = Path(__file__).resolve().parents[1]
KINDS = {
    "density": causant.Density,
    "transform": causant.Transform,
    "predictor": causant.Predictor,
    "sem": causant.Sem,
    "monitor": causant.Monitor,
}


def triples(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[k : k + 3] for k in range(0, len(words), 3)]


def agree(found: Any, expected: tuple[str, ...]) -> None:
    numbers = np.array(expected, float)
    np.testing.assert_allclose(np.ravel(found), numbers, rtol=1e-9, atol=1e-12, strict=True)


def same(found: object, expected: object) -> None:
    assert found == expected, f"{found!r} is not {expected!r}"


class Cases:
    def __init__(self, save_to: Path, load_from: Path) -> None:
        self.save_to, self.load_from = save_to, load_from
        self.named: dict[str | None, Any] = {None: None}

    def run(self, words: list[str]) -> None:
        if words[0] == "fails":
            self.fails(words[1], words[2], words[3:])
            return
        end = words.index("with") if "with" in words else len(words)
        verb, name, *arguments = [None if word == "-" else word for word in words[:end]]
        options = dict(map(self.option, words[end + 1 :]))
        if maker := self.makers(name).get(str(verb)):
            self.named[name] = maker(*arguments, **options)
        else:
            self.users()[str(verb)](self.named[name], *arguments, **options)

    def option(self, word: str) -> tuple[str, object]:
        if word == "cancelled":
            token = causant.Cancel()
            token.set()
            return "cancel", token
        key, value = word.split("=", 1)
        return key, self.named[value[1:]] if value.startswith("@") else value

    def fails(self, status: str, word: str, line: list[str]) -> None:
        try:
            self.run(line)
        except causant.Error as failure:
            same((failure.status, word in str(failure)), (status, True))
        except KeyError as failure:
            same(("invalid_argument", f"result has no {word!r}" in str(failure)), (status, True))
        else:
            raise AssertionError("it did not fail")

    def widened(self, name: str | None, column: str, cells: list[Any]) -> causant.Table:
        table = self.named.get(name, causant.Table({}))
        return causant.Table({**{each: table[each] for each in table.names}, column: cells})

    def fit(self, kind: str, x: str, y: str | None, method: str | None, **options: Any) -> Any:
        if kind == "sketch":
            return causant.Sketch.plan(self.named[x], **options)
        tables = [self.named[each] for each in (x, y) if each]
        return KINDS[kind].fit(*tables, method=method, **options)

    def call(self, function: Callable[..., Any], **fixed: object) -> Callable[..., Any]:
        """For a verb whose arguments are handles, and then a method."""
        return lambda *words, **options: function(
            *(self.named[word] for word in words[:-1]), method=words[-1], **fixed, **options
        )

    def makers(self, name: str | None) -> dict[str, Callable[..., Any]]:
        get = self.named.__getitem__
        return {
            "numbers": lambda column, *cells: self.widened(name, column, list(map(float, cells))),
            "texts": lambda column, *cells: self.widened(name, column, list(cells)),
            "read": lambda path, **options: causant.read_csv(FOLDER / path, **options),
            "reader": lambda path, **options: causant.Reader(FOLDER / path, **options),
            "next": lambda reader, rows: get(reader).read(int(rows)),
            "select": lambda table, *columns: get(table)[columns],
            "values": lambda table, column: np.asarray(get(table)[column]),
            "measure": self.call(causant.measure, as_result=True),
            "test": self.call(causant.test),
            "two_sample": self.call(causant.two_sample),
            "direction": self.call(causant.direction),
            "granger": self.call(causant.granger),
            "screen": self.call(causant.screen),
            "analyze": lambda table, **options: causant.analyze(get(table), **options),
            "discover": lambda *words, **more: self.call(causant.discover)(*words, **more).graph,
            "result_graph": lambda result, key: getattr(get(result), key),
            "graph": lambda *words: causant.Graph(triples(words)),
            "compare": lambda graph, truth: get(graph).compare(get(truth)),
            "knowledge": causant.Knowledge,
            "kernel": causant.Kernel,
            "gram": lambda kernel, x, y: get(kernel).gram(get(x), get(y)),
            "density": lambda method, **options: {"pair": causant.Copula}[method](**options),
            "sem": causant.Sem,
            "classifier": causant.Classifier.pretrained,
            "fit": self.fit,
            "apply": lambda model, table, operation: get(model).apply(get(table), operation),
            "sample": lambda density, n, **options: get(density).sample(int(n), **options),
            "simulate": lambda sem, n, **options: get(sem).sample(int(n), **options),
            "classify": lambda classifier, pair: get(classifier).apply([get(pair)]),
            "sketch_measure": lambda sketch, x, y, method: get(sketch).measure(
                x, y, method=method, as_result=True
            ),
            "describe": lambda handle: get(handle).describe(),
            "load": lambda file: causant.load(self.load_from / file),
            "from_bytes": lambda model: causant.load(get(model).to_bytes()),
        }

    def users(self) -> dict[str, Callable[..., object]]:
        """The verbs that change or check what they name."""
        get = self.named.__getitem__
        return {
            "forbid": causant.Knowledge.forbid,
            "add": lambda sketch, table: sketch.add(get(table)),
            "merge": lambda sketch, other: sketch.merge(get(other)),
            "feed": lambda monitor, *cells: monitor.feed(list(map(float, cells))),
            "save": lambda model, file: model.save(self.save_to / file),
            "real": lambda result, key, value: agree(float(at(result, key)), (value,)),
            "integer": lambda result, key, value: same(repr(at(result, key)), value),
            "text": lambda result, key, word: same(at(result, key), word),
            "reals": lambda result, key, *values: agree(at(result, key), values),
            "integers": listed,
            "words": listed,
            "matrix": matrix,
            "edges": lambda graph, *words: same(graph.edges(), triples(words)),
            "warns": lambda result, word: same(word in "\n".join(result.warnings), True),
            "json": holds_in_json,
        }


def at(result: Any, path: str) -> Any:
    for key in path.split("/"):
        result = result[key]
    return result


def listed(result: causant.Result, key: str, *words: str) -> None:
    same(tuple(map(str, np.ravel(at(result, key)))), words)


def matrix(cells: Any, rows: str, columns: str, *values: str) -> None:
    same(cells.reshape(len(cells), -1).shape, (int(rows), int(columns)))
    agree(cells, values)


def holds_in_json(result: causant.Result, word: str) -> None:
    same(word in json.dumps(json.loads(result.to_json())), True)


def main(scratch: str) -> None:
    warnings.simplefilter("ignore", causant.DataWarning)
    save_to = Path(os.environ.get("CAUSANT_SAVE_TO", scratch))
    cases = Cases(save_to, Path(os.environ.get("CAUSANT_LOAD_FROM", save_to)))
    lines = (FOLDER / "cases.txt").read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            try:
                cases.run(line.split())
            except Exception as failure:
                failure.add_note(f"cases.txt:{number}: {line}")
                raise


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
