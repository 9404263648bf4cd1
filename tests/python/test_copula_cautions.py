"""Data at the edge of a margin neither distort a joint model nor pass without a warning."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import causant
from causant import Copula, DataWarning, Margin, Vine

U, Y = Copula("gaussian", [0.7]).sample(1000, seed=1).T
E = -np.log1p(-U)
CAPPED = {"x": np.minimum(E, 1), "over": E > 1, "y": Y}
GAUSSIAN = {"families": ["gaussian"], "threads": 1}


def assert_recovers_the_correlation(copula):
    # Three standard errors, each (1 - 0.7²) / √1000.
    assert_allclose(copula.parameters, [0.7], atol=0.048)


def reloaded(model, folder):
    model.save(folder / "model.causant")
    return causant.load(folder / "model.causant")


@pytest.mark.parametrize(
    ("x", "margin", "options"),
    [
        ((1 - U) ** -0.5, "pareto", {}),
        (E.round(2), "exponential", {}),
        (E.round(2), "kernel", {"bounds": {"x": (0, None)}}),
        (U.round(2), "kernel", {"bounds": {"x": (0, 1)}}),
    ],
)
def test_a_value_on_the_end_of_a_margin(x, margin, options, tmp_path):
    fitted = Copula.fit({"x": x, "y": Y}, margins=[f"x={margin}"], **options, **GAUSSIAN)
    assert_recovers_the_correlation(fitted)
    assert_allclose(reloaded(fitted, tmp_path).uniforms([[x.min(), 0.5]])[0, 0], 0.5 / 1001)


@pytest.mark.parametrize("margin", ["empirical", "kernel"])
def test_censoring_at_a_common_cap(margin):
    with pytest.warns(DataWarning) as caught:
        fitted = Copula.fit(CAPPED, margins=[f"x={margin}"], censored="x=over", **GAUSSIAN)
    assert any(f"the {margin} margin knows nothing" in str(each.message) for each in caught)
    assert_recovers_the_correlation(fitted)


def test_a_discrete_cap_is_shared_with_the_censored_rows():
    counts = np.floor(3 * E)
    table = {"x": np.minimum(counts, 2), "over": counts > 2, "y": Y}
    with pytest.warns(DataWarning, match="knows nothing"):
        fitted = Copula.fit(
            table, margins=["x=empirical"], discrete="x", censored="x=over", **GAUSSIAN
        )
    assert_recovers_the_correlation(fitted)
    assert np.isfinite(fitted.log_density(table)).all()


@pytest.mark.parametrize("discrete", [[], ["x"]])
def test_a_kernel_margin_knows_nothing_beyond_a_censored_top(discrete, tmp_path):
    table = {"x": np.minimum(np.ceil(20 * E), 40), "over": E > 2}
    with pytest.warns(DataWarning, match="kernel margin knows nothing beyond it"):
        fitted = Margin.fit(table, margins="kernel", censored="x=over", discrete=discrete)
    loaded = reloaded(fitted, tmp_path)
    assert loaded.quantiles(0.5) < 40
    with pytest.warns(DataWarning, match=f"beyond the quantile {np.mean(E <= 2):.6g}"):
        loaded.quantiles(0.99)


def cautions(model, **options):
    return " ".join(model.scenario(draws=20000, **options).warnings)


@pytest.mark.filterwarnings("ignore::causant.DataWarning")
@pytest.mark.parametrize("margin", ["tails", "lomax", "pareto"])
def test_a_scenario_warns_of_infinite_moments(margin):
    def fitted(index):
        x = (1 - U) ** (-1 / index) - (margin != "pareto")
        return Margin.fit({"x": x}, margins=margin, bounds={"x": (0, None)})

    assert "the mean and the expected shortfall may be infinite" in cautions(fitted(0.6))
    assert ": the mean may be infinite" in cautions(fitted(0.6), portfolio={"x": -1})
    assert "no finite" not in cautions(fitted(0.6), given={"x": (None, 100)})
    assert "no finite variance" in cautions(fitted(1.4))
    assert "no finite" not in cautions(fitted(5))


def test_predict_checks_its_conditions():
    table = {"x": E, "k": np.arange(1000) % 3, "y": Y}
    fitted = Vine.fit(table, margins="empirical", discrete="k", **GAUSSIAN)
    with pytest.raises(causant.Error, match="'k' gives no probability to '1.5'"):
        fitted.predict({"k": [1, 1.5]}, "y")
    with pytest.warns(DataWarning, match="margin of 'x' reaches only"):
        fitted.predict({"x": [1000.0]}, "y")
    assert np.isfinite(fitted.predict({"x": [E.min(), E.max()]}, "y")["mean"]).all()


def test_adapt_keeps_a_margin_that_was_named():
    source = {"a": E, "b": Y}
    fitted = Vine.fit(source, margins=["parametric", "a=kernel"], **GAUSSIAN)
    adapted = fitted.adapt(source, {"a": E + 3, "b": Y + 3})
    assert adapted.changed_margins == ["a", "b"]
    assert adapted.margins["a"].bandwidth > 0
    assert "alpha" in fitted.margins["b"]
    assert "alpha" not in adapted.margins["b"]


@pytest.mark.parametrize("na", ["a=-99", "-99"])
def test_a_model_remembers_its_codes_for_missing_cells(na):
    table = {"a": np.r_[-99, E[1:]], "b": Y}
    with pytest.warns(DataWarning, match="left out"):
        fitted = Vine.fit(table, margins="normal", na=na, missing="drop", **GAUSSIAN)
    assert np.flatnonzero(np.isnan(fitted.log_density(table, missing="drop"))).tolist() == [0]
    with pytest.raises(causant.Error, match="missing"):
        fitted.log_density(table)
    adapted = fitted.adapt(table, table, alpha=1)
    assert adapted.changed_margins == ["a", "b"]
    assert_allclose(adapted.margins["a"].mean, E[1:].mean(), 1e-5)


def test_a_weighted_model_refuses_an_array_of_another_width():
    wide = np.c_[U, Y, E]
    with pytest.raises(causant.Error, match="has 3 columns, but the model was fitted on 2"):
        Vine.fit(wide[:, :2], weights=E, **GAUSSIAN).log_density(wide)
    fitted = Vine.fit(wide, weights="2", **GAUSSIAN)
    assert_allclose(fitted.log_density(wide), fitted.log_density(wide[:, :2]))
    with pytest.raises(causant.Error, match="has 4 columns, but the model was fitted on 2"):
        fitted.log_density(np.c_[wide, U])


def test_pareto_takes_its_natural_bound():
    x = 5 * (1 - U) ** -0.5
    assert Margin.fit({"x": x}, margins="pareto", bounds={"x": (5, None)}).quantiles(0) == x.min()
