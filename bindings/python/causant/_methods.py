"""What the library says of itself: its build, its methods, and the help that comes from them."""

import functools
import inspect
import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from causant._library import Error, decode, library
from causant._printing import Block, Verbatim, paragraph
from causant._records import Records
from causant._result import Result, plain_result

_Documented = TypeVar("_Documented", bound=Callable[..., object])
_Rows = list[dict[str, Any]]


@functools.cache
def _tables() -> dict[str, _Rows]:
    # In one piece: reading ten thousand texts one by one would slow the import.
    tables = json.loads(plain_result(library.library_methods).to_json())
    return {key: tables[key] for key in ("methods", "families", "options")}


@functools.cache
def _options() -> dict[tuple[str, str], _Rows]:
    grouped: dict[tuple[str, str], _Rows] = {}
    for row in _tables()["options"]:
        grouped.setdefault((row["method"], row["family"]), []).append(row)
    return grouped


@functools.cache
def _help_of(name: str, family: str, summary: str) -> str:
    lines = [paragraph(summary, f"{name} ({family.replace('_', ' ')}): ")]
    for option in _options().get((name, family), ()):
        # The library's own default is one thread.
        default = "0" if option["key"] == "threads" else option["default"]
        accepts = option["values"] + (f"; default {default}" if default else "")
        lines.append(paragraph(f"{option['meaning']} [{accepts}]", f"  {option['key']}: ", " " * 6))
    if (name, family) == ("common", "call"):
        lines.append("  cancel: A causant.Cancel, by which another thread can stop the call.")
        lines.append("  progress: A function of (stage, fraction). What it raises stops the call.")
    return "\n".join(lines)


def _help(rows: Iterable[dict[str, Any]]) -> str:
    return "\n\n".join(_help_of(row["name"], row["family"], row["summary"]) for row in rows)


class Methods(Result):
    """The tables `methods`, `families` and `options`. It prints each method with its options."""

    def options_of(self, name: str, family: str) -> list[dict[str, Any]]:
        """The rows of `options` for one method."""
        return [dict(row) for row in _options().get((name, family), ())]

    def _blocks(self) -> list[Block]:
        return [Verbatim(_help(self["methods"].rows()))]


def methods(name: str | None = None) -> Methods:
    """Every method with its options; or those with this name, or of the family with this name."""
    tables = _tables()
    rows = [row for row in tables["methods"] if name in (None, row["name"], row["family"])]
    if not rows:
        raise Error(f"no method or family is called {name!r}; print(causant.methods()) lists them")
    families = {row["family"] for row in rows}
    chosen = {
        "methods": rows,
        "families": [row for row in tables["families"] if row["name"] in families],
        "options": [
            each for row in rows for each in _options().get((row["name"], row["family"]), ())
        ],
    }
    values = {
        table: Records({key: [row[key] for row in kept] for key in tables[table][0]})
        for table, kept in chosen.items()
    }
    return Methods._of(values, [])


def version() -> str:
    return decode(library.library_version())


def build_info() -> Result:
    """The library's `version`, and the `blas` and `instruction_set` that it uses here."""
    return plain_result(library.library_describe)


@functools.cache
def reader_keys() -> frozenset[str]:
    return frozenset(option["key"] for option in _options()["read", "call"])


def documented(*families: str, call: str = "") -> Callable[[_Documented], _Documented]:
    """Appends to a docstring the methods of `families`, and the options of `call`."""

    def is_wanted(row: dict[str, Any]) -> bool:
        is_call = row["family"] == "call"
        return row["name"] in (call, "common") if is_call else row["family"] in families

    def extend(function: _Documented) -> _Documented:
        listed = _help(filter(is_wanted, _tables()["methods"]))
        function.__doc__ = f"{inspect.cleandoc(function.__doc__ or '')}\n\n{listed}"
        return function

    return extend
