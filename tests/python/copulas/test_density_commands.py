"""The commands that fit and use densities, and the examples of their page."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import causant


def frame(done):
    return pd.read_csv(io.StringIO(done.stdout))


@pytest.fixture(scope="module")
def cars(run, auto_mpg, tmp_path_factory):
    path = tmp_path_factory.mktemp("density") / "cars.causant"
    summary = run("fit", auto_mpg, "--discrete", "cylinders,origin", "--trees", 2, "--output", path)
    assert re.search(r"cylinders +empirical +discrete", summary.stdout)
    return path


def test_a_synthetic_table_is_like_the_real_one(run, cars, auto_mpg):
    real, drawn = pd.read_csv(auto_mpg), frame(run("sample", cars, "--rows", 3000, "--seed", 1))
    assert list(drawn) == list(real)
    assert_array_equal(drawn, causant.load(cars).sample(3000, seed=1))
    assert_allclose(drawn.mean(), real.mean(), 0.03)
    assert_allclose(
        drawn.corr("spearman")["mpg"]["weight"], real.corr("spearman")["mpg"]["weight"], 0.1
    )
    later = frame(run("sample", cars, "--rows", 5, "--seed", 1, "--first-row", 2995))
    assert_array_equal(later, drawn[-5:])


def test_conditions_and_scenarios(run, cars):
    drawn = frame(run("sample", cars, "--given", "cylinders=8,weight=4000:"))
    assert set(drawn["cylinders"]) == {8}
    assert drawn["weight"].min() >= 4000
    result = json.loads(
        run("scenario", cars, "--given-quantiles", "mpg=:0.1", "--draws", 1000, "--json").stdout
    )
    assert result["probability"] == pytest.approx(0.1)


def test_apply_matches_python(run, cars, auto_mpg):
    done = run("apply", cars, auto_mpg, "--method", "copula_log_density")
    assert_array_equal(
        frame(done)["copula_log_density"], causant.load(cars).apply(auto_mpg, "copula_log_density")
    )


def test_text_stays_text(run, tmp_path):
    labels = ["=1+1", "@x", 'a,"b"', "-3"]
    table = pd.DataFrame({"+name": labels * 10, "x": np.arange(40.0) ** 2})
    table.to_csv(tmp_path / "table.csv", index=False)
    run("fit", "table.csv", "--output", "model", cwd=tmp_path)
    drawn = frame(run("sample", "model", cwd=tmp_path))
    assert set(drawn["'+name"]) == {"'=1+1", "'@x", 'a,"b"', "-3"}


def test_vinecopulib_files(run, tmp_path):
    run(
        "create",
        "--family",
        "joe",
        "--parameters",
        2,
        "--rotation",
        90,
        "--vinecopulib",
        "joe.json",
        cwd=tmp_path,
    )
    assert "joe 90°" in run("describe", "joe.json", cwd=tmp_path).stdout


def test_refusals(run, cars, auto_mpg, tmp_path):
    (tmp_path / "cut").write_bytes(cars.read_bytes()[:500])
    assert "damaged" in run("sample", tmp_path / "cut", status=1).stderr
    assert "outside [0, 1]" in run("fit", auto_mpg, "--method", "vine", status=1).stderr
    assert "overwrite" in run("sample", cars, "--output", cars, status=2).stderr
    assert "whole number" in run("sample", cars, "--rows", "-1", status=2).stderr
    assert "nearest is 'mpg'" in run("sample", cars, "--given", "mgp=3", status=2).stderr
