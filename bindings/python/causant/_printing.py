"""Results as text for people."""

import functools
import math
import textwrap
from typing import Any

import numpy as np

WIDTH = 100
_SHOWN_ROWS = 40


class Rows(list[dict[str, Any]]):
    """The rows of a table."""


def _probability(log_p: float) -> str:
    """A p-value too small for a double, from its logarithm."""
    exponent = math.floor(log_p / math.log(10))
    mantissa, carry = f"{math.exp(log_p - exponent * math.log(10)):.2e}".split("e")
    return f"{mantissa}e{exponent + int(carry)}"


def _cell(key: str, values: dict[str, Any]) -> str:
    value = values[key]
    if isinstance(value, float):
        log_value = values.get(f"log_{key}", -math.inf)
        return _probability(log_value) if value == 0 and log_value > -1e15 else f"{value:.4g}"
    if isinstance(value, np.ndarray):
        if value.ndim > 1 or value.size > 10:
            return f"array of {' × '.join(map(str, value.shape))}"
        return ", ".join(f"{each:.4g}" for each in value)
    if isinstance(value, list):
        return textwrap.shorten(", ".join(map(str, value)), 3 * WIDTH, placeholder=" ...")
    if isinstance(value, dict):
        return ", ".join(f"{name}={_cell(name, value)}" for name in value)
    return str(value)


def _shown(values: dict[str, Any]) -> list[str]:
    """A logarithm serves only to print its p-value."""
    return [key for key in values if not (key.startswith("log_") and key[4:] in values)]


def table(rows: list[dict[str, Any]], limit: int | None = _SHOWN_ROWS) -> str:
    if not rows:
        return "none"
    columns = []
    for key in _shown(rows[0]):
        cells = [key, *(_cell(key, row) for row in rows[:limit])]
        pad = str.ljust if isinstance(rows[0][key], str) else str.rjust
        width = max(map(len, cells))
        columns.append([pad(cell, width) for cell in cells])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    if limit is not None and len(rows) > limit:
        lines.append(f"... and {len(rows) - limit} more")
    return "\n".join(lines)


# The help repeats most options many times.
@functools.lru_cache(maxsize=2048)
def paragraph(text: str, first: str = "", rest: str = "  ") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=rest)


def result(values: dict[str, Any], warnings: list[str]) -> str:
    """The warnings, then a line for each value, then the tables."""
    lines = [paragraph(warning, "warning: ") for warning in warnings]
    plain = [key for key in _shown(values) if not isinstance(values[key], Rows)]
    width = max(map(len, plain), default=0) + 2
    lines += [paragraph(_cell(key, values) or "-", key.ljust(width), " " * width) for key in plain]
    for key, rows in values.items():
        if isinstance(rows, Rows):
            lines += ["", f"{key}:", textwrap.indent(table(rows), "  ")]
    return "\n".join(lines)
