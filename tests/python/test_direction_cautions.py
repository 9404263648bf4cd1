"""Pairs on which a direction would mislead are left undecided, or come with a warning."""

import numpy as np
import pytest

import causant

X, NOISE = np.random.default_rng(0).normal(size=(2, 1000))
LABELS = np.array(list("pqrs"))[np.random.default_rng(1).integers(4, size=1000)]


def test_rounding_does_not_give_a_linear_gaussian_pair_a_direction():
    assert causant.direction(np.round(2 * X), np.round(2 * (X + NOISE))).reason == "linear Gaussian"


@pytest.mark.parametrize("method", ["auto", "loci", "igci"])
def test_an_exact_line_has_no_direction(method):
    verdict = causant.direction(np.exp(X), 1.8 * np.exp(X) + 32, method)
    assert (verdict.score, verdict.reason) == (0, "exactly linear")


def test_a_far_value_is_named():
    assert "holds -9999" in causant.direction(np.r_[-9999, X[1:]], X**3 + NOISE).warnings[0]
    assert not causant.direction(X, X**3 + NOISE).warnings


def test_anm_skips_labels_against_numbers():
    found = causant.direction_table({"x": X, "y": X**3 + NOISE, "k": LABELS}, "anm")
    assert np.isnan(found.score[2]).all()
    assert np.isfinite(found.score[0, 1])
    assert "skipped: 'x' with 'k'" in found.warnings[0]
    assert "renaming them" in found.warnings[-1]


def test_useless_models_are_refused(tmp_path):
    causant.Classifier.pretrained("evidence").save(tmp_path / "model")
    with pytest.raises(causant.Error, match="not rcc"):
        causant.arrow_of_time(X.cumsum(), "rcc", model=tmp_path / "model")
    pairs = [causant.generate_pair("wide", index=i, rows=50) for i in range(10)]
    with pytest.raises(causant.Error, match="least_leaf"):
        causant.Classifier.train(pairs, ["x_causes_y"] * 10, method="rcc", trees=5)
