"""The commands interval, joint, select and kernel give what Python gives."""

import io
import json

import numpy as np
import pytest

import causant


def test_interval_joint_and_select(run, collider, collider_file):
    def printed(command, *words):
        return json.loads(run(command, collider_file, "--json", *words).stdout)

    expected = causant.interval(collider.rain, collider.wet, method="kendall", resamples=50)
    words = ["--x", "rain", "--y", "wet", "--method", "kendall", "--resamples", "50"]
    assert printed("interval", *words)["lower"] == expected.lower
    joint = printed("joint", "--exclude", "wet")
    assert joint["p_value"] == causant.joint(collider.rain, collider.hose).p_value
    assert sorted(printed("select", "--target", "wet")["selected"]) == ["hose", "rain"]
    assert "Selected by rdc" in run("select", collider_file, "--target", "wet").stdout


def test_groups_name_a_column(run, collider, tmp_path):
    table = collider.assign(site=["north", "south"] * 200)
    table.to_csv(tmp_path / "t.csv", index=False)
    done = run(
        "test", tmp_path / "t.csv", *["--x", "rain", "--y", "hose", "--groups", "site", "--json"]
    )
    expected = causant.test(table.rain, table.hose, groups=table.site)
    assert json.loads(done.stdout)["p_value"] == expected.p_value
    words = ["--x", "wet", "--by", "site", "--groups", "dry", "--json"]
    table.assign(dry=table.rain < 0).to_csv(tmp_path / "t.csv", index=False)
    assert json.loads(run("two-sample", tmp_path / "t.csv", *words).stdout)["null"] == "permutation"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", lambda kernel, x: kernel.gram(x)),
        ("--embed", lambda kernel, x: kernel.embedding(x, x)),
        ("--features 5 --seed 2", lambda kernel, x: kernel.features(x, 5, seed=2)),
        ("--features 5 --embed", lambda kernel, x: kernel.mean_features(x, 5)),
    ],
)
def test_kernel(run, collider, collider_file, words, expected):
    done = run("kernel", collider_file, "--kernel", "matern", "--nu", "2.5", *words.split())
    values = np.loadtxt(io.StringIO(done.stdout), delimiter=",", skiprows=1)
    np.testing.assert_allclose(
        values, expected(causant.Kernel("matern", nu=2.5), collider), atol=1e-12
    )


def test_kernel_refusals(run, collider_file):
    assert "--features" in run("kernel", collider_file, "--features", "x", status=2).stderr
    assert "no use" in run("kernel", collider_file, "--degree", "2", status=2).stderr
