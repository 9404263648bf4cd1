"""Components beside the thesis's and the lecture's results.

Parts, for --method: rate, halves, autoencoder, wines, ica, distillation.
"""

import functools
import warnings

import numpy as np
from distillation import report as report_distillation
from harness import Study, data_file, percent, print_table
from scipy.sparse.linalg import svds
from sklearn.decomposition import FastICA
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier

import causant
from causant import Transform


def mean_and_error(values, digits=3):
    error = np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):.{digits}f} ± {error:.{digits}f}"


def rate(study):
    """Figure 5.3. K̂ and M̂ are rebuilt from the fitted components; those past 200 hardly count."""
    n, regulariser, counts = 1000, 1e-3, [100, 200, 400, 800, 1600]

    def norm(matrix):
        return svds(matrix, 1, return_singular_vectors=False, tol=1e-4, random_state=0)[0]

    def regularised(gram):
        return np.linalg.solve(gram + n * regulariser * np.eye(n), gram)

    def errors(random):
        x, y = random.normal(size=(2, n, 10))
        grams = [causant.Kernel().gram(view) for view in (x, y)]
        grams = [g - g.mean(axis=0) - g.mean(axis=1)[:, None] + g.mean() for g in grams]
        exact = regularised(grams[0]) @ regularised(grams[1])
        found = []
        for count in counts:
            seed = random.integers(2**31)
            options = {"features": count, "components": min(count, 200), "seed": seed}
            scores = Transform.fit(x, **options).apply(x)
            cca = Transform.fit(x, y, "cca", regulariser=regulariser, **options)
            weights = cca.regularised_correlations**2 / cca.correlations / (n - 1)
            near = cca.apply(x) * weights @ cca.apply_y(y).T
            found.append([norm(scores @ scores.T - grams[0]), norm(near - exact)])
        return found

    means = study.run("rate", 4, errors).mean(axis=0).T
    rows = [
        [
            name,
            *(f"{e:.3g}" for e in error),
            f"{np.polyfit(np.log(counts), np.log(error), 1)[0]:.2f}",
        ]
        for name, error in zip(["RPCA, ‖K̂ − K‖", "RCCA, ‖M̂ − M‖"], means, strict=True)
    ]
    print_table(
        "Error by number of features; the theory's slope is −0.5", ["", *counts, "slope"], rows
    )


@functools.cache
def digits():
    return (
        np.asarray(causant.read_csv(data_file("tables/mnist_5k.csv")), dtype=float)[:, :784] / 255
    )


def split_digits(random):
    return np.split(digits()[random.permutation(5000)], [4000])


def halves(study):
    """Table 5.2. Only the linear baseline has a tuned regulariser."""
    methods = {
        "linear": ({}, "28.0"),
        "linear, `regulariser` 0.001": ({"regulariser": 1e-3}, ""),
        "1,000 Fourier features": ({"features": 1000}, "36.31"),
        "1,000 Nyström features": ({"features": 1000, "feature_map": "nystrom"}, "41.68"),
    }

    def sides(rows):
        return [half.reshape(-1, 392) for half in np.split(rows.reshape(-1, 28, 28), 2, axis=2)]

    def sums(random):
        train, (left, right) = map(sides, split_digits(random))
        seed, found = random.integers(2**31), []
        for options, _ in methods.values():
            fitted = Transform.fit(*train, "cca", components=50, seed=seed, **options)
            correlations = np.corrcoef(fitted.apply(left).T, fitted.apply_y(right).T)
            found.append(np.trace(correlations[:50, 50:]))
        return found

    found = study.run("halves", 3, sums)
    rows = [
        [name, mean_and_error(column, 1), published]
        for column, (name, (_, published)) in zip(found.T, methods.items(), strict=True)
    ]
    header = ["`cca`", "4,000 training rows", "thesis, 54,000"]
    print_table("Sum of 50 held-out correlations between the digits' halves", header, rows)


def autoencoder(study):
    methods = {
        "linear `pca`": {},
        "2,000 Fourier features": {"method": "autoencoder", "features": 2000},
        "1,000 Nyström features": {
            "method": "autoencoder",
            "features": 1000,
            "feature_map": "nystrom",
        },
    }

    def errors(random):
        train, test = split_digits(random)
        total = np.sum((test - train.mean(axis=0)) ** 2)
        fits = (Transform.fit(train, components=20, **options) for options in methods.values())
        return [np.sum((fitted.reconstruct(test) - test) ** 2) / total for fitted in fits]

    found = study.run("autoencoder", 2, errors).mean(axis=0)
    rows = zip(methods, map(percent, found), strict=True)
    print_table("1,000 unseen digits from 20 components", ["method", "variance lost"], rows)


def wines(study):
    table = np.asarray(causant.read_csv(data_file("tables/wine.csv")), dtype=float)
    x, labels = table[:, :13], table[:, 13].astype(int).astype(str)
    methods = ["kdr", "gkdr", "sir", "pls"]

    def accuracies(random):
        folds = list(
            StratifiedKFold(10, shuffle=True, random_state=random.integers(2**31)).split(x, labels)
        )
        right = np.zeros((len(methods), 2))
        for k, method in enumerate(methods):
            once = Transform.fit(x, labels, method).apply(x)
            for train, test in folds:
                refitted = Transform.fit(x[train], labels[train], method).apply(x)
                for j, plane in enumerate((once, refitted)):
                    nearest = KNeighborsClassifier(5).fit(plane[train], labels[train])
                    right[k, j] += np.sum(nearest.predict(plane[test]) == labels[test])
        return 100 * right / len(x)

    found = study.run("wines", 20, accuracies)
    rows = [
        [f"`{method}`", mean_and_error(found[:, k, 0], 1), mean_and_error(found[:, k, 1], 1)]
        for k, method in enumerate(methods)
    ]
    header = ["method", "plane of all rows, %", "plane refitted in each fold, %"]
    print_table("Five nearest neighbours among the wines, by ten folds", header, rows)


SOURCES = {
    "skewed": lambda random, size: random.gamma(4, size=size),
    "bimodal": lambda random, size: (
        random.normal(size=size) + 4 * (random.uniform(size=size) < 0.3)
    ),
    "nearly Gaussian": lambda random, size: (
        random.normal(size=size) + 2 * (random.uniform(size=size) < 0.25)
    ),
    "heavy tails": lambda random, size: random.standard_t(5, size=size),
    "uniform": lambda random, size: random.uniform(size=size),
}


def amari_error(product):
    """0 for a scaled permutation, and at most 1."""
    p, m = np.abs(product), len(product)
    spread = sum(np.sum(p.sum(axis) / p.max(axis) - 1) for axis in (0, 1))
    return spread / (2 * m * (m - 1))


def ica(study):
    def errors(draw, random):
        sources = draw(random, (1000, 4))
        left, right = (np.linalg.qr(random.normal(size=(4, 4)))[0] for _ in range(2))
        mixing = left @ np.diag(random.uniform(1, 2, 4)) @ right
        x = sources @ mixing
        weights = [Transform.fit(x, method=name).weights for name in ("kernel_ica", "fast_ica")]
        weights.append(FastICA(random_state=0).fit(x).components_.T)
        return [100 * amari_error(mixing @ w) for w in weights]

    rows = []
    for name, draw in SOURCES.items():
        found = study.run(f"ica {name}", 40, functools.partial(errors, draw))
        rows.append([name, *(mean_and_error(column, 1) for column in found.T)])
    header = ["sources", "`kernel_ica`", "`fast_ica`", "scikit-learn's FastICA"]
    print_table("100 × Amari error of 4 sources in 1,000 rows", header, rows)


if __name__ == "__main__":
    # FastICA does not converge on some nearly Gaussian sources, and its error shows that.
    warnings.filterwarnings("ignore", ".*did not converge")
    study = Study()
    parts = {p.__name__: p for p in (rate, halves, autoencoder, wines, ica)}
    parts["distillation"] = report_distillation
    for name in study.methods(parts):
        parts[name](study)
