"""Identifiers and dates are left out of an analysis, unless they are named."""

import json
from collections.abc import Callable
from pathlib import Path
from subprocess import CompletedProcess

import numpy as np
import pandas as pd
import pytest

import causant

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
    "Time (s)": np.arange(ROWS),
    "day": np.arange(ROWS) + 1,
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
    "joint --permutations 9",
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


def test_samples_are_compared_without_them(
    run: Run, collider: pd.DataFrame, tmp_path: Path
) -> None:
    extended = collider.assign(id=LEFT_OUT["id"], when=DAYS)
    halves = extended[:200], extended[200:]
    clean = causant.two_sample(collider[:200], collider[200:])
    file = saved(extended.assign(half=np.arange(ROWS) // 200), tmp_path)
    for found in causant.two_sample(*halves), causant.two_sample(file, by="half"):
        assert found.statistic == pytest.approx(clean.statistic)
        assert sum("is left out" in warning for warning in found.warnings) == 2
    done = run("two-sample", file, "--by", "half", "--json")
    assert json.loads(done.stdout)["statistic"] == pytest.approx(clean.statistic)
    assert "--include id keeps it" in done.stderr
    assert causant.two_sample(*halves, include="id").p_value < 1e-6 < clean.p_value
    witness = causant.witness(*halves, at=extended[:5], as_result=True)["witness"]
    wanted = causant.witness(collider[:200], collider[200:], at=collider[:5])
    np.testing.assert_allclose(witness, wanted)


def test_a_joint_test_of_a_frame_leaves_them_out(collider: pd.DataFrame) -> None:
    found = causant.joint(collider.assign(id=LEFT_OUT["id"]), permutations=9)
    assert found.statistic == causant.joint(collider, permutations=9).statistic
    assert "column 'id' is left out" in found.warnings[0]


def test_samples_of_nothing_but_texts_are_compared(run: Run, tmp_path: Path) -> None:
    texts = [f"{topic} number{k}" for k in range(20) for topic in ("rain", "snow")]
    file = saved(pd.DataFrame({"text": texts, "source": ["a", "b"] * 20}), tmp_path)
    done = run("two-sample", file, "--by", "source", "--kernel", "words", "--json")
    assert json.loads(done.stdout)["p_value"] < 0.01
    other = saved(pd.DataFrame({"text": texts, "copy": texts}), tmp_path)
    assert json.loads(run("joint", other, "--kernel", "words", "--json").stdout)["p_value"] < 0.01


def test_the_order_and_the_names_of_samples_do_not_matter(collider: pd.DataFrame) -> None:
    numbered = collider[["rain"]].assign(trial=np.arange(ROWS))
    first, second = numbered[:200], numbered[200:]
    wanted = causant.two_sample(first[["rain"]], second[["rain"]]).statistic
    for other in second, second.rename(columns=str.upper), second.to_numpy():
        assert causant.two_sample(first, other).statistic == pytest.approx(wanted)
        assert causant.two_sample(other, first).statistic == pytest.approx(wanted)
    assert not causant.two_sample(*[first.to_numpy()] * 3).warnings
    cities = collider[["rain"]].assign(city=[f"city {k % 5}" for k in range(ROWS)])
    assert not any("left out" in each for each in causant.two_sample(cities[:5], cities).warnings)


def test_a_name_that_looks_like_an_option_stays_as_it_is(
    run: Run, collider: pd.DataFrame, tmp_path: Path
) -> None:
    file = saved(collider.assign(**{"rep seed=2 id": LEFT_OUT["id"]}), tmp_path)
    notes = " ".join(run("screen", file, "--method", "pearson").stdout.split())
    assert "column 'rep seed=2 id' is left out" in notes
    assert "--include 'rep seed=2 id' keeps it" in notes
