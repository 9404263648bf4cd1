"""The signatures that the Python package gives to ctypes."""

from collections.abc import Iterator

from headers import NOTICE, Interface, Type

PATH = "bindings/python/causant/_signatures.py"
LETTERS = {"int32_t": "i", "int64_t": "l", "double": "d", "void": "v"}


def letter(kind: Type) -> str:
    if kind == Type("char", (True,)):
        return "s"
    return "p" if kind.pointers or kind.base.startswith("causant_") else LETTERS[kind.base]


def lines(api: Interface) -> Iterator[str]:
    yield f'"""{NOTICE}"""\n'
    yield "# Each function's return type and its arguments' types, in the letters of _library.py."
    yield "SIGNATURES = {"
    for function in api.functions:
        # A buffer's bytes may hold zeros, at which ctypes would cut them.
        returns = "p" if function.name == "causant_buffer_data" else letter(function.returns)
        arguments = "".join(map(letter, function.parameters.values()))
        yield f'    "{function.name.removeprefix("causant_")}": "{returns}:{arguments}",'
    yield "}"
