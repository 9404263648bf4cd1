"""What holds across the whole of the public interface."""

import inspect
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import causant


def public_things():
    for name in causant.__all__:
        thing = getattr(causant, name)
        yield name, thing
        for owner in thing.__mro__ if inspect.isclass(thing) else ():
            for key in vars(owner) if owner.__module__.startswith("causant") else ():
                if not key.startswith("_"):
                    yield f"{name}.{key}", getattr(thing, key)


def test_everything_public_has_help():
    assert [name for name, thing in public_things() if not thing.__doc__] == []


def test_each_method_and_option_is_in_the_help_of_some_call():
    helps = "\n\n".join(thing.__doc__ for _, thing in public_things())
    for paragraph in str(causant.methods()).split("\n\n"):
        assert paragraph in helps


def test_methods_are_found_by_name_or_family():
    assert set(causant.methods("hsic").methods["name"]) == {"hsic"}
    assert "  bandwidth: " in str(causant.methods("hsic"))
    assert {"pc", "fci"} < set(causant.methods("search").methods["name"])
    with pytest.raises(causant.Error, match="'hsik'"):
        causant.methods("hsik")


def test_importing_needs_numpy_alone():
    script = "import sys, causant; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    others = {name for name in loaded - sys.stdlib_module_names if not name.startswith("_")}
    assert others - {"sitecustomize"} == {"causant", "numpy"}


def test_time_and_group_are_names_or_values():
    x, noise = np.random.default_rng(0).normal(size=(2, 300))
    series = pd.DataFrame({"x": x, "y": np.roll(x, 1) + noise})
    panel = series.assign(day=np.arange(300) % 150, who=np.repeat(["a", "b"], 150))
    mixed = panel.sample(frac=1, random_state=0)
    options = {"method": "pcmci", "lags": 1, "test": "fisher_z"}
    named = causant.discover(mixed, time="day", group="who", **options)
    assert named.edges() == [("x[t-1]", "-->", "y[t]")]
    for table in (mixed, mixed[["x", "y"]]):
        valued = causant.discover(table, time=mixed.day, group=mixed.who, **options)
        assert list(valued["edges"].rows()) == list(named["edges"].rows())


def test_by_is_a_name_or_values(collider):
    is_wet = collider.wet > 0
    expected = causant.two_sample(collider.rain[is_wet], collider.rain[~is_wet], method="ks")
    for table, by in (collider.assign(wet=is_wet)[["rain", "wet"]], "wet"), (collider.rain, is_wet):
        assert causant.two_sample(table, by=by, method="ks").statistic == expected.statistic


def test_a_density_has_one_class_however_it_was_made(collider):
    u = causant.pseudo_observations(collider)
    for kind, fitted in {
        causant.Copula: causant.Density.fit(u[:, 1:], "pair", families="gaussian"),
        causant.Vine: causant.Density.fit(u, "vine", families="gaussian"),
        causant.Margin: causant.Density.fit(u, "margins"),
        causant.Density: causant.Density.fit(u, "multivariate_normal"),
    }.items():
        copies = fitted, causant.load(fitted.to_bytes()), pickle.loads(pickle.dumps(fitted))
        assert [type(copy) for copy in copies] == [kind] * 3


@pytest.mark.parametrize("name", ["Classifier", "Density", "Monitor", "Predictor", "Sketch"])
def test_a_constructor_that_makes_nothing_says_what_does(name):
    with pytest.raises(causant.Error, match=rf"with {name}\.(fit|train|plan)"):
        getattr(causant, name)([1, 2, 3])


def test_nodes_are_named_as_in_the_edges(collider):
    found = causant.discover(collider.to_numpy(), test="fisher_z")
    assert found.nodes == found.graph.nodes == [0, 1, 2]


def test_knowledge_from_its_text(collider):
    known = causant.Knowledge.from_text("/knowledge\nforbiddirect\nrain wet\n")
    found = causant.discover(collider[["rain", "wet"]], test="fisher_z", knowledge=known)
    assert found.edges() == [("wet", "-->", "rain")]


def test_names_stay_text_in_a_notebook_and_a_terminal(collider):
    collider.columns = ["<b>a</b>", "b\x1b[2J\n", "色"]
    found = causant.discover(collider, test="fisher_z")
    for thing in (found, found.graph, causant.screen(collider), causant.Table(collider)):
        assert "<b>a" not in thing._repr_html_() and "&lt;b&gt;a" in thing._repr_html_()
        assert "\x1b" not in str(thing) and r"b\x1b[2J\n" in str(thing)
