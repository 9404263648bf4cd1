import io
import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest

import causant

RECIPES = ["wide", "natural", "process", "rcc", "rcc_printed", "ncc", "series"]
FLAWLESS = {"confounding": 0, "blur": 0, "rounding": 0, "outliers": 0}


@pytest.fixture
def chain():
    """dose --> level --> response, which no conditional test can orient."""
    dose, first, second = np.random.default_rng(0).uniform(-1, 1, (3, 600))
    level = dose + dose**3 + 0.6 * first
    return pd.DataFrame({"response": np.tanh(level) + 0.5 * second, "level": level, "dose": dose})


def autoregression(shocks):
    series = shocks.copy()
    for time in range(2, len(series)):
        series[time] += 0.9 * series[time - 1] - 0.2 * series[time - 2]
    return series


def test_reci_lingam_and_igci_match_their_formulas(chain):
    x, y = ((each - each.mean()) / each.std() for each in chain[["dose", "level"]].values.T)

    def error(cause, effect):
        effect = effect / np.ptp(effect)
        return np.mean((np.polyval(np.polyfit(cause, effect, 3), cause) - effect) ** 2)

    def entropy(u):
        u = u / u.std()
        even, odd = np.log(np.cosh(u)).mean() - 0.37457, (u * np.exp(-u * u / 2)).mean()
        return -79.047 * even**2 - 7.4129 * odd**2

    def mean_log_gap(u):
        return np.log(np.diff(np.sort(u)) / np.ptp(u)).mean()

    reci = causant.direction(x, y, "reci")
    assert (reci.forward_loss, reci.backward_loss) == pytest.approx((error(x, y), error(y, x)))
    rho = np.mean(x * y)
    ratio = entropy(y) + entropy(x - rho * y) - entropy(x) - entropy(y - rho * x)
    assert causant.direction(x, y, "lingam").score == pytest.approx(np.tanh(ratio))
    igci = causant.direction(x, y, "igci")
    assert igci.score == pytest.approx(np.tanh(mean_log_gap(x) - mean_log_gap(y)))
    assert np.isnan(igci.probability)


def test_a_pair_is_the_same_alone_in_a_list_and_in_a_table(chain):
    alone = causant.direction(chain.dose, chain.level)
    assert alone.decision == "x_causes_y"
    listed = causant.direction_pairs([(chain.dose, chain.level), chain[["level", "dose"]]])
    assert listed.score.tolist() == [alone.score, -alone.score]
    assert listed.pairs["decision"] == ["x_causes_y", "y_causes_x"]
    table = chain.assign(flat=1.0, colour=["red", "green", "blue"] * 200)
    whole = causant.direction_table(table, threads=2)
    assert whole.score[2, 1] == alone.score == -whole.score[1, 2]
    assert whole.score[3, 0] == 0 and np.isnan(whole.score[4]).all()
    assert re.search("colour.*unordered.*flat.*constant", " ".join(whole.warnings))
    assert causant.direction_table(table, target="level").score[2] == alone.score


@pytest.mark.parametrize("recipe", RECIPES)
def test_generator_is_fixed_by_seed_and_index(recipe):
    x, y = causant.generate_pair(recipe, rows=50, seed=3, index=7)
    assert x.shape == y.shape == (50,)
    mirrored = causant.generate_pair(recipe, rows=50, seed=3, index=7, relation="y_causes_x")
    assert np.array_equal(mirrored, (y, x))
    for other in ({"seed": 4, "index": 7}, {"seed": 3, "index": 8}):
        assert not np.array_equal(causant.generate_pair(recipe, rows=50, **other)[0], x)


def test_generator_makes_what_is_asked_for():
    linear = {"cause": "uniform", "mechanism": "linear", "rows": 4000, **FLAWLESS}

    def correlations(pairs):
        return np.array([abs(np.corrcoef(*pair)[0, 1]) for pair in pairs])

    def spreads(noise):
        for index in range(20):
            x, y = causant.generate_pair(noise=noise, index=index, **linear)
            yield x, abs(y - x * np.mean(x * y))

    def related(relation):
        options = {"relation": relation, "noise": "additive", **linear}
        return (causant.generate_pair(index=index, **options) for index in range(20))

    assert correlations(spreads("additive")).max() < 0.06
    assert correlations(spreads("location_scale")).min() > 0.1
    assert correlations(related("independent")).max() < 0.06
    assert correlations(related("confounded")).min() > 0.1
    assert len(set(causant.generate_pair(cause="discrete", **FLAWLESS)[0])) <= 30
    with pytest.raises(causant.Error, match="cannot be confounded"):
        causant.generate_pair("series", relation="confounded")


@pytest.mark.parametrize("method", ["autoregression", "rcc"])
def test_arrow_of_time(method):
    series = autoregression(np.random.default_rng(0).exponential(size=2000))
    forward, backward = (causant.arrow_of_time(each, method) for each in (series, series[::-1]))
    assert (forward.decision, backward.decision) == ("forward", "backward")
    assert forward.score == -backward.score
    gaussian = autoregression(np.random.default_rng(0).normal(size=2000))
    assert causant.arrow_of_time(gaussian, method).decision == "undecided"
    assert causant.arrow_of_time(np.ones(100), method).reason == "constant"
    series[1000] = np.nan
    with pytest.raises(causant.Error, match="row 1000"):
        causant.arrow_of_time(series, method)
    # The gap breaks every window that holds it.
    window = 11 if method == "autoregression" else 2
    assert causant.arrow_of_time(series, method, missing="drop").n == forward.n - window


def test_a_classifier_survives_files_and_pickles(chain, tmp_path):
    pairs = [causant.generate_pair("rcc", rows=100, index=index) for index in range(40)]
    trained = causant.Classifier.train(pairs, ["x_causes_y"] * 40, "rcc", trees=5, least_leaf=2)
    file = tmp_path / "own.causant"
    trained.save(file)
    pair = chain.dose, chain.level
    score = causant.direction(*pair, "rcc", model=file).score
    for copy in (trained, causant.load(file), pickle.loads(pickle.dumps(trained))):
        assert copy.apply([pair]).score[0] == score
    assert "trees=5" in trained.describe().settings
    with pytest.raises(causant.Error, match="method rcc, not ncc"):
        causant.direction(*pair, "ncc", model=file)
    with pytest.raises(causant.Error, match="damaged"):
        causant.load(file.read_bytes()[:-1])
    with pytest.raises(causant.Error, match="40 pairs, but 1 labels"):
        causant.Classifier.train(pairs, ["x_causes_y"])


def test_the_library_holds_the_files_of_models(root):
    files = list((root / "models").glob("*.causant"))
    assert 0 < sum(file.stat().st_size for file in files) < 5e6
    for file in files:
        assert causant.Classifier.pretrained(file.stem).to_bytes() == file.read_bytes()


def test_analyze_suggests_without_changing_the_graph(chain):
    result = causant.analyze(chain)
    assert {mark for _, mark, _ in result.edges()} == {"---"}
    rows = result.suggestions.rows()
    suggested = {(row["from"], row["to"]) for row in rows if row["suggested"]}
    assert suggested == {("dose", "level"), ("level", "response")}
    assert "Suggestions for the open edges" in repr(result)
    assert "suggestions" not in list(causant.analyze(chain, direction="none"))


def test_commands(run, chain, tmp_path):
    table, pair, model = (tmp_path / name for name in ("chain.csv", "pair.csv", "own.causant"))
    chain.to_csv(table, index=False)
    found = json.loads(run("direction", table, "--x", "dose", "--y", "level", "--json").stdout)
    assert found["score"] == causant.direction(chain.dose, chain.level).score
    assert "Votes" in run("direction", table, "--x", "dose", "--y", "level").stdout
    assert re.search(r"dose +\.\.> +level", run("direction", table, "--target", "level").stdout)
    assert re.search(r"dose +\.\.> +level", run("analyze", table).stdout)
    assert "independent" in run("direction", table, "--series", "dose").stdout
    assert "--y" in run("direction", table, "--x", "dose", status=2).stderr

    pair.write_text(run("generate", "--method", "ncc", "--rows", 60, "--seed", 2).stdout)
    written = np.loadtxt(io.StringIO(pair.read_text()), delimiter=",", skiprows=1)
    assert np.array_equal(written.T, causant.generate_pair("ncc", rows=60, seed=2))
    run(
        "train",
        pair,
        "--independent",
        pair,
        "--method",
        "rcc",
        "--trees",
        2,
        "--least-leaf",
        1,
        "--output",
        model,
    )
    assert len(causant.load(model).describe().labels) == 4
    run("direction", table, "--method", "rcc", "--model", model)
    refusal = run("direction", table, "--method", "rcc", "--model", table, status=1)
    assert "not a Causant model" in refusal.stderr
