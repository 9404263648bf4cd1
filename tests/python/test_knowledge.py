import pickle

import numpy as np
import pandas as pd
import pytest

import causant
from causant import Knowledge

FILE = """/knowledge
addtemporal

1* rain hose
2 wet

forbiddirect

requiredirect
"""
AGAINST_THE_DATA = [("wet", "-->", "hose"), ("wet", "-->", "rain")]


def edges(table, **options):
    return causant.discover(table, test="fisher_z", **options).edges()


def test_every_way_of_giving_it_agrees(collider, collider_file, run, tmp_path):
    path = tmp_path / "knowledge.txt"
    path.write_text("/knowledge\naddtemporal\n1 wet\n2* rain hose\n")
    both = [("rain", "wet"), ("hose", "wet")]
    for options in [
        {"tiers": "wet < rain, hose"},
        {"tiers": ["wet", ["rain", "hose"]]},
        {"forbidden": both},
        {"forbidden": "rain->wet, hose --> wet"},
        {"required": [pair[::-1] for pair in both]},
        {"knowledge": Knowledge(forbidden=both)},
        {"knowledge": pickle.loads(pickle.dumps(Knowledge.read(path)))},
        {"knowledge": path},
    ]:
        assert edges(collider, **options) == AGAINST_THE_DATA
    for flags in [("--knowledge", path), ("--tiers", "wet<rain,hose")]:
        text = run("discover", collider_file, *flags, "--format", "edges").stdout
        assert causant.Graph.from_text(text).edges() == AGAINST_THE_DATA


@pytest.mark.parametrize(
    "text",
    [
        FILE.replace("\n", "\r\n"),
        "\ufeff" + FILE.replace("addtemporal", "AddTemporal").replace(" ", "\t"),
        "My notes\n// a comment\n" + FILE,
        "/knowledge\naddtemporal\n20 wet\n3* rain\n3 hose\n",
    ],
)
def test_files_as_people_save_them(text, tmp_path):
    (tmp_path / "k.txt").write_bytes(text.encode())
    tiers = list(Knowledge.read(tmp_path / "k.txt").describe().tiers.rows())
    found = [(row["name"], row["tier"], row["sealed"]) for row in tiers]
    assert found == [("rain", 0, 1), ("hose", 0, 1), ("wet", 1, 0)]


def test_patterns_groups_and_next_tier_only(tmp_path):
    random = np.random.default_rng(0)
    a, noise = random.normal(size=500), random.normal(size=(2, 500))
    table = pd.DataFrame({"a 1": a, "b1": a + noise[0], "b2": 2 * a + noise[1]})
    path = tmp_path / "k.txt"
    path.write_text('/knowledge\naddtemporal\n1 b*\n2 "a 1"\n')
    assert edges(table, knowledge=path) == [("b1", "-->", "a 1"), ("b2", "-->", "a 1")]
    path.write_text('/knowledge\nrequiredgroup\n"a 1"\nb1 b2\n')
    assert edges(table, knowledge=path) == [("a 1", "-->", "b1"), ("a 1", "-->", "b2")]
    path.write_text('/knowledge\naddtemporal\n1- "a 1"\n2 b1\n3 b2\n')
    for knowledge in (path, pickle.loads(pickle.dumps(Knowledge.read(path)))):
        assert ("a 1", "-->", "b2") not in edges(table, knowledge=knowledge)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"required": "rain->wet,wet->hose,hose->rain"}, "cycle hose --> rain --> wet --> hose"),
        ({"required": "rain->wet,wet->rain"}, "cycle"),
        ({"required": "rain->wet", "forbidden": "rain->wet"}, "also forbidden"),
        ({"required": "rain->wet", "tiers": "wet<rain"}, "against the tiers"),
        ({"required": "rain->hose,hose->wet", "tiers": "wet<rain"}, "lead from rain to wet"),
        ({"tiers": "wet<rain<wet"}, "'wet' is in two tiers"),
        ({"tiers": "wet,rain"}, "two tiers or more"),
        ({"forbidden": "Rain->wet"}, "no column 'Rain'; the nearest is 'rain'"),
        ({"forbidden": "rain wet"}, "cause->effect"),
        ({"required": "rain->wet", "exclude": "rain"}, "'rain' is left out"),
        ({"knowledge": causant.Graph()}, "does not take a graph"),
    ],
)
def test_refusals_name_the_cause(collider, options, message):
    for function in (causant.discover, causant.analyze, causant.bootstrap):
        with pytest.raises(causant.Error, match=message):
            function(collider, **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rain,wet\n", "no line says /knowledge"),
        ("/knowledge\naddtemporal\nrain wet", "line 3: a tier starts with its number"),
        ("/knowledge\n\nforbiddirect\na b c", "line 4: an edge is two names"),
    ],
)
def test_bad_files_name_the_line(text, message, tmp_path):
    (tmp_path / "k.txt").write_text(text)
    with pytest.raises(causant.Error, match=f"k.txt': .*{message}"):
        Knowledge.read(tmp_path / "k.txt")


def test_it_may_speak_of_columns_that_are_left_out(collider):
    assert edges(collider, tiers="wet<rain,hose", exclude="hose") == AGAINST_THE_DATA[1:]


def test_analyze_suggests_nothing_against_it():
    random = np.random.default_rng(0)
    x = random.normal(size=600)
    table = {"x": x, "y": np.tanh(2 * x) + x**2 + 0.3 * random.uniform(size=600)}
    assert causant.analyze(table).suggestions["from"] == ["x"]
    known = causant.analyze(table, forbidden=[("x", "y")])
    assert known.edges() == [("y", "-->", "x")]
    assert not any(known.suggestions["suggested"])


@pytest.mark.parametrize("name", ["age<30", "b, c", "p->q", "rain-", '5" pipe', " wet"])
def test_lists_take_names_that_hold_signs(collider, name):
    table = collider.rename(columns={"wet": name})
    expected = {(name, "-->", "hose"), (name, "-->", "rain")}
    assert set(edges(table, tiers=[name, ["rain", "hose"]])) == expected
    assert set(edges(table, required=[(name, "rain"), (name, "hose")])) == expected
    assert set(edges(table, forbidden=[("rain", name), ("hose", name)])) == expected


def test_empty_lists_say_nothing(collider):
    assert edges(collider, tiers=[], required=[], forbidden=[]) == edges(collider)


def test_it_may_speak_of_columns_that_the_reader_left_out(collider_file, run):
    for function in (causant.discover, causant.analyze):
        found = function(collider_file, tiers="wet<rain,hose", columns="wet,rain")
        assert found.edges() == AGAINST_THE_DATA[1:]
    flags = "--exclude", "hose", "--resamples", 5, "--tiers"
    assert "wet" in run("bootstrap", collider_file, *flags, "wet<rain,hose").stdout
    assert (
        "no column 'hoze'" in run("bootstrap", collider_file, *flags, "wet<hoze", status=2).stderr
    )
