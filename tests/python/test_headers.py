"""What the C headers say of each function."""

import re
import runpy

import pytest

OWNERSHIP = {"gives", "lends", "static_text", "keeps_nothing", "takes_user", "frees"}
THREADS = {"any_thread", "reads", "changes", "frees"}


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
