"""What the C headers say of each function, and that each binding reaches them all."""

import re
import runpy

import pytest

OWNERSHIP = {"gives", "lends", "static_text", "keeps_nothing", "takes_user", "frees"}
THREADS = {"any_thread", "reads", "changes", "frees"}
COMPILED_BINDINGS = [
    "include/causant/cpp/*.hpp",
    "bindings/fortran/src/*.f90",
    "bindings/go/*.go",
    "bindings/julia/src/*.jl",
    "bindings/rust/src/*.rs",
]


@pytest.fixture(scope="module")
def api(root):
    return runpy.run_path(str(root / "tools/declarations/headers.py"))["interface"]()


def test_each_function_states_ownership_and_thread_safety(api):
    assert len(api.functions) > 150
    for function in api.functions:
        tags = set(re.findall(r"@(\w+)", function.comment))
        assert tags & OWNERSHIP and tags & THREADS, function.name


def test_each_handle_that_a_function_gives_is_named_as_the_callers(api):
    for function in api.functions:
        given = [
            name
            for name, kind in function.parameters.items()
            if kind.base in api.handles and kind.pointers == (False, False) and name != "error"
        ]
        assert re.findall(r"@gives\{(\w+)\}", function.comment) == given, function.name


def hand_written(root, sources):
    texts = [path.read_text() for path in root.glob(sources)]
    return "".join(text for text in texts if "./dev declarations" not in text[:200])


@pytest.mark.parametrize("sources", [*COMPILED_BINDINGS, "bindings/python/causant/*.py"])
def test_each_binding_names_every_function_outside_its_raw_declarations(root, api, sources):
    named = set(re.findall(r"\b(?:causant_|library\.)(\w+)", hand_written(root, sources)))
    names = {function.name.removeprefix("causant_") for function in api.functions}
    # The one-call forms are for hosts that have no binding.
    assert {name for name in names - named if not name.startswith("arrays_")} == set()


@pytest.mark.parametrize("sources", COMPILED_BINDINGS)
def test_each_binding_names_every_kind_relation_and_type(root, api, sources):
    codes = {name for name in api.constants if re.search("(KIND|RELATION|TYPE)_", name)}
    assert codes and codes - set(re.findall(r"\w+", hand_written(root, sources))) == set()
