"""Each limit of docs/limits.md is refused in a process with little memory and processor time.

The calls go straight to C, so that the child process starts at once.
"""

import re
import subprocess
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

import pytest

CHILD = """
import ctypes as c, os, resource, sys
library = c.CDLL(os.environ["CAUSANT_LIBRARY"])
name, path = sys.argv[1], sys.argv[2].encode()
made, error = c.c_void_p(), c.c_void_p()
resource.setrlimit(resource.RLIMIT_AS, (500 * 10**6,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
if name.endswith(("read", "load")):
    arguments = [path, c.byref(made)]
else:
    text = open(path, "rb").read()
    library.causant_options_create(c.byref(made), None)
    arguments = {
        "options_parse": [made, text],
        "sem_parse": [text, c.byref(made)],
        "kernel_create": [text, None, c.byref(made)],
    }.get(name, [text, c.c_int64(len(text)), c.byref(made)])
status = getattr(library, "causant_" + name)(*arguments, c.byref(error))
library.causant_error_message.restype = c.c_char_p
print(status, library.causant_error_message(error).decode())
"""
INVALID_ARGUMENT, BAD_DATA = 1, 2


def outcome(function: str, path: Path | str) -> tuple[int, str]:
    command = [sys.executable, "-S", "-c", CHILD, function, str(path)]
    status, message = subprocess.check_output(command, text=True).split(" ", 1)
    return int(status), message


def head(major: int, count: int) -> bytes:
    return bytes([major << 5 | 27]) + count.to_bytes(8, "big")


def model(body: bytes, length: int | None = None) -> bytes:
    length = length or len(body)
    sizes = b"flength" + head(0, length) + b"hchecksum" + head(0, zlib.crc32(body))
    start = b"\xa6fformatmcausant-modeldkindcsemgversion\x01"
    return start + sizes + b"dbody" + head(2, length) + body


def numbered(pattern: str, count: int, separator: str = " ") -> str:
    return separator.join(pattern.format(k) for k in range(count))


def groups(causes: str, effects: str) -> str:
    return f"/knowledge\nforbiddengroup\n{causes}\n{effects}\n"


def wide_vine(columns: int) -> str:
    pair = '"pc{}": {{"fam": "Independence", "rot": 0, "par": {{"data": null}}}}'
    order = list(range(1, columns + 1))
    structure = f'{{"order": {order}, "array": {{"data": [{order[1:]}]}}}}'
    tree = numbered(pair, columns - 1, ",")
    return f'{{"structure": {structure}, "pair copulas": {{"tree0": {{{tree}}}}}}}'


def many_lookups() -> str:
    return f"k = categorical({numbered('v{}: 1', 1000, ',')}); y = 0" + '+ (k == "v1")' * 10_001


# The function, the limit, the words that follow it in the message, and an input of a given size.
Case = tuple[str, int, str, Callable[[int], str | bytes]]
SMALL: list[Case] = [
    ("graph_parse", 10_000, "bytes in a name", lambda n: "from,to\na," + "b" * n),
    ("knowledge_parse", 10_000, "bytes in a name", lambda n: groups("a", "b" * n)),
    (
        "graph_parse",
        100,
        "levels",
        lambda n: '{"edges":[],"k":' + "[" * (n - 1) + "]" * (n - 1) + "}",
    ),
    ("options_parse", 1_000, "options", lambda n: numbered("k{}=1", n)),
    ("kernel_create", 100, "terms", lambda n: "+".join(["linear"] * n)),
    ("sem_parse", 1_000, "labels", lambda n: f"k = categorical({numbered('v{}: 1', n, ',')})"),
]
LARGE: list[Case] = [
    ("model_load", 16 * 10**9, "bytes in a model", lambda n: model(b"", n)),
    ("model_load", 20 * 10**6, "fields", lambda n: model(b"\xa1ak" + head(4, n) + b"\xa0" * n)),
    (
        "model_load",
        10_000,
        "bytes in a name",
        lambda n: model(b"\xa1dname" + head(3, n) + b"a" * n),
    ),
    ("model_load", 16, "deep", lambda n: model(b"\xa1ak\x81" * n + b"\xa0")),
    ("model_load", 256, "keys", lambda n: model(head(5, n))),
    ("density_from_vinecopulib", 20_000, "columns", wide_vine),
    ("density_from_vinecopulib", 100, "levels", lambda n: "[" * n),
    ("graph_parse", 100, "levels", lambda n: "<graphml>" * n),
    ("graph_parse", 20_000, "nodes", lambda n: "from,to\n" + numbered("v{},", n, "\n")),
    ("graph_parse", 10**7, "lines", lambda n: "from,to" + "\n" * n),
    ("graph_parse", 50 * 10**6, "cells", lambda n: "a" + "," * n),
    ("knowledge_parse", 5 * 10**6, "edges", lambda n: groups("a " * 1000, "b " * (n // 1000 + 1))),
    (
        "knowledge_parse",
        10**9,
        "bytes in the names",
        lambda n: groups(("a" * 10**4 + " ") * 100, "b " * (n // 10**6)),
    ),
    ("options_parse", 50 * 10**6, "bytes", lambda n: "k" * n),
    ("sem_parse", 50 * 10**6, "bytes", lambda n: "k" * n),
    ("sem_parse", 10_000, "equations", lambda n: numbered("v{} = 1", n, "\n")),
    ("sem_parse", 100_000, "numbers, names", lambda n: "y = 1" + "+1" * (n // 2)),
    ("sem_parse", 200, "levels", lambda n: "y = " + "(" * n + "1" + ")" * n),
    ("sem_parse", 10**7, "labels of the names", lambda n: many_lookups()),
]


def saved(folder: Path, content: str | bytes) -> Path:
    path = folder / "input"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("case", SMALL + LARGE, ids=lambda case: f"{case[0]} {case[2]}")
def test_past_a_limit_comes_a_refusal_that_names_it(case: Case, tmp_path: Path, root: Path) -> None:
    function, limit, words, make = case
    path = saved(tmp_path, make(limit + 1))
    status, message = outcome(function, path)
    path.unlink()
    is_argument = function.startswith(("options", "kernel", "sem"))
    assert status == (INVALID_ARGUMENT if is_argument else BAD_DATA), message
    assert f"{limit} {words}" in message
    assert re.search(rf"\| {limit:,}\b(?!,)", (root / "docs" / "limits.md").read_text())


@pytest.mark.parametrize("case", SMALL, ids=lambda case: f"{case[0]} {case[2]}")
def test_the_limit_itself_is_allowed(case: Case, tmp_path: Path) -> None:
    function, limit, _, make = case
    assert outcome(function, saved(tmp_path, make(limit))) == (0, "\n")


@pytest.mark.parametrize("function", ["graph_read", "knowledge_read"])
def test_a_file_that_is_too_long_is_not_read(function: str, tmp_path: Path) -> None:
    with open(tmp_path / "sparse", "wb") as file:
        file.truncate(10**9 + 1)
    status, message = outcome(function, tmp_path / "sparse")
    assert status == BAD_DATA and "1000000000 bytes of text" in message


@pytest.mark.parametrize("function", ["graph_read", "knowledge_read", "model_load"])
def test_an_endless_file_is_refused(function: str) -> None:
    status, message = outcome(function, "/dev/zero")
    assert status == BAD_DATA and "/dev/zero" in message


def test_a_model_gets_no_memory_for_the_length_that_it_claims(tmp_path: Path) -> None:
    status, message = outcome("model_load", saved(tmp_path, model(b"\xa0", 10**10)))
    assert status == BAD_DATA and "ends early" in message


def test_graphml_cannot_multiply_its_text(tmp_path: Path) -> None:
    entities = "".join(f'<!ENTITY e{k + 1} "{f"&e{k};" * 10}">' for k in range(10))
    text = f'<!DOCTYPE graphml [<!ENTITY e0 "x">{entities}]><graphml>&e10;</graphml>'
    status, message = outcome("graph_parse", saved(tmp_path, text))
    assert status == BAD_DATA and "DOCTYPE" in message
