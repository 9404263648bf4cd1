"""Identifiers and dates are left out of an analysis, unless they are named."""

import json
from collections.abc import Callable
from pathlib import Path
from subprocess import CompletedProcess

import numpy as np
import pandas as pd
import pytest

Run = Callable[..., CompletedProcess[str]]

ROWS = 400
SHUFFLED = np.random.default_rng(1).permutation(ROWS)
DAYS = pd.date_range("2020-01-01", periods=ROWS)
LEFT_OUT = {
    "id": np.arange(ROWS) + 1,
    "PatientID": 5000 + 7 * SHUFFLED,
    "Record No.": 31 + 3 * SHUFFLED,
    "lfd": np.arange(ROWS) + 1,
    "Unnamed: 0.1": 2 * SHUFFLED,
    "owner": [f"person {k}" for k in SHUFFLED],
    "when": DAYS.strftime("%Y-%m-%d"),
    "Datum": DAYS.strftime("%d.%m.%Y"),
    "visit_date": DAYS.strftime("%Y%m%d"),
}
KEPT = {
    "year": 1601 + np.arange(ROWS),
    "t": np.arange(ROWS),
    "dose": np.arange(ROWS) + 1,
    "acid": 5000 + 7 * SHUFFLED,
    "site_id": SHUFFLED % 4,
    "sales_to_date": 5000 + 7 * SHUFFLED,
    "price_on_date": 1000.25 + SHUFFLED**2 % 997,
    "days_since_start_date": 1200 + SHUFFLED**3 % 991,
    "harvest_date": 200 + SHUFFLED % 90,
}
QUICK_SEARCH = "--test fisher_z"
ANALYSES = [
    f"analyze {QUICK_SEARCH} --measure pearson --direction none",
    f"analyze --stream {QUICK_SEARCH} --measure pearson --direction none",
    f"discover {QUICK_SEARCH}",
    f"bootstrap {QUICK_SEARCH} --resamples 5",
    "screen --method pearson",
    "screen --stream --method pearson",
    "select --target wet --method pearson",
    "direction --method igci",
]


def saved(frame: pd.DataFrame, folder: Path) -> Path:
    frame.to_csv(folder / "extended.csv", index=False)
    return folder / "extended.csv"


def test_only_identifiers_and_dates_are_left_out(
    run: Run, collider: pd.DataFrame, tmp_path: Path
) -> None:
    file = saved(collider.assign(**LEFT_OUT, **KEPT), tmp_path)
    result = json.loads(run(*ANALYSES[0].split(), file, "--json").stdout)
    assert [column["name"] for column in result["columns"] if not column["used"]] == [*LEFT_OUT]
    kinds = {finding["column"]: finding["kind"] for finding in result["findings"]}
    assert [kinds[name] for name in LEFT_OUT] == ["identifier"] * 6 + ["date_column"] * 3


@pytest.mark.parametrize("analysis", ANALYSES)
def test_result_is_that_of_the_table_without_them(
    run: Run, collider: pd.DataFrame, collider_file: Path, analysis: str
) -> None:
    file = saved(collider.assign(id=LEFT_OUT["id"], when=LEFT_OUT["when"]), collider_file.parent)
    done = run(*analysis.split(), file, "--json")
    found = json.loads(done.stdout)
    clean = json.loads(run(*analysis.split(), collider_file, "--json").stdout)
    for key in clean.keys() - {"columns", "findings", "warnings", "fingerprint"}:
        assert found[key] == clean[key], key
    assert "--include id keeps it" in done.stderr
    assert "--include when keeps it" in done.stderr


@pytest.mark.parametrize("analysis", ANALYSES[:3])
@pytest.mark.parametrize(
    "naming", ["--include when", "--columns rain,hose,wet,when", "--knowledge known.txt"]
)
def test_naming_a_column_keeps_it(
    run: Run, collider: pd.DataFrame, tmp_path: Path, analysis: str, naming: str
) -> None:
    file = saved(collider.assign(when=LEFT_OUT["when"], id=LEFT_OUT["id"]), tmp_path)
    (tmp_path / "known.txt").write_text("/knowledge\naddtemporal\n1 when\n2 rain hose wet\n")
    done = run(*analysis.split(), file, *naming.split(), "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["nodes"] == ["rain", "hose", "wet", "when"]


@pytest.mark.parametrize(
    "words",
    [
        "joint --permutations 9",
        "fit --method pca",
        "fit --method ridge --target wet",
        "kernel --features 2",
    ],
)
def test_commands_on_all_columns_leave_them_out_too(
    run: Run, collider: pd.DataFrame, collider_file: Path, words: str
) -> None:
    file = saved(collider.assign(id=LEFT_OUT["id"]), collider_file.parent)
    command = words.split() + ["--json"] * (not words.startswith("kernel"))
    clean, found = run(*command, collider_file), run(*command, file)
    assert found.stdout == clean.stdout
    assert "column 'id' is left out" in found.stderr
    assert run(*command, file, "--include", "id").stdout != clean.stdout
