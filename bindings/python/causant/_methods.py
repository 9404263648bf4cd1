"""The library's tables of methods, and the help that is written from them."""

import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from causant._library import Handle, library
from causant._printing import paragraph
from causant._result import Result


class Methods(Result):
    """The tables `methods` and `options`. Printing lists each method with its options."""

    @functools.cached_property
    def _by_method(self) -> dict[tuple[str, str], list[dict[str, Any]]]:
        grouped: dict[tuple[str, str], list[dict[str, Any]]] = {}
        for row in self["options"].rows():
            grouped.setdefault((row["method"], row["family"]), []).append(row)
        return grouped

    def options_of(self, name: str, family: str) -> list[dict[str, Any]]:
        return self._by_method.get((name, family), [])

    def _lines(self, wanted: Callable[[str, str], bool]) -> Iterator[str]:
        for method in self["methods"].rows():
            name, family = method["name"], method["family"]
            if not wanted(name, family):
                continue
            yield paragraph(method["summary"], f"\n{name} ({family.replace('_', ' ')}): ")
            for option in self.options_of(name, family):
                # The library's own default is one thread.
                default = "0" if option["key"] == "threads" else option["default"]
                accepts = option["values"] + (f"; default {default}" if default else "")
                yield paragraph(f"{option['meaning']} [{accepts}]", f"  {option['key']}: ", " " * 6)

    def __repr__(self) -> str:
        return "\n".join(self._lines(lambda name, family: True)).lstrip()


@functools.cache
def methods() -> Methods:
    """Every method, with its options."""
    return Methods(Handle(library.result_free, library.library_methods))


@functools.cache
def reader_keys() -> frozenset[str]:
    return frozenset(option["key"] for option in methods().options_of("read", "call"))


def add_help(function: Callable[..., object], call: str, *families: str) -> None:
    """Appends to a docstring the methods of `families`, and the options of `call`."""

    def wanted(name: str, family: str) -> bool:
        return name in (call, "common") if family == "call" else family in families

    function.__doc__ = "\n".join([inspect.getdoc(function) or "", *methods()._lines(wanted)])
