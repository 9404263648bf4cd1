"""What is known of a graph beforehand."""

import itertools
from collections.abc import Hashable, Iterable
from typing import Any

from causant._library import (
    FilePath,
    Function,
    Handle,
    call,
    encode,
    encode_path,
    library,
    text_array,
)
from causant._options import HandleOption, names_of
from causant._printing import Block, Printable
from causant._result import Result, plain_result

_Pairs = Iterable[tuple[Hashable, Hashable]]


class Knowledge(HandleOption, Printable):
    """For a search's option `knowledge`: edges as (cause, effect), and tiers from the earliest."""

    def __init__(
        self, required: _Pairs = (), forbidden: _Pairs = (), tiers: Iterable[Any] = ()
    ) -> None:
        self._handle = Handle(library.knowledge_free, library.knowledge_create)
        for cause, effect in required:
            self.require(cause, effect)
        for cause, effect in forbidden:
            self.forbid(cause, effect)
        for tier in tiers:
            self.add_tier(tier)

    @classmethod
    def _made(cls, function: Function, *arguments: object) -> "Knowledge":
        knowledge = cls.__new__(cls)
        knowledge._handle = Handle(library.knowledge_free, function, *arguments)
        return knowledge

    @classmethod
    def read(cls, path: FilePath) -> "Knowledge":
        """Reads a knowledge file in Tetrad's format."""
        return cls._made(library.knowledge_read, encode_path(path))

    @classmethod
    def from_text(cls, text: str) -> "Knowledge":
        """The same from a file's text."""
        data = encode(text)
        return cls._made(library.knowledge_parse, data, len(data))

    def _as_option(self) -> tuple[Function, Handle]:
        return library.options_set_knowledge, self._handle

    def require(self, cause: Hashable, effect: Hashable) -> "Knowledge":
        """Says that `cause` is a direct cause of `effect`."""
        call(library.knowledge_require, self._handle, encode(str(cause)), encode(str(effect)))
        return self

    def forbid(self, cause: Hashable, effect: Hashable) -> "Knowledge":
        """Says that it is not. Forbid both directions to forbid the edge."""
        call(library.knowledge_forbid, self._handle, encode(str(cause)), encode(str(effect)))
        return self

    def add_tier(self, columns: Any, sealed: bool = False) -> "Knowledge":
        """Adds columns that cause none of the earlier tiers' and, if `sealed`, not each other."""
        names = names_of(columns)
        call(library.knowledge_add_tier, self._handle, text_array(names), len(names), sealed)
        return self

    def describe(self) -> Result:
        """The tables `required`, `forbidden` and `tiers`."""
        return plain_result(library.knowledge_describe, self._handle)

    def __getstate__(self) -> Result:
        return self.describe()

    def __setstate__(self, state: Result) -> None:
        arrows = [
            zip(state[key]["from"], state[key]["to"], strict=True)
            for key in ("required", "forbidden")
        ]
        Knowledge.__init__(self, *arrows)
        members = list(state["tiers"].rows())
        for number in range(max(state["tiers"]["tier"], default=-1) + 1):
            tier = [member for member in members if member["tier"] == number]
            self.add_tier(
                [member["name"] for member in tier], any(member["sealed"] for member in tier)
            )
        for early, late in itertools.product(members, members):
            if early["causes_next_only"] and late["tier"] > early["tier"] + 1:
                self.forbid(early["name"], late["name"])

    def _blocks(self) -> list[Block]:
        return self.describe()._blocks()
