"""A table gives the same result however it was saved, and the output begins with what was read."""

import importlib
import json
from collections.abc import Callable
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any

import numpy as np
import pandas as pd
import pytest

import causant

Run = Callable[..., CompletedProcess[str]]

SMALL = "a,b,c\n" + "".join(f"{i * 7 % 31},{i * i % 13},{i % 5 or 'NA'}\n" for i in range(30))


@pytest.fixture
def resaving(root: Path, monkeypatch: pytest.MonkeyPatch) -> Any:
    monkeypatch.syspath_prepend(root / "tests" / "studies")
    return importlib.import_module("resaving")


@pytest.fixture
def cars(auto_mpg: Path) -> pd.DataFrame:
    """More rows than the reader judges the layout by."""
    return pd.read_csv(auto_mpg, nrows=130)


def test_no_single_change_matters(resaving: Any, cars: pd.DataFrame, tmp_path: Path) -> None:
    for way in resaving.single_changes():
        assert resaving.outcome(cars, way, tmp_path / "t") == "same", resaving.changes(way)


def test_no_combination_is_misread(resaving: Any, cars: pd.DataFrame, tmp_path: Path) -> None:
    random = np.random.default_rng(0)
    for way in [resaving.random_way(random) for _ in range(60)]:
        outcome = resaving.outcome(cars, way, tmp_path / "t")
        assert outcome in ("same", "asked"), resaving.changes(way)


def test_a_messy_pipe_gives_the_clean_analysis(
    run: Run, resaving: Any, auto_mpg: Path, tmp_path: Path
) -> None:
    messy = {"separator": ";", "decimal": ",", "encoding": "utf-8-sig", "newline": "\r\n"}
    messy |= {"title": "spreadsheet", "index": "pandas", "empty_rows": "separators"}
    resaving.save(pd.read_csv(auto_mpg), resaving.CLEAN | messy, tmp_path / "t")
    flags = ["--test", "fisher_z", "--direction", "none", "--json"]
    with open(tmp_path / "t") as file:
        piped = run("analyze", "-", *flags, stdin=file)
    assert json.loads(piped.stdout) == json.loads(run("analyze", auto_mpg, *flags).stdout)


@pytest.mark.parametrize("row", [0, 391])
@pytest.mark.parametrize("reading", ["screen", "screen --stream", "fit --method pca"])
def test_a_stray_word_is_an_error_wherever_it_is(
    run: Run, auto_mpg: Path, row: int, reading: str
) -> None:
    table = pd.read_csv(auto_mpg).astype({"weight": object})
    table.loc[row, "weight"] = "heavy"
    done = run(*reading.split(), "-", input=table.to_csv(index=False), status=1)
    assert f"line {row + 2}, column 'weight': 'heavy' is not a number" in done.stderr


@pytest.mark.parametrize(
    ("text", "place"),
    [("Größe,b\n1,2\n", "line 1"), ("a,b\n1,x\n2,é\n", "line 3"), ("a,b\n1,2\n2,3 €\n", "line 3")],
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_as_the_cause(
    tmp_path: Path, text: str, place: str, encoding: str
) -> None:
    (tmp_path / "t").write_text(text, encoding)
    place = place if encoding == "cp1252" else "line 1"
    with pytest.raises(causant.Error, match=f"{place}.* not UTF-8"):
        causant.read_csv(tmp_path / "t")


@pytest.mark.parametrize(
    "words",
    [
        "analyze",
        "analyze --stream",
        "screen",
        "discover",
        "measure --x a,b --y c",
        "joint",
        "two-sample --x a,b --by c",
        "direction",
        "effect --x a --y b --given c",
        "granger --x a --y b --given c --lags 1",
        "fit --method ridge --target a",
        "sketch --output s.causant",
    ],
)
def test_output_begins_with_what_was_read(run: Run, tmp_path: Path, words: str) -> None:
    account = "Read standard input: 30 rows, 3 columns\n  continuous: a, b, c\n"
    account += "  missing cells: 6 in c\n"
    command = [*words.split(), "-", "--missing", "drop"]
    assert run(*command, input=SMALL, cwd=tmp_path).stdout.startswith(account)
    for_programs = run(*command, "--json", input=SMALL, cwd=tmp_path)
    assert for_programs.stderr.startswith(account)
    assert json.loads(for_programs.stdout)


def test_labels_that_only_look_alike_get_a_note(run: Run) -> None:
    table = "town,n\n" + "Le Mans,5\nLe\u00a0Mans,7\n" * 5
    assert "count as different labels" in " ".join(run("screen", "-", input=table).stdout.split())


def test_csv_stays_alone_on_standard_output(run: Run) -> None:
    done = run("kernel", "-", "--x", "a", "--features", 2, input=SMALL)
    assert done.stdout.startswith("feature_0,feature_1\n")
    assert done.stderr.startswith("Read standard input: 30 rows, 1 column\n")


def test_a_failure_tells_what_the_reader_assumed(run: Run) -> None:
    done = run("select", "-", "--target", "a", input=SMALL.partition("\n")[2], status=2)
    assert "line 1 is taken for data" in done.stderr
