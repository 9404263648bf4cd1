"""What the pictures hold. Each is drawn, since matplotlib lays out and parses text only then."""

import io
import itertools

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, PathPatch, Polygon
from scipy import stats
from scipy.spatial.distance import cdist

import causant
from causant import plot

# As a formula it would be an error.
NAME = r"$\nothing{$ <b>"


@pytest.fixture
def ax():
    return Figure(figsize=(4, 3), dpi=50).add_subplot()


def drawn(ax):
    """The texts of the Axes."""
    ax.figure.savefig(io.BytesIO(), format="raw")
    texts = *ax.texts, *ax.get_xticklabels(), *ax.get_yticklabels(), ax.xaxis.label, ax.title
    return [text.get_text() for text in texts]


def patches(ax, kind):
    return [patch for patch in ax.patches if type(patch) is kind]


def test_heat_map_holds_the_values_and_crosses_the_doubtful(collider, ax):
    frame = collider.rename(columns={"wet": NAME}).assign(hose=-collider.hose)
    plot.screen(causant.screen(frame, "pearson"), "value", ax=ax)
    assert drawn(ax)[:6] == ["rain", "hose", NAME] * 2
    (image,) = ax.images
    assert image.get_array().filled(1) == pytest.approx(frame.corr().to_numpy())
    assert image.norm(0) == 0.5
    assert sorted(ax.lines[0].get_xydata().tolist()) == [[0, 1], [1, 0]]


def test_heat_map_of_an_analysis_is_that_of_its_screen(collider, ax):
    plot.screen(causant.analyze(collider, test="fisher_z", direction="none"), ax=ax)
    expected = causant.screen(collider).effect * (1 - np.eye(3))
    assert ax.images[0].get_array().filled(0) == pytest.approx(expected)


def test_bars_against_a_target(collider, ax):
    frame = collider.rename(columns={"rain": NAME})
    plot.screen(causant.screen(frame, "pearson", target=NAME), "value", ax=ax)
    assert {"wet", "hose", f"against {NAME}"} < set(drawn(ax))
    assert [bar.get_width() for bar in ax.patches] == pytest.approx(frame.corr()[NAME].iloc[:0:-1])
    assert [bar.get_facecolor() == (1, 1, 1, 1) for bar in ax.patches] == [False, True]


def test_each_mark_is_at_its_own_end(ax):
    plot.graph([(NAME, "o->", "b"), ("b", "<->", "c"), ("c", "--o", "d")], ax=ax)
    drawn(ax)
    boxes = dict(zip((t.get_text() for t in ax.texts), patches(ax, FancyBboxPatch), strict=True))

    def owner(point):
        (name,) = (n for n, box in boxes.items() if box.get_bbox().padded(4).contains(*point))
        return name

    assert sorted(owner(head.xy[0]) for head in patches(ax, Polygon)) == ["b", "b", "c"]
    assert sorted(owner(circle.center) for circle in patches(ax, Circle)) == [NAME, "d"]


@pytest.mark.parametrize("count", [1, 8, 60])
def test_boxes_stand_apart_and_edges_run_rightwards_between_them(ax, count):
    graph = causant.Graph(nodes="a") if count == 1 else causant.Sem.random(count).graph
    plot.graph(graph, ax=ax)
    boxes = dict(zip(graph.nodes, (b.get_bbox() for b in patches(ax, FancyBboxPatch)), strict=True))
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes.values(), 2))
    for (cause, _, effect), edge in zip(graph.edges(), patches(ax, PathPatch), strict=True):
        path = edge.get_path()
        assert boxes[cause].padded(1e-6).contains(*path.vertices[0])
        assert boxes[effect].padded(7.1).contains(*path.vertices[-1])
        assert path.vertices[0, 0] < path.vertices[-1, 0]
        assert not any(path.intersects_bbox(box.padded(-1), False) for box in boxes.values())


def test_a_graph_too_large_to_read_is_still_drawn():
    ax = Figure(figsize=(1, 1), dpi=20).add_subplot()
    assert "99" in drawn(plot.graph(itertools.pairwise(range(100)), ax=ax))


def test_a_graph_with_a_cycle_is_drawn(ax):
    plot.graph(causant.Graph([(0, 1), (1, 2), (2, 0)], kind="pdag"), ax=ax)
    assert len(patches(ax, Polygon)) == 3


def test_contours_of_a_gaussian_copula_are_those_of_the_normal_density(collider, ax):
    frame = collider[["rain", "wet"]].rename(columns={"rain": NAME}) * 100
    copula = causant.Copula.fit(frame, families="gaussian", margins="empirical")
    plot.copula(copula, frame, ax=ax)
    assert f"{NAME}, as a normal score" in drawn(ax)
    (rho,), (contours,) = copula.parameters, ax.collections
    normal = stats.multivariate_normal(cov=[[1, rho], [rho, 1]])
    for level, path in zip(contours.levels[:5], contours.get_paths(), strict=False):
        assert np.median(normal.pdf(path.vertices)) == pytest.approx(level, rel=0.02)
    assert ax.lines[0].get_xydata() == pytest.approx(stats.norm.ppf(frame.rank() / 401))


def test_witness_curve_is_the_difference_of_the_mean_kernels(collider, ax):
    x, y = collider.rain.rename(NAME), collider.wet + 1
    plot.witness(x, y, bandwidth=1, ax=ax)
    assert NAME in drawn(ax)
    grid, values = ax.lines[0].get_data()
    first, second = (np.exp(-(np.subtract.outer(grid, [*s]) ** 2) / 2).mean(1) for s in (x, y))
    assert values == pytest.approx(first - second, abs=1e-7)


def test_witness_surface_matches_columns_by_name(collider, ax):
    x = collider[["rain", "hose"]]
    y = x.assign(rain=x.rain + 3)
    plot.witness(x, y[["hose", "rain"]], bandwidth=1, ax=ax)
    assert "rain" in drawn(ax)
    (contours,) = ax.collections
    rim = contours.get_paths()[-1].vertices
    first, second = (np.exp(-cdist(rim, each, "sqeuclidean") / 2).mean(1) for each in (x, y))
    assert first - second == pytest.approx(contours.levels[-2], rel=0.01)


def test_witness_of_labels(ax):
    plot.witness([NAME] * 3 + ["b"], ["b", "b", "c", "c"], ax=ax)
    assert {NAME, "b", "c"} < set(drawn(ax))
    assert [np.sign(bar.get_width()) for bar in ax.patches] == [1, -1, -1]


def test_witness_of_ordinal_columns(ax):
    grades = [
        pd.Series(pd.Categorical(list(each), ["c", "b", "a"], ordered=True))
        for each in ("aaaaabbc", "abbccccc")
    ]
    widths = [bar.get_width() for bar in plot.witness(*grades, ax=ax).patches]
    assert widths[0] < 0 < widths[2]
    ax.clear()
    low, high = ({"cylinders": np.repeat([4, 6, 8], each)} for each in ([9, 2, 1], [1, 2, 9]))
    curve = plot.witness(low, high, ordinal="cylinders", ax=ax).lines[0].get_ydata()
    assert curve[0] > 0 > curve[-1]


def test_witness_leaves_an_identifier_out(collider, ax):
    table = collider[["rain"]].assign(id=range(400))
    with pytest.warns(causant.DataWarning, match="'id' is left out"):
        assert plot.witness(table[:200], table[200:], ax=ax).get_xlabel() == "rain"


def test_direction_names_the_cause_whichever_way_it_is_given(collider):
    cause = collider.rain.rename(NAME)
    effect = (cause**3 + np.random.default_rng(1).uniform(-2, 2, 400)).rename("effect")
    for x, y in (cause, effect), (effect, cause):
        ax = plot.direction(x, y, "anm", ax=Figure(dpi=40).add_subplot())
        assert drawn(ax)[-1].startswith(f"{NAME} → effect\n")
        assert ax.lines[0].get_xydata().tolist() == np.c_[x, y].tolist()


def test_what_cannot_be_drawn_is_refused(collider):
    for message, call in {
        "result of causant.screen": lambda: plot.screen(causant.test(collider.rain, collider.wet)),
        "not 'n'": lambda: plot.screen(causant.screen(collider), "n"),
        "not a Sem": lambda: plot.graph(causant.Sem.random(3)),
        "Copula of two": lambda: plot.copula(causant.Density.gaussian(np.eye(3))),
        "choose with `columns`": lambda: plot.witness(collider, collider),
    }.items():
        with pytest.raises(causant.Error, match=message):
            call()
