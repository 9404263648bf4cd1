"""The Julia package's raw calls."""

from collections.abc import Iterator

from headers import NOTICE, Function, Interface, Type

PATH = "bindings/julia/src/LibCausant.jl"
SCALARS = {
    "char": "UInt8",
    "double": "Float64",
    "float": "Float32",
    "int32_t": "Int32",
    "int64_t": "Int64",
    "void": "Cvoid",
}


def spelled(kind: Type, is_bytes: bool = False) -> str:
    if kind == Type("char", (True,)) and not is_bytes:
        return "Cstring"
    if kind.pointers:
        return f"Ptr{{{spelled(Type(kind.base, kind.pointers[:-1]))}}}"
    return SCALARS.get(kind.base, kind.base)


def definition(function: Function) -> Iterator[str]:
    # Bytes that come with a size may hold zeros, which Cstring refuses.
    is_bytes = "size" in function.parameters or function.name == "causant_buffer_data"
    typed = ", ".join(
        f"{name}::{spelled(kind, is_bytes)}" for name, kind in function.parameters.items()
    )
    # A fallible call may take long, and other threads must be able to collect garbage meanwhile.
    safe = "gc_safe=true " if list(function.parameters)[-1:] == ["error"] else ""
    returns = spelled(function.returns, is_bytes)
    yield f"{function.name}({', '.join(function.parameters)}) ="
    yield f"    @ccall {safe}libcausant.{function.name}({typed})::{returns}"


def lines(api: Interface) -> Iterator[str]:
    yield f"# {NOTICE}\n"
    yield '"The C interface, under its own names."'
    yield "module LibCausant\n"
    yield "using ..Causant: libcausant\n"
    yield from (f"const {name} = Int32({value})" for name, value in api.constants.items())
    yield ""
    yield from (f"abstract type {handle} end" for handle in api.handles)
    yield from (f"const {callback.name} = Ptr{{Cvoid}}" for callback in api.callbacks)
    yield ""
    for function in api.functions:
        yield from definition(function)
    yield "\nend"
