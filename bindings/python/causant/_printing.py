"""Results for people: blocks, each of which is text at a prompt and HTML in a notebook."""

import functools
import html
import math
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

WIDTH = 100
_SHOWN_ROWS = 40
_SHOWN_NUMBERS = 10
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def visible(text: str) -> str:
    """A name may hold a line break, or a terminal's escape code."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def _screen_width(text: str) -> int:
    if text.isascii():
        return len(text)
    shown = (letter for letter in text if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in shown)


def _probability(log_p: float) -> str:
    """A p-value too small for a double, from its logarithm."""
    exponent = math.floor(log_p / math.log(10))
    mantissa, carry = f"{math.exp(log_p - exponent * math.log(10)):.2e}".split("e")
    return f"{mantissa}e{exponent + int(carry)}"


def _cell(value: Any, log_value: Any = None) -> str:
    if isinstance(value, float):
        underflowed = value == 0 and log_value is not None and log_value > -1e15
        return _probability(log_value) if underflowed else f"{value:.4g}"
    if isinstance(value, np.ndarray):
        if value.ndim > 1 or value.size > _SHOWN_NUMBERS:
            return f"array of {' × '.join(map(str, value.shape))}"
        return ", ".join(map(_cell, value.tolist()))
    if isinstance(value, list):
        return textwrap.shorten(", ".join(map(_cell, value)), 3 * WIDTH, placeholder=" ...")
    if isinstance(value, dict):
        return ", ".join(f"{_cell(name)}={_cell(each)}" for name, each in value.items())
    return visible(str(value))


def _shown(values: Mapping[str, Any]) -> list[str]:
    """A logarithm serves only to print its p-value."""
    return [key for key in values if not (key.startswith("log_") and key[4:] in values)]


# The help repeats most options many times, and textwrap would make the import slow.
@functools.lru_cache(maxsize=2048)
def paragraph(text: str, first: str = "", rest: str = "  ") -> str:
    lines, start = [], first
    while len(start) + len(text) > WIDTH:
        cut = text.rfind(" ", 0, max(WIDTH - len(start), 0) + 1)
        if cut <= 0 and (cut := text.find(" ", 1)) < 0:
            break
        lines.append(start + text[:cut])
        start, text = rest, text[cut + 1 :]
    return "\n".join([*lines, start + text])


def _html_row(tag: str, cells: Iterable[str], are_numbers: Iterable[bool]) -> str:
    parts = (
        f'<{tag} style="text-align:{"right" if is_number else "left"}">{html.escape(cell)}</{tag}>'
        for cell, is_number in zip(cells, are_numbers, strict=True)
    )
    return f"<tr>{''.join(parts)}</tr>"


class Notes:
    """Sentences, each after a label such as "warning: "."""

    def __init__(self, label: str, texts: Iterable[str]) -> None:
        self._label, self._texts = label, [visible(text) for text in texts]

    def text(self) -> str:
        return "\n".join(paragraph(text, self._label) for text in self._texts)

    def html(self) -> str:
        return "".join(f"<p><b>{self._label}</b>{html.escape(text)}</p>" for text in self._texts)


class Fields:
    """A line for each named value."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._cells = {
            visible(key): _cell(values[key], values.get(f"log_{key}")) or "-"
            for key in _shown(values)
        }

    def text(self) -> str:
        width = max(map(len, self._cells), default=0) + 2
        cells = self._cells.items()
        return "\n".join(paragraph(cell, key.ljust(width), " " * width) for key, cell in cells)

    def html(self) -> str:
        rows = "".join(_html_row("td", pair, (False, False)) for pair in self._cells.items())
        return rows and f"<table>{rows}</table>"


class Grid:
    """The first rows of a table, which is given as its columns."""

    def __init__(
        self, title: str, columns: Mapping[str, Any], limit: int | None = _SHOWN_ROWS
    ) -> None:
        count = max(map(len, columns.values()), default=0)
        shown = range(count)[:limit]
        self._title = title
        self._rest = f"... and {count - len(shown)} more" if count > len(shown) else ""
        self._columns: list[list[str]] = []
        self._are_numbers: list[bool] = []
        for key in _shown(columns) if count else ():
            values, logs = columns[key], columns.get(f"log_{key}")
            cells = (_cell(values[row], None if logs is None else logs[row]) for row in shown)
            self._columns.append([visible(key), *cells])
            self._are_numbers.append(not isinstance(values[0], str))

    def text(self) -> str:
        padded = []
        for cells, is_number in zip(self._columns, self._are_numbers, strict=True):
            width = max(map(_screen_width, cells))
            pad = str.rjust if is_number else str.ljust
            padded.append([pad(cell, width + len(cell) - _screen_width(cell)) for cell in cells])
        lines = ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]
        body = "\n".join([*lines, self._rest]).rstrip() or "none"
        return f"{self._title}:\n{textwrap.indent(body, '  ')}" if self._title else body

    def html(self) -> str:
        title = self._title and f"<p><b>{html.escape(self._title)}</b></p>"
        if not self._columns:
            return f"{title}<p>none</p>"
        names, *rows = zip(*self._columns, strict=True)
        head = _html_row("th", names, self._are_numbers)
        body = "".join(_html_row("td", row, self._are_numbers) for row in rows)
        rest = self._rest and f"<p>{self._rest}</p>"
        return f"{title}<table><thead>{head}</thead><tbody>{body}</tbody></table>{rest}"


class Verbatim:
    """Text that is laid out already."""

    def __init__(self, text: str) -> None:
        self._text = text.rstrip()

    def text(self) -> str:
        return self._text

    def html(self) -> str:
        return f"<pre>{html.escape(self._text)}</pre>"


Block = Notes | Fields | Grid | Verbatim


class Printable:
    """Prints its `_blocks`."""

    def _blocks(self) -> list[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, (block.text() for block in self._blocks())))

    def _repr_html_(self) -> str:
        # The classes keep a notebook from reading the text between two dollar signs as a formula.
        blocks = "".join(block.html() for block in self._blocks())
        return f'<div class="tex2jax_ignore mathjax_ignore">{blocks}</div>'
