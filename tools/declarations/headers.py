"""The C interface, as the headers declare it."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Written by `./dev declarations` from the C headers. Do not edit."


@dataclass(frozen=True)
class Type:
    """`const char* const*` has the base "char", and pointers to (const, const)."""

    base: str
    # For each `*`, from the innermost: whether what it points to is const.
    pointers: tuple[bool, ...]


@dataclass(frozen=True)
class Function:
    """A function, or the type of a callback."""

    name: str
    returns: Type
    parameters: dict[str, Type]
    comment: str


@dataclass(frozen=True)
class Interface:
    constants: dict[str, int]
    handles: list[str]
    callbacks: list[Function]
    functions: list[Function]


def _type(text: str) -> Type:
    base = text.replace("const", " ").replace("*", " ").strip()
    return Type(base, tuple("const" in part for part in text.split("*")[:-1]))


def _functions(declaration: str, text: str) -> list[Function]:
    found = []
    pattern = rf"/\*\*((?:(?!\*/).)*)\*/\s*{declaration}\(([^)]*)\);"
    for comment, returns, name, listed in re.findall(pattern, text, re.S):
        parameters = re.findall(r"([^,]*[\s*])(\w+)(?:,|$)", listed)
        typed = {parameter: _type(written) for written, parameter in parameters}
        found.append(Function(name, _type(returns), typed, comment))
    return found


def interface() -> Interface:
    text = "".join(path.read_text() for path in sorted((ROOT / "include/causant").glob("*.h")))
    constants = re.findall(r"^#define (CAUSANT_\w+) (\d+)", text, re.M)
    functions = _functions(r"CAUSANT_API ([^(]*?)\s*(causant_\w+)", text)
    if len(functions) != len(re.findall(r"^CAUSANT_API ", text, re.M)):
        raise ValueError("a function of the headers has no comment, or a form that is not known")
    return Interface(
        {name: int(value) for name, value in constants},
        re.findall(r"^typedef struct (causant_\w+)", text, re.M),
        _functions(r"typedef (\w+) \(\*(causant_\w+)\)", text),
        functions,
    )
