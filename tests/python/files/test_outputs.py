"""Every output is whole or absent, and the text in it stays text."""

import csv
import io
import os
import resource
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pytest

import causant

Run = Callable[..., subprocess.CompletedProcess[str]]

# Between them they reach each function of the library that saves, and each writer of the command.
WRITERS = [
    "discover t.csv --test fisher_z --dot",
    "discover t.csv --test fisher_z --format graphml --output",
    "fit t.csv --method multivariate_normal --output",
    "create --family frank --tau 0.5 --vinecopulib",
    "fit t.csv --method pca --output",
    "fit t.csv --method ridge --target wet --output",
    "fit t.csv --method margin_drift --output",
    "sem --method random_linear --output",
    "train --method rcc --pairs 20 --trees 1 --most-rows 100 --output",
    "sketch t.csv --output",
    "sketch t.csv --output /dev/null --checkpoint",
    "kernel t.csv --features 2 --output",
    "generate --output",
    "sample pair.causant --output",
]
FORMULAS = ["=1+1", "+ve", "-ve", "@SUM(A1)", "'=x", "=cmd|'/C calc'", '=a,"b"', "a|b", "x\ny"]


@pytest.fixture
def folder(collider_file: Path) -> Path:
    causant.Copula("frank", [2]).save(collider_file.parent / "pair.causant")
    return collider_file.rename(collider_file.parent / "t.csv").parent


def fill_disk_after_50_bytes() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))


def closed_pipe() -> io.BufferedWriter:
    reading, writing = os.pipe()
    os.close(reading)
    return open(writing, "wb")


@pytest.mark.parametrize("words", WRITERS)
def test_a_full_disk_leaves_no_part_of_a_file(run: Run, folder: Path, words: str) -> None:
    before = set(folder.iterdir())
    done = run(*words.split(), "out", cwd=folder, preexec_fn=fill_disk_after_50_bytes, status=1)
    assert "cannot write 'out': File too large" in done.stderr
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize("words", WRITERS[:2])
def test_a_failure_leaves_the_older_file(run: Run, folder: Path, words: str) -> None:
    (folder / "out").write_text("older")
    run(*words.split(), "out", cwd=folder, preexec_fn=fill_disk_after_50_bytes, status=1)
    assert (folder / "out").read_text() == "older"
    assert "No space left" in run(*words.split(), "/dev/full", cwd=folder, status=1).stderr


@pytest.mark.parametrize("words", [WRITERS[0], WRITERS[2]])
def test_a_link_is_followed_to_a_new_file(run: Run, folder: Path, words: str) -> None:
    (folder / "out").symlink_to("new")
    run(*words.split(), "out", cwd=folder)
    assert (folder / "out").is_symlink()
    assert (folder / "new").stat().st_size > 0
    (folder / "loop").symlink_to("loop")
    assert "symbolic links" in run(*words.split(), "loop", cwd=folder, status=1).stderr


@pytest.mark.parametrize(
    "words",
    ["screen t.csv", "fit t.csv --method pca", "screen t.csv --json", "sample pair.causant"],
)
def test_standard_output_is_watched_too(run: Run, folder: Path, words: str) -> None:
    with closed_pipe() as pipe:
        assert "Broken pipe" in run(*words.split(), cwd=folder, stdout=pipe, status=1).stderr
    (folder / "log").write_text("older\n")
    with open(folder / "log", "a") as log:
        streams = {"stdout": log, "preexec_fn": fill_disk_after_50_bytes}
        done = run(*words.split(), cwd=folder, status=1, **streams)
    assert "cannot write standard output" in done.stderr
    assert (folder / "log").read_text() == "older\n"


def test_the_library_raises_no_signal_in_its_host() -> None:
    host = """
import signal, causant
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
try:
    causant.Copula("frank", [2]).save("/dev/stdout")
except causant.Error as error:
    assert not signal.pthread_sigmask(signal.SIG_BLOCK, [])
    exit(str(error))
"""
    with closed_pipe() as pipe:
        done = subprocess.run([sys.executable, "-c", host], stdout=pipe, stderr=subprocess.PIPE)
    assert done.stderr == b"cannot write '/dev/stdout': Broken pipe\n"


def test_an_interrupted_output_is_removed(command: Path, folder: Path) -> None:
    before = set(folder.iterdir())
    words = ["sample", "pair.causant", "--rows", "1e12", "--threads", "1", "--output", "out"]
    with subprocess.Popen([command, *words], cwd=folder) as child:
        while set(folder.iterdir()) == before:
            assert child.poll() is None
        child.terminate()
    assert child.returncode == -signal.SIGTERM
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("fit - --output -", 2, "--output must name a file"),
        ("fit - --vinecopulib - --json", 2, "cannot share standard output"),
        ("discover - --dot g --output ./g", 2, "would overwrite './g'"),
        ("discover - --dot absent/g", 1, "its folder does not exist"),
        ("discover - --dot .", 1, "Is a directory"),
    ],
)
def test_a_slip_in_an_output_is_found_before_reading(
    run: Run, tmp_path: Path, words: str, status: int, message: str
) -> None:
    assert message in run(*words.split(), cwd=tmp_path, input="", status=status).stderr


@pytest.mark.filterwarnings("ignore:a copula needs an order")
def test_names_and_labels_are_no_formulas_and_read_back(run: Run, tmp_path: Path) -> None:
    table = pd.DataFrame({name: FORMULAS * 3 for name in FORMULAS})
    causant.Density.fit(table, "margins").save(tmp_path / "m")
    run("sample", "m", "--rows", 300, "--output", "out", cwd=tmp_path)
    with open(tmp_path / "out", newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert len(cells) == len(FORMULAS)
    assert not [cell for cell in cells if cell[0] in "=+-@"]
    read = causant.read_csv(tmp_path / "out", header="yes")
    assert read.names == FORMULAS
    assert read.labels("=1+1") == sorted(FORMULAS)
