"""Vines and elliptical copulas: their densities, structures, samples and files."""

import itertools
import pickle
import resource

import numpy as np
import pandas as pd
import pytest
import pyvinecopulib as pv
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import causant
from causant import Copula, DataWarning, Density, Vine

CORRELATION = np.array(
    [[1, 0.7, 0.5, 0.2], [0.7, 1, 0.6, 0.4], [0.5, 0.6, 1, 0.65], [0.2, 0.4, 0.65, 1]]
)
SHARED = {
    "gaussian": [-0.7],
    "student": [0.6, 4],
    "clayton": [2.5],
    "gumbel": [2],
    "frank": [-7],
    "joe": [2.5],
    "bb1": [0.8, 1.7],
    "bb6": [1.8, 1.5],
    "bb7": [1.8, 1.4],
    "bb8": [3, 0.8],
    "tawn": [0.4, 0.8, 3],
}


def partial(a, b, *given):
    precision = np.linalg.inv(CORRELATION[np.ix_([a, b, *given], [a, b, *given])])
    return -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])


def elliptical_vine(nu=None):
    """The D-vine that equals the Gaussian or the Student copula of CORRELATION."""
    edges = [(0, 1), (1, 2), (2, 3), (0, 2, 1), (1, 3, 2), (0, 3, 1, 2)]
    if nu is None:
        return Vine({edge: Copula("gaussian", [partial(*edge)]) for edge in edges})
    return Vine({edge: Copula("student", [partial(*edge), nu + len(edge) - 2]) for edge in edges})


@pytest.fixture(scope="module")
def mixed():
    return Vine(
        {
            (1, 0): Copula("clayton", [3], 90),
            (1, 2): Copula("tawn", [0.5, 0.9, 4], 270),
            (3, 1): Copula("gumbel", [2]),
            (3, 4): Copula("student", [0.7, 4]),
            (0, 2, 1): Copula("frank", [3]),
            (3, 2, 1): Copula("joe", [1.5], 180),
            (4, 1, 3): Copula("tawn", [0.9, 0.4, 2], 90),
        }
    )


@pytest.mark.parametrize("family", SHARED)
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_pairs_agree_with_pyvinecopulib(family, rotation):
    ours = Copula(family, SHARED[family], rotation)
    peer = pv.Bicop.from_json(ours.to_vinecopulib())
    u = np.random.default_rng(1).uniform(0.01, 0.99, (200, 2))
    assert_allclose(np.exp(ours.log_density(u)), peer.pdf(u), 1e-8, 1e-8)
    assert ours.tau == pytest.approx(peer.tau, abs=1e-8)
    names = {
        "cdf": "cdf",
        "h1": "hfunc1",
        "h2": "hfunc2",
        "inverse_h1": "hinv1",
        "inverse_h2": "hinv2",
    }
    for operation, name in names.items():
        assert_allclose(ours.apply(u, operation), getattr(peer, name)(u), 0, 1e-8)


def test_vines_pass_to_and_from_pyvinecopulib(mixed):
    u = mixed.sample(500, seed=2)
    peer = pv.Vinecop.from_json(mixed.to_vinecopulib())
    assert_allclose(mixed.log_density(u), np.log(peer.pdf(u)), 0, 1e-8)
    assert_allclose(mixed.rosenblatt(u), peer.rosenblatt(u), 0, 1e-8)
    families = [pv.BicopFamily.gaussian, pv.BicopFamily.clayton, pv.BicopFamily.indep]
    fitted = pv.Vinecop.from_data(u, controls=pv.FitControlsVinecop(family_set=families))
    assert_allclose(
        Vine.from_vinecopulib(fitted.to_json()).log_density(u), np.log(fitted.pdf(u)), 0, 1e-8
    )
    ours = Vine.fit(u, families=["gaussian", "clayton", "independence"])
    assert ours.log_likelihood == pytest.approx(fitted.loglik(), abs=0.01)


@pytest.mark.parametrize("nu", [None, 4.5])
def test_elliptical_densities(nu):
    direct = Density.student(CORRELATION, nu) if nu else Density.gaussian(CORRELATION)
    u = direct.sample(300, seed=3)
    margin = stats.t(nu) if nu else stats.norm()
    joint = (
        stats.multivariate_t(None, CORRELATION, nu)
        if nu
        else stats.multivariate_normal(None, CORRELATION)
    )
    exact = joint.logpdf(margin.ppf(u)) - margin.logpdf(margin.ppf(u)).sum(axis=1)
    for model in (direct, elliptical_vine(nu)):
        assert_allclose(model.log_density(u), exact, 0, 1e-7)
        assert_allclose(model.inverse_rosenblatt(model.rosenblatt(u)), u, 0, 1e-10)
    fitted = Density.fit(direct.sample(8000, seed=4), "student" if nu else "gaussian")
    assert_allclose(fitted.correlation, CORRELATION, 0, 0.04)
    assert nu is None or fitted.nu == pytest.approx(nu, abs=0.7)


@pytest.mark.parametrize("measure", ["kendall", "spearman", "dcor", "hsic"])
def test_the_first_tree_is_found(measure):
    chain = Vine({edge: Copula("frank", [8]) for edge in [(3, 0), (0, 4), (4, 1), (4, 2)]})
    vine = Vine.fit(
        chain.sample(1000, seed=5), measure=measure, truncation="bic", families=["frank"]
    )
    assert sorted(zip(vine.edges["first"], vine.edges["second"], strict=True)) == [
        tuple(pair) for pair in ("03", "04", "14", "24")
    ]


def degrees(vine, tree=1):
    ends = [[row["first"], row["second"]] for row in vine.edges.rows() if row["tree"] == tree]
    return sorted(np.unique(ends, return_counts=True)[1])


def test_shapes_and_given_structures(mixed):
    u = mixed.sample(600, seed=6)
    star = Vine.fit(u, structure="c")
    assert (degrees(star), degrees(star, 2)) == ([1, 1, 1, 1, 4], [1, 1, 1, 3])
    assert degrees(Vine.fit(u, structure="d")) == [1, 1, 2, 2, 2]
    path = Vine.fit(u, structure="d", order=[4, 2, 0, 1, 3], trees=2)
    assert path.edges["given"] == ["", "", "", "", "2", "0", "1"]
    grown = Vine.fit(u, edges=[(0, 1), (0, 2), (0, 3), (3, 4)])
    assert (grown.edges["second"][:4], grown.trees) == (["1", "2", "3", "4"], 4)
    assert grown.log_density(u).sum() == pytest.approx(grown.log_likelihood)


@pytest.mark.parametrize(
    "options", [{}, {"quasi": True}, {"given": {0: 0.2, 4: (0.9, None)}, "draws": 2000}]
)
def test_batches_join_at_any_thread_count(mixed, options):
    whole = mixed.draw(3000, seed=7, threads=1, **options)[0]
    cuts = itertools.pairwise([0, 1, 70, 1501, 3000])
    parts = [mixed.draw(b - a, seed=7, first_row=a, threads=2, **options)[0] for a, b in cuts]
    assert_array_equal(np.vstack(parts), whole)


@pytest.mark.parametrize("method", ["vine", "nprv", "gprv", "nnrv", "student"])
def test_fits_keep_their_bits_across_threads_and_files(mixed, method, tmp_path):
    u = mixed.sample(200, seed=8)
    one, many = (Vine.fit(u, method, threads=threads) for threads in (1, 16))
    assert one.to_bytes() == many.to_bytes()
    one.save(tmp_path / "model")
    for copy in (causant.load(tmp_path / "model"), pickle.loads(pickle.dumps(one))):
        assert_array_equal(copy.log_density(u), one.log_density(u))
        assert_array_equal(copy.sample(50, seed=1), one.sample(50, seed=1))
        assert repr(copy) == repr(one)
    assert_allclose(one.rosenblatt(one.inverse_rosenblatt(u)), u, 0, 1e-7)


def test_quasi_random_rows_fill_their_strata(mixed):
    ranks = mixed.rosenblatt(mixed.sample(256, quasi=True, seed=9))
    assert_array_equal(np.sort(np.floor(ranks * 256), axis=0).T, [np.arange(256)] * 5)


@pytest.fixture(scope="module")
def discrete_table(mixed):
    u = mixed.sample(1500, seed=10)
    size = pd.Categorical.from_codes((u[:, 2] * 3).astype(int), ["s", "m", "l"], ordered=True)
    return pd.DataFrame(
        {"count": stats.binom.ppf(u[:, 0], 3, 0.4), "flag": u[:, 1] > 0.6, "size": size}
    )


def test_a_discrete_vine_draws_its_own_probabilities(discrete_table):
    vine = Vine.fit(discrete_table, margins="empirical", discrete=["count"])
    cells = list(itertools.product(range(4), ["false", "true"], "sml"))
    probabilities = np.exp(vine.log_density(pd.DataFrame(cells, columns=vine.names)))
    assert probabilities.sum() == pytest.approx(1, abs=1e-9)
    drawn = [tuple(row) for row in vine.sample(2**14, quasi=True)]
    assert_allclose([drawn.count(cell) / 2**14 for cell in cells], probabilities, 0, 2e-3)
    ranks = vine.rosenblatt(vine.sample(3000, seed=1), seed=2)
    assert min(stats.kstest(column, "uniform").pvalue for column in ranks.T) > 1e-3
    given = vine.draw(2**14, {"size": "l", "count": 1}, seed=3)[0]
    no, yes = (probabilities[cells.index((1, flag, "l"))] for flag in ("false", "true"))
    assert np.mean(given[:, 1] == "true") == pytest.approx(yes / (no + yes), abs=0.02)


def test_a_rotated_truncated_discrete_vine_is_saved_whole(discrete_table):
    table = discrete_table.assign(
        x=np.random.default_rng(11).normal(size=1500) - discrete_table["count"]
    )
    vine = Vine.fit(table, margins="kernel", discrete=["count"], trees=2, families=["clayton"])
    assert set(vine.edges["rotation"]) & {90, 270}
    copy = causant.load(vine.to_bytes())
    assert isinstance(copy, Vine)
    assert_array_equal(copy.log_density(table), vine.log_density(table))
    assert_array_equal(copy.sample(200, seed=5), vine.sample(200, seed=5))


def test_twin_and_constant_columns(mixed):
    u = mixed.sample(300, seed=12)
    with pytest.warns(DataWarning, match="'0, 5'.*ended at its bound"):
        twins = Vine.fit(np.c_[u, u[:, 0]])
    assert np.all(np.isfinite(twins.sample(100)))
    with pytest.warns(DataWarning, match="'5' is constant"):
        constant = Vine.fit(np.c_[u, np.full(300, 0.1)], margins="kernel")
    assert set(constant.sample(100)[:, 5]) == {0.1}


def test_missing_cells(mixed):
    u = mixed.sample(200, seed=13)
    holed = np.vstack([[0.5, np.nan, 0.5, 0.5, 0.5], u])
    with pytest.raises(causant.Error, match="row 0, column '1' is missing"):
        mixed.log_density(holed)
    assert_array_equal(
        mixed.log_density(holed, missing="drop"), np.r_[np.nan, mixed.log_density(u)]
    )
    with pytest.warns(DataWarning, match="1 of 201"):
        assert Vine.fit(holed, missing="drop").log_likelihood == Vine.fit(u).log_likelihood


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda u: Vine.fit(u * 2), r"outside \[0, 1\].*'margins'"),
        (lambda u: Vine.fit(u[:2]), "at least 3 rows"),
        (lambda u: Vine.fit(u, families=["gausian"]), "nearest is 'gaussian'"),
        (lambda u: Vine.fit(u, families=["frank", "marshall_olkin"]), "name it alone"),
        (lambda u: Vine.fit(u, edges=[(0, 1), (1, 2), (0, 2)]), "closes a cycle"),
        (lambda u: Vine.fit(u, edges=[(0, 1), (1, 2)]), "2 edges, not 3"),
        (lambda u: Vine.fit(u, edges=[(0, 1), (1, 2), (2, 3), (0, 3, 1), (1, 3, 2)]), "proximity"),
        (lambda u: Vine.fit(u, structure="d", order=[0, 1, 1, 2]), "twice"),
        (lambda u: Vine.fit(u, "nnrv", trees=3), "at most 2 trees"),
        (lambda u: Vine.fit(u, memory_limit="1kb"), "needs"),
        (lambda u: Copula.fit(u), "takes 2 columns"),
        (lambda u: Copula("gumbel", [0.5]), r"theta of 'gumbel' must lie in \[1, 1000\]"),
        (lambda u: Copula("student", [0.5]), r"\(rho, nu\)"),
        (lambda u: Copula("frank", [np.nan]), "finite number"),
        (lambda u: Copula("frank", [1], 45), "0, 90, 180 or 270"),
        (lambda u: Copula("fgm", tau=0.5), "no nearer"),
        (lambda u: Copula("frank", [1]).cdf(u), "fitted on 2"),
        (lambda u: Copula("fgm", [1]).to_vinecopulib(), "has no family"),
        (lambda u: Density.gaussian([[1, 2], [2, 1]]), "not positive definite"),
        (lambda u: Vine.from_vinecopulib('{"structure": {"order": [1, 7]}}'), "not a vinecopulib"),
        (lambda u: Vine.from_vinecopulib("[" * 100_000), "100 levels of nesting"),
        (lambda u: causant.load(Vine.fit(u).to_bytes()[:-9]), "damaged"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(causant.Error, match=message):
        call(np.random.default_rng(14).random((50, 4)))


def test_a_failed_save_leaves_the_old_file(mixed, tmp_path):
    path = tmp_path / "model"
    Copula("frank", [2]).save(path)
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(causant.Error, match="model"):
            mixed.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == before
