"""The manual: its snippets run, its links lead somewhere, and its reference is current."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["README.md", *sorted(str(page.relative_to(ROOT)) for page in ROOT.glob("docs/**/*.md"))]
PAGES.append("bindings/python/README.md")
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)
# Commands that install, build or test Causant itself. ./dev consumers and .ci/run do the same.
BUILDS = re.compile(r"^(sudo )?(\./dev|cmake|ctest|pip|apt|tar|cc) ", re.M)

pytestmark = pytest.mark.filterwarnings("ignore::causant.DataWarning")


def python(*words):
    return subprocess.check_output([sys.executable, *words], cwd=ROOT, text=True)


@pytest.fixture
def run_page(command, tmp_path, monkeypatch):
    """Runs a page's Python, shell and C in order, in one folder. Returns Python's variables."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(command.parent), prepend=os.pathsep)

    def shell(script):
        subprocess.run(["bash", "-eo", "pipefail", "-c", script], check=True, timeout=300)

    def run_page(page):
        variables = {}
        for language, code in BLOCK.findall((ROOT / page).read_text()):
            if language == "python":
                exec(code, variables)
            elif language == "c":
                Path("program.c").write_text(code)
                library = Path(os.environ["CAUSANT_LIBRARY"])
                flags = f"-std=c89 -Wall -Werror -I'{ROOT}/include' -Wl,-rpath,'{library.parent}'"
                shell(f"cc {flags} program.c '{library}' && ./a.out")
            elif language == "sh" and not BUILDS.search(code):
                shell(code)
            else:
                assert language in ("sh", "cmake", "text"), f"nothing runs {language!r}"
        return variables

    return run_page


# What a page's text says of its own example.
CLAIMS = {
    "docs/effects.md": ("round(found.least, 6)", round(0.778875 - 0.832546, 6)),
    "docs/monitor.md": ("monitor.changes", [("flow", "pressure")]),
    "docs/time-series.md": ("graph.edges()", [("rain[t-2]", "-->", "flow[t]")]),
}


@pytest.mark.parametrize("page", [page for page in PAGES if "```" in (ROOT / page).read_text()])
def test_snippets_run(run_page, page):
    variables = run_page(page)
    if page in CLAIMS:
        assert eval(CLAIMS[page][0], variables) == CLAIMS[page][1]


def test_calls_for_users_of_other_packages_run(run_page):
    variables = run_page("docs/migrating.md")
    rows = re.findall(r"^\|[^|]+\| `(.+?)` \|", (ROOT / "docs/migrating.md").read_text(), re.M)
    assert len(rows) > 30
    for call in rows:
        assert eval(call, variables) is not None


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in [*(ROOT / page for page in PAGES), *ROOT.glob("bindings/*/README.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", BLOCK.sub("", page.read_text())):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {link}")
    assert broken == []


def test_reference_is_current():
    written = (ROOT / "docs" / "reference.md").read_text()
    assert written == python("tools/reference.py"), "run ./dev reference"


def test_example_finds_that_weight_bears_on_mileage():
    output = python("examples/analyze.py")
    assert re.search(r"origin +categorical", output)
    assert re.search(r"weight +--. +mpg|mpg +--. +weight", output)
