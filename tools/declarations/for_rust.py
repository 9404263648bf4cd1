"""The declarations of the crate causant-sys."""

from collections.abc import Iterator

from headers import NOTICE, Function, Interface, Type

PATH = "bindings/rust/causant-sys/src/declarations.rs"
TYPES = {
    "char": "c_char",
    "double": "f64",
    "float": "f32",
    "int32_t": "i32",
    "int64_t": "i64",
    "void": "c_void",
}


def rust_type(kind: Type) -> str:
    pointers = "".join("*const " if const else "*mut " for const in reversed(kind.pointers))
    return pointers + TYPES.get(kind.base, kind.base)


def signature(function: Function) -> str:
    parameters = ", ".join(
        f"{'r#type' if name == 'type' else name}: {rust_type(kind)}"
        for name, kind in function.parameters.items()
    )
    returns = "" if function.returns == Type("void", ()) else f" -> {rust_type(function.returns)}"
    return f"({parameters}){returns}"


def lines(api: Interface) -> Iterator[str]:
    yield f"// {NOTICE}\n"
    for name, value in api.constants.items():
        yield f"pub const {name}: i32 = {value};"
    yield ""
    for handle in api.handles:
        yield f"#[repr(C)] pub struct {handle}(Opaque);"
    yield ""
    for callback in api.callbacks:
        yield f'pub type {callback.name} = Option<unsafe extern "C" fn{signature(callback)}>;'
    yield '\nunsafe extern "C" {'
    for function in api.functions:
        yield f"    pub fn {function.name}{signature(function)};"
    yield "}"
