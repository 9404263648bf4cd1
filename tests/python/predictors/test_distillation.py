"""Students against scikit-learn's minimum of the same objective."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, Ridge

import causant
from causant import Error, Predictor

random = np.random.default_rng(0)
x, new = random.normal(size=(2, 200, 5))
clean = x[:, :2] + 0.3 * random.normal(size=(200, 2))
number = clean @ [1, -1] + random.normal(size=200)
label = np.digitize(number, [-1, 1])
PLAIN = {"standardise": False}


def logistic(rows, labels, weights=None):
    return LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(rows, labels, weights)


def student_of(soft, hard, imitation):
    """Each row once for each class, weighted as the objective says. NaN is no label."""
    classes = np.arange(soft.shape[1])
    weights = (1 - imitation) * (hard[:, None] == classes) + imitation * np.nan_to_num(soft)
    rows = np.repeat(x, len(classes), axis=0)
    return logistic(rows, np.tile(classes, len(x)), weights.ravel()).predict_proba(new)


def distil(y, **options):
    if "soft_labels" not in options and "teacher" not in options:
        options["teacher_options"] = PLAIN
    return Predictor.distil(x, y, "logistic", **PLAIN, **options)


@pytest.mark.parametrize(("temperature", "imitation"), [(1, 1), (3, 0.4), (0.5, 0)])
def test_classes(temperature, imitation):
    soft = softmax(logistic(clean, label).decision_function(clean) / temperature, axis=1)
    student = distil(label, privileged=clean, temperature=temperature, imitation=imitation)
    assert_allclose(student.probabilities(new), student_of(soft, label, imitation), atol=1e-6)


def test_rows_without_a_label_or_privileged_columns():
    hard, seen = label.astype(float), clean.copy()
    hard[120:], seen[:30] = np.nan, np.nan
    soft = logistic(clean[30:120], label[30:120]).predict_proba(clean)
    soft[:30] = np.nan
    student = distil(hard, privileged=seen, imitation=0.7)
    assert (student.hard_rows, student.soft_rows, student.teacher.n) == (120, 170, 90)
    assert_allclose(student.probabilities(new), student_of(soft, hard, 0.7), atol=1e-6)


def test_rows_without_regular_columns_serve_the_teacher():
    holed = np.where(np.arange(200)[:, None] < 50, np.nan, x)
    with pytest.raises(Error, match="row 0"):
        Predictor.distil(holed, label, "logistic", privileged=clean)
    student = Predictor.distil(holed, label, "logistic", privileged=clean, missing="drop")
    assert (student.n, student.teacher.n) == (150, 200)


def test_universum():
    soft = softmax(logistic(clean, label).decision_function(clean)[:, :2] / 2, axis=1)
    student = distil(label, privileged=clean, universum=[2], temperature=2)
    assert student.classes == ["0", "1"]
    assert_allclose(student.probabilities(new), student_of(soft, label, 0.5), atol=1e-6)


def test_another_tasks_labels_are_privileged():
    other = np.array(["low", "mid", "high"])[np.digitize(clean @ [1, -1], [-1, 1])]
    seen = np.column_stack([x, pd.get_dummies(other)])
    soft = logistic(seen, label).predict_proba(seen)
    student = distil(label, privileged={"other": other}, teacher_sees="all")
    assert_allclose(student.probabilities(new), student_of(soft, label, 0.5), atol=1e-6)


def test_soft_labels_and_fitted_teachers():
    teacher = Predictor.fit(clean, label, "forest", task="classes", trees=20)
    soft = teacher.probabilities(clean)
    expected = student_of(softmax(np.log(soft + 1e-300) / 2, axis=1), label, 0.5)
    named = pd.DataFrame(soft, columns=["0", "1", "2"])[["2", "0", "1"]]
    for source in (
        {"teacher": teacher, "privileged": clean},
        {"soft_labels": soft},
        {"soft_labels": named},
    ):
        student = distil(label, temperature=2, **source)
        assert_allclose(student.probabilities(new), expected, atol=1e-6)
    pure = distil(None, teacher=teacher, privileged=clean)
    assert_allclose(pure.probabilities(new), student_of(soft, label, 1), atol=1e-6)
    chance = soft[:, 2]
    binary = distil(label == 2, soft_labels=chance)
    both = np.column_stack([1 - chance, chance])
    assert_allclose(binary.probabilities(new), student_of(both, label == 2, 0.5), atol=1e-6)


@pytest.mark.parametrize(
    ("options", "peer"),
    [
        ({"kernel": "linear"}, Ridge(alpha=2)),
        ({"kernel": "polynomial(degree=1,offset=0)"}, Ridge(alpha=2)),
        ({"bandwidth": 2, "intercept": False}, KernelRidge(2, kernel="rbf", gamma=1 / 8)),
    ],
)
def test_regression_of_several_targets(options, peer):
    targets = np.column_stack([number, number**2])
    soft = Ridge().fit(clean[:100], targets[:100]).predict(clean)
    hard = np.where(np.arange(200)[:, None] < 100, targets, np.nan)
    teacher = {"kernel": "linear", "penalty": 1, **PLAIN}
    student = Predictor.distil(
        x,
        hard,
        privileged=clean,
        teacher_options=teacher,
        imitation=0.3,
        penalty=2,
        **PLAIN,
        **options,
    )
    peer.fit(np.vstack([x[:100], x]), np.vstack([targets[:100], soft]), [0.7] * 100 + [0.3] * 200)
    assert_allclose(student.predict(new), peer.predict(new), atol=1e-6)


@pytest.mark.parametrize("method", ["ridge", "gaussian_process", "forest", "boosting", "network"])
def test_any_student_weighs_the_two_labels(method):
    """Rows with a true label of 0 alternate with rows whose soft label is 1."""
    has_label = np.arange(200) % 2 == 0
    hard, soft = np.where(has_label, 0.0, np.nan), np.where(has_label, np.nan, 1.0)
    rows = np.arange(200) // 100
    student = Predictor.distil(rows, hard, method, soft_labels=soft, imitation=0.8)
    assert_allclose(student.predict([0, 1]), 0.8, atol=0.03)
    assert_array_equal(causant.load(student.to_bytes()).predict(rows), student.predict(rows))


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        (label, {"soft_labels": np.ones((200, 3))}, "row 0 must hold probabilities.*sum to 3"),
        (label, {"soft_labels": np.ones((200, 2)) / 2}, "2 columns, for the 3 classes"),
        (label, {"soft_labels": {"a": [0.5] * 200, "b": [0.5] * 200}}, "soft labels lack"),
        (label, {"soft_labels": clean, "privileged": clean}, "no use for a teacher"),
        (label, {"privileged": clean[:50]}, "200 rows, but there are 50"),
        (label, {"universum": [7]}, "no class '7'"),
        (label, {"universum": [0, 1]}, "must have two classes"),
        (label, {"teacher": "gaussian_process"}, "does not suit"),
        (label, {"teacher": "forest", "teacher_options": {"penalty": 1}}, "no option 'penalty'"),
        (label, {"imitation": 2}, "at most 1"),
        (np.full(200, np.nan), {}, "0 labelled rows"),
        (None, {}, "'target' must name"),
    ],
)
def test_refusals(y, options, message):
    with pytest.raises(Error, match=message):
        distil(y, **options)


def test_a_fitted_teachers_target_is_no_input_of_the_student(auto_mpg):
    cars = causant.read_csv(auto_mpg, columns=["mpg", "weight"])
    teacher = Predictor.fit(cars, "mpg", kernel="linear")
    with pytest.warns(causant.DataWarning, match="'mpg' is the teacher's target"):
        student = Predictor.distil(cars, teacher=teacher, kernel="linear", penalty=0)
    assert_allclose(student.predict(cars[["weight"]]), teacher.predict(cars))


def test_a_regression_has_no_temperature():
    with pytest.raises(Error, match="'temperature' has no use in a regression"):
        Predictor.distil(x, number, privileged=clean, temperature=2)


def test_command(run, tmp_path):
    table = pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "hint": clean @ [1, -1]})
    table["y"] = pd.Series(np.array(["no", "yes"])[1 * (number > 0)]).mask(table.index >= 150)
    table.to_csv(tmp_path / "t.csv", index=False)
    expected = Predictor.distil(table, "y", "logistic", privileged=["hint"], temperature=2)

    def student(words):
        line = f"distil t.csv --method logistic --target y --temperature 2 --json {words}"
        return json.loads(run(*line.split(), cwd=tmp_path).stdout)

    assert student("--privileged hint")["inputs"] == ["a", "b"]
    run(
        *[
            "fit",
            "t.csv",
            "--method",
            "logistic",
            "--target",
            "y",
            "--columns",
            "hint",
            "--missing",
            "drop",
            "--output",
            "t",
        ],
        cwd=tmp_path,
    )
    run(*["apply", "t", "t.csv", "--method", "probabilities", "--output", "soft.csv"], cwd=tmp_path)
    table.join(pd.read_csv(tmp_path / "soft.csv")).to_csv(tmp_path / "t.csv", index=False)
    for words in "--privileged hint", "--privileged hint --teacher-model t", "--soft-labels no,yes":
        assert_allclose(
            student(f"--columns a,b {words}")["coefficients"], expected.coefficients, atol=1e-9
        )
