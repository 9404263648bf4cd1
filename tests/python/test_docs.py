import re
import subprocess
import sys

import pytest


def python(root, *words):
    return subprocess.check_output([sys.executable, *words], cwd=root, text=True)


def test_reference_is_current(root):
    written = (root / "docs" / "reference.md").read_text()
    assert written == python(root, "tools/reference.py"), "run ./dev reference"


def test_example_finds_that_weight_bears_on_mileage(root):
    output = python(root, "examples/analyze.py")
    assert re.search(r"origin +categorical", output)
    assert re.search(r"weight +--. +mpg|mpg +--. +weight", output)


@pytest.mark.filterwarnings("ignore::causant.DataWarning")
@pytest.mark.parametrize(
    "page",
    ["python.md", "measures.md", "kernels.md", "graphs.md", "graph-tools.md", "graph-trust.md"],
)
def test_python_page_runs(root, monkeypatch, page):
    monkeypatch.chdir(root)
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs" / page).read_text(), re.S)
    assert blocks
    exec("\n".join(blocks), {})


def test_command_page_runs(root, run, tmp_path):
    (tmp_path / "examples").symlink_to(root / "examples")
    lines = re.findall(r"^causant ([^#\n]*)", (root / "docs" / "cli.md").read_text(), re.M)
    assert lines
    for line in lines:
        assert run(*line.split(), cwd=tmp_path).stdout
