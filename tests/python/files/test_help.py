"""The help's examples run, and the man page and the completion agree with it."""

import json
import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

Run = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(scope="module")
def helps(run: Run) -> dict[str, str]:
    listing = run("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    names = re.findall(r"^  (\S+)", listing, re.M)
    assert {"analyze", "monitor", "completion"} <= set(names)
    return {name: run(name, "--help").stdout for name in names}


def examples(text: str) -> list[str]:
    return text.partition("Examples:\n")[2].partition("\n\n")[0].strip().split("\n  ")


def shell(script: str, command: Path, folder: Path) -> str:
    environment = os.environ | {"PATH": f"{command.parent}:{os.environ['PATH']}"}
    words = ["bash", "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, (script, done.stderr)
    return done.stdout


def test_every_example_runs(
    helps: dict[str, str], command: Path, auto_mpg: Path, tmp_path: Path
) -> None:
    for name, text in helps.items():
        assert f"causant {name}" in "\n".join(examples(text))
        (tmp_path / name).mkdir()
        (tmp_path / name / auto_mpg.name).symlink_to(auto_mpg)
        shell("\n".join(examples(text)), command, tmp_path / name)


def test_the_man_page_has_every_flag_and_example(run: Run, helps: dict[str, str]) -> None:
    shown = subprocess.run(
        ["man", "--warnings", "--local-file", "-"],
        input=run("manual").stdout,
        env=os.environ | {"MANWIDTH": "400", "LC_ALL": "C"},
        capture_output=True,
        text=True,
    )
    assert (shown.returncode, shown.stderr) == (0, "")
    for text in helps.values():
        for part in examples(text) + re.findall(r"^  (--\S+)", text, re.M):
            assert part in shown.stdout


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("se", "select sem separated series-test"),
        ("analyze t.csv --date", "--date-order"),
        ("analyze t.csv --decimal ", "auto comma point"),
        ("analyze t.csv --decimal = p", "point"),
        ("analyze t.csv --test fi", "fisher_z"),
        ("discover --method pcm", "pcmci pcmci_plus"),
        ("test --bandwidth-g", "--bandwidth-given"),
        ("convert --format gr", "graphml"),
        ("analyze t", ""),
    ],
)
def test_completion(command: Path, tmp_path: Path, line: str, offered: str) -> None:
    words = " ".join(f"'{word}'" for word in ["causant", *line.split(" ")])
    script = f"""source <(causant completion bash)
        COMP_WORDS=({words}) COMP_CWORD={line.count(" ") + 1}
        _causant || true
        echo ${{COMPREPLY[@]}}"""
    assert sorted(shell(script, command, tmp_path).split()) == offered.split()


def test_both_are_installed(run: Run, command: Path, tmp_path: Path) -> None:
    subprocess.run(["cmake", "--install", command.parents[1], "--prefix", tmp_path], check=True)
    assert (tmp_path / "share/man/man1/causant.1").read_text() == run("manual").stdout
    script = tmp_path / "share/bash-completion/completions/causant"
    assert script.read_text() == run("completion", "bash").stdout


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("--x rain --method dcor", "--x rain --method mi --method dcor"),
        ("--x rain,hose --bandwidth-x 1,2", "--x rain --x hose --bandwidth-x 1 --bandwidth_x=2"),
    ],
)
def test_flags_of_either_sort_repeat_alike(
    run: Run, collider_file: Path, usual: str, other: str
) -> None:
    words = ["measure", collider_file, "--y", "wet", "--method", "hsic", "--json"]
    assert run(*words, *usual.split()).stdout == run(*words, *other.split()).stdout


def test_a_name_may_be_quoted_wherever_it_stands(run: Run) -> None:
    table = '"w, ""kg""",b\n' + "".join(f"{i * 7 % 31},{i * i % 13}\n" for i in range(30))
    for words in ["direction --y b --x", "measure --y b --x", "screen --target"]:
        assert json.loads(run(*words.split(), '"w, ""kg"""', "-", "--json", input=table).stdout)


def test_an_own_flag_may_have_underscores(run: Run, tmp_path: Path) -> None:
    run("create", "--family", "frank", "--tau", 0.5, "--output", tmp_path / "m")
    later = run("sample", tmp_path / "m", "--rows", 1, "--first_row", 2).stdout
    assert later.split()[-1] == run("sample", tmp_path / "m", "--rows", 3).stdout.split()[-1]


def test_help_is_also_a_word_and_a_wrong_command_is_named(run: Run, helps: dict[str, str]) -> None:
    assert run("help", "test").stdout == run("test", "-h").stdout == helps["test"]
    assert "there is no command 'analyse'" in run("analyse", "test", status=2).stderr
