"""The Fortran binding's raw interfaces."""

import textwrap
from collections.abc import Iterator

from headers import NOTICE, Function, Interface, Type

PATH = "bindings/fortran/src/causant_c.f90"
SCALARS = {
    "char": "character(kind=c_char)",
    "double": "real(c_double)",
    "float": "real(c_float)",
    "int32_t": "integer(c_int32_t)",
    "int64_t": "integer(c_int64_t)",
}
# No Fortran array has signed strides and a C address, so these go as addresses.
STRIDED = ("values", "codes", "row")


def declaration(name: str, kind: Type, is_address: bool) -> str:
    if not kind.pointers:
        if kind.base in SCALARS:
            return f"{SCALARS[kind.base]}, value :: {name}"
        return f"procedure({kind.base}), optional :: {name}"
    is_nested = len(kind.pointers) > 1
    if not is_nested and (is_address or kind.base not in SCALARS):
        return f"type(c_ptr), value :: {name}"
    target = "type(c_ptr)" if is_nested else SCALARS[kind.base]
    if kind.pointers[-1]:
        return f"{target}, intent(in), optional :: {name}(*)"
    return f"{target}, intent(out), optional :: {name}{'(*)' if target == SCALARS['char'] else ''}"


def procedure(function: Function, is_callback: bool) -> Iterator[str]:
    returns = "type(c_ptr)" if function.returns.pointers else SCALARS.get(function.returns.base)
    word = "function" if returns else "subroutine"
    heading = f"{returns or ''} {word} {function.name}({', '.join(function.parameters)}) bind(c)"
    yield " &\n".join(
        textwrap.wrap(heading.strip(), 98, initial_indent=" " * 4, subsequent_indent=" " * 8)
    )
    yield "      import"
    has_strides = any(name.endswith("stride") for name in function.parameters)
    for name, kind in function.parameters.items():
        is_address = is_callback or (has_strides and name in STRIDED)
        yield f"      {declaration(name, kind, is_address)}"
    yield f"    end {word}"


def lines(api: Interface) -> Iterator[str]:
    yield f"! {NOTICE}"
    yield "! The C interface, under its own names. An absent argument is NULL."
    yield "module causant_c"
    yield "  use, intrinsic :: iso_c_binding"
    yield "  implicit none\n"
    for name, value in api.constants.items():
        yield f"  integer(c_int32_t), parameter :: {name} = {value}"
    yield "\n  abstract interface"
    for callback in api.callbacks:
        yield from procedure(callback, is_callback=True)
    yield "  end interface\n"
    yield "  interface"
    for function in api.functions:
        yield from procedure(function, is_callback=False)
    yield "  end interface"
    yield "end module"
