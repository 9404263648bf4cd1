"""Copulas: agreement and held-out fit beside pyvinecopulib, and the thesis's experiments."""

import itertools
import warnings

import mpmath
import numpy as np
import pandas as pd
from harness import Study, data_file, percent, print_table
from numpy.typing import NDArray
from scipy import stats

import causant
from causant import Copula, Margin, Vine

Array = NDArray[np.float64]

FAMILIES = ["gaussian", "student", "clayton", "gumbel", "frank", "joe"]
# The thesis's simplified vine, NNRV and GPRV, with two trees.
PRINTED = {
    "weather": (0.789, 0.771, 1.312),
    "cloud_ranks": (8.899, 9.013, 9.335),
    "housing": (3.975, 4.246, 4.487),
    "uranium": (0.006, 0.016, 0.022),
}
# Parameters up to the ends of pyvinecopulib's ranges.
SHARED = {
    "gaussian": [[-0.99, 0.2, 0.9]],
    "student": [[-0.95, 0.5], [2, 4, 7.3, 50]],
    "clayton": [[0.01, 2, 28]],
    "gumbel": [[1, 2, 50]],
    "frank": [[-35, -3, 0.1, 35]],
    "joe": [[1, 2, 30]],
    "bb1": [[0.1, 2, 7], [1, 2, 7]],
    "bb6": [[1, 2, 6], [1, 2, 8]],
    "bb7": [[1, 2, 6], [0.1, 2, 25]],
    "bb8": [[1, 3, 8], [0.1, 0.7, 1]],
    "tawn": [[0.3, 1], [0.8], [1, 3, 60]],
}


def table(name: str) -> pd.DataFrame:
    return pd.read_csv(data_file(f"tables/{name}.csv"))


def halves(u: Array, random: np.random.Generator) -> list[Array]:
    return np.array_split(random.permutation(u), 2)


def mean_and_error(values: Array) -> str:
    return f"{values.mean():.3f} ± {stats.sem(values):.3f}"


def mark(is_met: bool) -> str:
    return "" if is_met else " **missed**"


def exact_cdf(family: str, p: list, u: mpmath.mpf, v: mpmath.mpf) -> mpmath.mpf:
    """The Archimedean and extreme-value families, from their definitions."""
    log, exp = mpmath.log, mpmath.exp
    if family == "tawn":
        x, y = -p[0] * log(u), -p[1] * log(v)
        return u * v * exp(x + y - (x ** p[2] + y ** p[2]) ** (1 / p[2]))
    t, d = [*p, 1][:2]
    if family == "frank":
        return -log(1 + mpmath.expm1(-t * u) * mpmath.expm1(-t * v) / mpmath.expm1(-t)) / t
    if family == "gumbel":
        return exp(-(((-log(u)) ** t + (-log(v)) ** t) ** (1 / t)))
    if family in ("clayton", "bb1"):
        return (1 + ((u**-t - 1) ** d + (v**-t - 1) ** d) ** (1 / d)) ** (-1 / t)
    if family == "bb8":
        rest = (1 - (1 - d * u) ** t) * (1 - (1 - d * v) ** t) / (1 - (1 - d) ** t)
        return (1 - (1 - rest) ** (1 / t)) / d
    a, b = 1 - (1 - u) ** t, 1 - (1 - v) ** t
    if family == "bb7":
        return 1 - (1 - (a**-d + b**-d - 1) ** (-1 / d)) ** (1 / t)
    return 1 - (1 - exp(-(((-log(a)) ** d + (-log(b)) ** d) ** (1 / d)))) ** (1 / t)


def exact_value(family: str, parameters: tuple, operation: str, point: Array) -> float:
    if family == "student" and operation == "cdf":
        rho, nu = parameters
        x, y = (
            mpmath.findroot(lambda t, p=p: student_cdf(t, nu) - p, stats.t.ppf(p, nu))
            for p in point
        )

        def integrand(t):
            scale = mpmath.sqrt((1 - rho**2) * (nu + t * t) / (nu + 1))
            return (1 + t * t / nu) ** (-(nu + 1) / 2) * student_cdf((y - rho * t) / scale, nu + 1)

        cuts = sorted({min(x, cut) for cut in (-10, 0, y / rho, x)})
        return float(
            mpmath.quad(integrand, [-mpmath.inf, *cuts])
            / mpmath.beta(nu / 2, 0.5)
            / mpmath.sqrt(nu)
        )
    if family in ("gaussian", "student"):
        return np.nan
    with mpmath.workdps(200):
        p = [mpmath.mpf(value) for value in parameters]
        order = {"cdf": (0, 0), "h1": (1, 0), "h2": (0, 1), "density": (1, 1)}[operation]
        return float(
            mpmath.diff(lambda u, v: exact_cdf(family, p, u, v), [*map(mpmath.mpf, point)], order)
        )


def student_cdf(t: mpmath.mpf, nu: float) -> mpmath.mpf:
    tail = mpmath.betainc(nu / 2, 0.5, 0, nu / (nu + t * t), regularized=True) / 2
    return tail if t < 0 else 1 - tail


def gap(a: Array, b: Array) -> Array:
    """Absolute or relative, whichever is less."""
    return np.nan_to_num(np.abs(a - b) / np.maximum(1, np.abs(b)), nan=np.inf)


def agreement(_: Study) -> None:
    import pyvinecopulib as pv

    rows = []
    for family, ranges in SHARED.items():
        count, differing, worst = 0, 0, 0.0
        for parameters in itertools.product(*ranges):
            ours = Copula(family, parameters)
            peer = pv.Bicop.from_json(ours.to_vinecopulib())
            u = np.vstack([np.random.default_rng(0).random((100, 2)), ours.sample(100)])
            values = {
                "cdf": (ours.cdf(u), peer.cdf(u)),
                "density": (np.exp(ours.log_density(u)), peer.pdf(u)),
                "h1": (ours.h1(u), peer.hfunc1(u)),
                "h2": (ours.h2(u), peer.hfunc2(u)),
            }
            for operation, (mine, theirs) in values.items():
                gaps = gap(mine, theirs)
                count, differing = count + len(gaps), differing + np.sum(gaps > 1e-8)
                if gaps.max() > 1e-8:
                    exact = exact_value(family, parameters, operation, u[gaps.argmax()])
                    worst = max(worst, gap(mine[gaps.argmax()], exact))
        error = f"{worst:.0e}{mark(worst < 1e-8)}" if differing else ""
        rows.append([f"`{family}`", count, differing, error])
    header = ["family", "values", "differing by 1e-8", "our error at the worst, by mpmath"]
    print_table("Agreement with pyvinecopulib", header, rows)


def held_out(study: Study) -> None:
    import pyvinecopulib as pv

    rows = []
    for name in ("daxreturns", "uranium", "loss", "weather", "housing"):
        u = causant.pseudo_observations(
            table(name).drop(columns=["limit", "censored"], errors="ignore")
        )
        for label, ours, theirs in (
            ("parametric", FAMILIES, FAMILIES),
            ("nonparametric", ["nonparametric"], ["tll"]),
        ):

            def scores(random, u=u, ours=ours, theirs=theirs):
                train, test = halves(u, random)
                controls = pv.FitControlsVinecop(
                    family_set=[getattr(pv.BicopFamily, f) for f in theirs]
                )
                peer = pv.Vinecop.from_data(train, controls=controls)
                return Vine.fit(train, families=ours).log_density(test).mean(), peer.loglik(
                    test
                ) / len(test)

            mine, peers = study.run(f"held out {name} {label}", 10, scores).T
            is_met = np.mean(mine - peers) > -2 * stats.sem(mine - peers) - 5e-4
            rows.append(
                [
                    name,
                    label,
                    f"{mine.mean():.3f}",
                    f"{peers.mean():.3f}",
                    mean_and_error(mine - peers) + mark(is_met),
                ]
            )
    header = ["data", "pair copulas", "ours", "pyvinecopulib", "difference"]
    print_table("Held-out log-likelihood of a row, over 10 halvings", header, rows)


def two_tree_scores(train: Array, test: Array, **options: object) -> list[float]:
    fits = (
        Vine.fit(train, method, families=["gaussian"], trees=2, **options)
        for method in ("vine", "nnrv", "gprv")
    )
    return [vine.log_density(test).mean() for vine in fits]


def conditional(study: Study) -> None:
    rows = []
    for name, printed in PRINTED.items():
        u = causant.pseudo_observations(table(name))
        scores = study.run(
            f"two trees {name}", 50, lambda random, u=u: two_tree_scores(*halves(u, random))
        )
        gain = scores[:, 2] - scores[:, 0]
        is_met = gain.mean() > (-2 if name == "uranium" else 2) * stats.sem(gain)
        means = [
            f"{ours:.3f} ({theirs})"
            for ours, theirs in zip(scores.mean(axis=0), printed, strict=True)
        ]
        rows.append(
            [name, *means, mean_and_error(gain) + mark(is_met), f"{np.sum(gain > 0)} of 50"]
        )
    header = ["data", "simplified", "NNRV", "GPRV", "GPRV's gain", "splits won"]
    print_table("Test log-likelihood with two trees, over 50 halvings (the thesis's)", header, rows)


def synthetic(study: Study) -> None:
    def scores(random, n):
        z, (x, noise) = random.uniform(-6, 6, n + 5000), random.normal(size=(2, n + 5000))
        rho = 0.75 * np.sin(z)
        y = rho * x + np.sqrt(1 - rho**2) * noise
        true = (y**2 - noise**2 - np.log1p(-(rho**2))) / 2
        u = causant.pseudo_observations(np.c_[x, y, z])
        return [*two_tree_scores(u[:n], u[n:], edges=[(0, 2), (1, 2)]), true[n:].mean()]

    rows = []
    for n in (100, 1000):
        means = study.run(f"synthetic n={n}", 50, lambda random, n=n: scores(random, n)).mean(
            axis=0
        )
        share = means[2] / means[3]
        rows.append(
            [n, *(f"{mean:.3f}" for mean in means), percent(share) + mark(n < 1000 or share >= 0.8)]
        )
    header = ["training rows", "simplified", "NNRV", "GPRV", "true density", "GPRV's share"]
    print_table("Test log-likelihood on the synthetic data, over 50 runs", header, rows)


def adaptation(study: Study) -> None:
    white, red = table("wine_quality_white"), table("wine_quality_red")

    def errors(random):
        source = white.sample(1000, random_state=random)
        shuffled = red.sample(frac=1, random_state=random)
        target, test = shuffled[:1000].astype(float), shuffled[1000:]
        target.loc[target.index[50:], "quality"] = np.nan
        vine = Vine.fit(source, "nprv", margins="empirical", trees=1)
        adapted = vine.adapt(source, target)
        models = vine, adapted, vine.adapt(source, target.drop(columns="quality"))
        misses = [model.predict(test, "quality")["mean"] - test["quality"] for model in models]
        nmse = [np.mean(miss**2) / test["quality"].var() for miss in misses]
        return [*nmse, len(adapted.changed_margins), len(adapted.changed_edges)]

    alone, labelled, unlabelled, margins, edges = study.run("wine", 30, errors).T
    is_met = np.mean(alone - labelled) > 2 * stats.sem(alone - labelled)
    row = [
        mean_and_error(alone),
        mean_and_error(labelled) + mark(is_met),
        mean_and_error(unlabelled),
    ]
    header = [
        "source alone",
        "adapted, 5% labelled",
        "adapted, unlabelled",
        "margins refitted",
        "edges refitted",
    ]
    print_table(
        "NMSE of red wine's quality from white wine, over 30 runs",
        header,
        [[*row, f"{margins.mean():.1f}", f"{edges.mean():.1f}"]],
    )


def censoring(_: Study) -> None:
    claims = table("loss")
    margins = (
        Margin.fit(claims[["loss"]]),
        Margin.fit(claims[["loss", "censored"]], censored={"loss": "censored"}),
    )
    row = [f"{margin.quantiles(0.995)[0]:,.0f}" for margin in margins]
    print_table("The 99.5% claim of the loss data", ["censoring ignored", "Kaplan-Meier"], [row])


def main() -> None:
    warnings.simplefilter("ignore", causant.DataWarning)
    study = Study()
    parts = {
        part.__name__: part
        for part in (agreement, held_out, conditional, synthetic, adaptation, censoring)
    }
    for name in study.methods(parts):
        parts[name](study)


if __name__ == "__main__":
    main()
