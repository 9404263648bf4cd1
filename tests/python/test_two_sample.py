import itertools
import json

import numpy as np
import pandas as pd
import pytest

import causant


@pytest.fixture
def samples():
    random = np.random.default_rng(0)
    return [
        pd.DataFrame({"size": random.normal(shift, size=n), "kind": random.choice(kinds, n)})
        for shift, n, kinds in [(0, 40, ["b", "c"]), (1, 50, ["a", "b", "c"])]
    ]


@pytest.fixture
def files(samples, tmp_path):
    both = pd.concat([samples[0].assign(site="north"), samples[1].assign(site="south")])
    for name, table in zip(("x", "y", "both"), (*samples, both), strict=True):
        table.to_csv(tmp_path / f"{name}.csv", index=False)
    return [tmp_path / f"{name}.csv" for name in ("x", "y", "both")]


def test_energy_of_arrays_equals_its_definition(samples):
    x, y = (sample["size"].to_numpy() for sample in samples)
    across, among_x, among_y = (abs(a[:, None] - b).mean() for a, b in [(x, y), (x, x), (y, y)])
    result = causant.two_sample(x, list(y), method="energy", permutations=999)
    assert result.statistic == pytest.approx(2 * across - among_x - among_y, rel=1e-12)
    assert result.p_value == 1 / 1000


def test_frames_files_and_a_split_table_agree(samples, files, run):
    x, y, both = files
    expected = causant.two_sample(*samples).p_value
    found = [
        causant.two_sample(x, y).p_value,
        causant.two_sample(samples[0], samples[1][["kind", "size"]]).p_value,
        causant.two_sample(both, by="site", columns=["size", "kind"]).p_value,
        causant.two_sample(pd.read_csv(both), by="site").p_value,
        json.loads(run("two-sample", x, y, "--json").stdout)["p_value"],
        json.loads(run("two-sample", both, "--by", "site", "--json").stdout)["p_value"],
    ]
    assert found == pytest.approx([expected] * len(found), rel=1e-9)


def test_command_takes_columns_as_samples(auto_mpg, run):
    words = "--x", "mpg", "--y", "acceleration", "--method", "ks", "--json"
    table = causant.read_csv(auto_mpg)
    expected = causant.two_sample(table["mpg"], table["acceleration"], method="ks")
    assert json.loads(run("two-sample", auto_mpg, *words).stdout)["p_value"] == expected.p_value
    assert "at least 2 samples" in run("two-sample", auto_mpg, status=2).stderr
    split = "--by", "origin", "--method", "ks"
    assert "one column" in run("two-sample", auto_mpg, *split, status=1).stderr


def test_witness_is_positive_where_the_first_sample_is_denser(samples, files, run):
    x, y, both = files
    left, right = causant.witness(samples[0]["size"], samples[1]["size"], at=[-1.0, 2.0])
    assert left > 0 > right
    printed = run("two-sample", x, y, "--witness", both).stdout.split()
    assert printed[0] == "witness"
    expected = causant.witness(both, by="site")
    assert np.array(printed[1:], dtype=float) == pytest.approx(expected, rel=1e-7)


def test_witness_of_a_dropped_row_is_nan():
    found = causant.witness([0, np.nan, 1], [2, 3], missing="drop")
    np.testing.assert_array_equal(found, np.insert(causant.witness([0, 1], [2, 3]), 1, np.nan))


@pytest.mark.parametrize("method", ["mmd", "energy", "ks", "hotelling"])
def test_stop_after_ends_the_permutations_early(method):
    x, y = np.random.default_rng(0).normal(size=(2, 40))
    result = causant.two_sample(x, y, method=method, permutations=99_999, stop_after=10)
    assert result.permutations < 99_999
    assert result.p_value == 10 / result.permutations
    apart = causant.two_sample(x, y + 9, method=method, stop_after=10)
    assert (apart.null, apart.permutations, apart.p_value) == ("permutation", 999, 1 / 1000)
    with pytest.raises(causant.Error, match="'stop_after' has no use with null=analytic"):
        causant.two_sample(x, y, method=method, null="analytic", stop_after=10)


@pytest.mark.parametrize("method", ["mmd", "energy", "ks", "hotelling", "chi_square"])
def test_groups_give_the_p_value_of_all_exchanges_within_pairs(method):
    pairs = np.array([[0, 1], [1, 2], [0, 2], [2, 3], [1, 1], [3, 2], [1, 3]], dtype=float)
    statistics = np.array(
        [
            causant.two_sample(
                *np.where(np.c_[list(flips)], pairs[:, ::-1], pairs).T, method=method
            ).statistic
            for flips in itertools.product([False, True], repeat=len(pairs))
        ]
    )
    exact = np.mean(statistics >= statistics[0] - 1e-9)
    x, y = (pd.DataFrame({"who": list("abcdefg"), "value": side}) for side in pairs.T)
    options = {"method": method, "groups": "who", "permutations": 19_999}
    result = causant.two_sample(x, y[::-1], **options)
    assert result.statistic == pytest.approx(statistics[0])
    assert result.p_value == pytest.approx(exact, abs=4 * np.sqrt(exact * (1 - exact) / 19_999))
    both = pd.concat([x.assign(when=0), y.assign(when=1)])
    assert causant.two_sample(both, by="when", **options).p_value == result.p_value


def test_groups_that_cannot_be_permuted_within_are_refused(samples):
    table = pd.concat([samples[0].assign(site=0), samples[1].assign(site=1)])
    for options, message in [
        ({"groups": "site"}, "no group has rows of two samples"),
        ({"groups": "kinds"}, "groups.*'kinds'"),
        ({"groups": ["kind", "site"]}, "must name one column"),
        ({"groups": "kind", "null": "analytic"}, "no use with null=analytic"),
        ({"groups": "kind", "estimator": "linear"}, "no use with estimator=linear"),
    ]:
        with pytest.raises(causant.Error, match=message):
            causant.two_sample(table, by="site", **options)


def test_a_row_without_a_group_is_missing(samples):
    x, y = samples
    x.loc[3, "kind"] = None
    with pytest.raises(causant.Error, match="column 'kind'"):
        causant.two_sample(x, y, groups="kind")
    assert list(causant.two_sample(x, y, groups="kind", missing="drop").sizes) == [39, 50]
