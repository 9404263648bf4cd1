"""Accuracy of the direction methods on the public pairs, and on fresh synthetic ones."""

import argparse
import functools
import itertools
import zlib
from dataclasses import dataclass

import numpy as np
from harness import Study, data_file, percent, print_table
from numpy.typing import NDArray

import causant

Array = NDArray[np.float64]

SIMULATED = ["AN", "LS", "MN-U", "SIM", "SIM-G"]
REAL = "tuebingen"
METHODS = {
    **{name: {"method": name} for name in ["auto", "evidence", "rcc", "ncc", "anm", "pnl", "loci"]},
    "loci-independence": {"method": "loci", "criterion": "independence"},
    "loci-gaussian": {"method": "loci", "criterion": "likelihood", "noise": "gaussian"},
    "bqcd": {"method": "bqcd"},
    "igci": {"method": "igci"},
    "igci-slope": {"method": "igci", "estimator": "slope"},
    "igci-gaussian": {"method": "igci", "reference": "gaussian"},
    **{name: {"method": name} for name in ["lingam", "gaussianity", "reci"]},
}
# Mean of nine simulated suites / all real pairs. The thesis used earlier versions of those.
PUBLISHED = {
    "rcc": "– / 82",
    "ncc": "– / 79",
    "bqcd": "84 / 77",
    "loci-independence": "91 / 77 (ROCHE)",
    "loci-gaussian": "88 / 63 (LOCI)",
}
LABELS = ["x_causes_y", "y_causes_x", "confounded", "independent"]
# No model was trained on this seed's pairs.
FRESH_SEED = 1000


@dataclass
class Suite:
    pairs: list[tuple[Array, Array]]  # The cause first.
    weights: Array
    sources: NDArray[np.int64]


@functools.cache
def suite(name: str) -> Suite:
    """The pairs of one source are numbered in a row, and share a weight of at most 1 equally."""
    meta = np.loadtxt(data_file(f"pairs/{name}/pairmeta.txt"))
    pairs, sources, shared = [], [], 0.0
    for (number, cause, _, effect, _, weight), last in zip(meta, np.roll(meta, 1, 0), strict=True):
        columns = np.loadtxt(data_file(f"pairs/{name}/pair{int(number):04}.txt")).T
        pairs.append((columns[int(cause) - 1], columns[int(effect) - 1]))
        is_new = number != last[0] + 1 or abs(weight - last[5]) > 0.002 or shared > 0.99
        shared = weight if is_new else shared + weight
        sources.append(is_new)
    return Suite(pairs, meta[:, 5], np.cumsum(sources) - 1)


def scores_of(judge, name: str) -> Array:
    """One column order is enough once the other is seen to negate the scores."""
    pairs = suite(name).pairs
    scores = judge(pairs).score
    assert np.array_equal(judge([(y, x) for x, y in pairs[::10]]).score, -scores[::10])
    return scores


def hits(scores: Array) -> Array:
    return (np.sign(scores) + 1) / 2


def accuracy(scores: Array, name: str) -> float:
    return float(np.average(hits(scores), weights=suite(name).weights))


def with_interval(scores: Array, name: str) -> str:
    """Wilson's 95% interval, counting each source as one observation of its total weight."""
    weights = np.bincount(suite(name).sources, suite(name).weights)
    share, spread = accuracy(scores, name), 1.96**2 * np.sum(weights**2) / np.sum(weights) ** 2
    half = np.sqrt(max(spread * share * (1 - share), 0) + spread**2 / 4)
    low, high = 100 * (share + spread / 2 + np.array([-half, half])) / (1 + spread)
    return f"{100 * share:.0f} ({abs(low):.0f}–{high:.0f})"


def accuracy_at_rate(scores: Array, rate: float) -> float:
    """On the surest real pairs that make up this share of the weight."""
    order = np.argsort(-np.abs(scores), kind="stable")
    weights = suite(REAL).weights[order]
    taken = np.clip(rate * weights.sum() - (np.cumsum(weights) - weights), 0, weights)
    return float(np.average(hits(scores[order]), weights=taken))


def public_pairs(study: Study) -> None:
    rates = [0.2, 0.4, 0.6, 0.8, 1.0]
    accuracies, curves = [], []
    for method in study.methods(METHODS):
        judge = functools.partial(
            causant.direction_pairs, threads=study.flags.jobs, **METHODS[method]
        )
        scores = {name: scores_of(judge, name) for name in [*SIMULATED, REAL]}
        mean = np.mean([accuracy(scores[name], name) for name in SIMULATED])
        cells = [with_interval(each, name) for name, each in scores.items()]
        accuracies.append(
            [method, *cells[:-1], f"{100 * mean:.1f}", cells[-1], PUBLISHED.get(method, "")]
        )
        curves.append([method, *(percent(accuracy_at_rate(scores[REAL], r), 0) for r in rates)])
    header = ["method", *SIMULATED, "mean", "real", "published"]
    print_table("Weighted accuracy in percent, with 95% intervals", header, accuracies)
    header = ["method", *(percent(rate, 0) for rate in rates)]
    print_table("Accuracy on the real pairs, by decision rate", header, curves)


def sources_left_out(study: Study) -> None:
    """Each source is judged by the weights of auto's members that fit the other sources best."""
    real = suite(REAL)
    votes = np.array([causant.direction(x, y).votes["log_odds"] for x, y in real.pairs])
    factors = np.array(list(itertools.product([0, 0.5, 1, 2], repeat=votes.shape[1])))
    log_odds = factors @ votes.T
    losses = np.logaddexp(0, -log_odds) * real.weights
    held_out = np.empty(len(votes))
    for source in np.unique(real.sources):
        is_out = real.sources == source
        held_out[is_out] = log_odds[losses[:, ~is_out].sum(1).argmin(), is_out]
    rows = [
        ["as shipped", with_interval(votes.sum(1), REAL)],
        ["refitted without each source", with_interval(held_out, REAL)],
    ]
    print_table("auto on the real pairs", ["weights", "accuracy"], rows)


def fresh_pairs(recipes: list[str], count: int, rows: int, **options) -> list[tuple[Array, Array]]:
    """Each set of options gets pairs of its own."""
    seed = FRESH_SEED + zlib.crc32(repr((rows, options)).encode())
    return [
        causant.generate_pair(recipes[k % len(recipes)], seed=seed, index=k, rows=rows, **options)
        for k in range(count)
    ]


def calibration(study: Study) -> None:
    recipes = ["wide", "natural", "process"]
    groups = {
        f"synthetic, n = {rows:,}": (fresh_pairs(recipes, 900, rows), np.ones(900))
        for rows in (100, 1000)
    }
    groups["simulated suites"] = [p for name in SIMULATED for p in suite(name).pairs], np.ones(500)
    groups["real"] = suite(REAL).pairs, suite(REAL).weights
    edges = [0.5, 0.7, 0.9, 0.97, 1]
    rows = []
    for group, (pairs, weights) in groups.items():
        scores = causant.direction_pairs(pairs, threads=study.flags.jobs).score
        stated = (1 + np.abs(scores)) / 2
        bins = np.digitize(stated, edges[1:-1])
        rows.append([group])
        for inside in bins == np.arange(len(edges) - 1)[:, None]:
            means = np.array([stated, hits(scores)]) @ (weights * inside)
            means *= 100 / max(weights @ inside, 1e-9)
            rows[-1].append(f"{means[0]:.0f} / {means[1]:.0f} ({inside.sum()})")
    header = ["pairs", *(f"{low:g} to {high:g}" for low, high in itertools.pairwise(edges))]
    print_table("auto's stated probability / how often it is right (pairs)", header, rows)


def undecided(study: Study) -> None:
    random = np.random.default_rng(FRESH_SEED)
    rows = []
    for n in (100, 1000):
        cause, noise = random.normal(size=(2, 400, n))
        effect = cause * random.uniform(0.3, 2, (400, 1)) + noise
        groups = [
            fresh_pairs(["wide"], 400, n, relation="independent"),
            zip(cause, effect, strict=True),
            fresh_pairs(["wide"], 400, n),
        ]
        results = [causant.direction_pairs(pairs, threads=study.flags.jobs) for pairs in groups]
        shares = [np.mean(np.array(each.pairs["decision"]) == "undecided") for each in results]
        rows.append([n, *map(percent, shares)])
    header = ["n", "independent", "linear Gaussian", "causal"]
    print_table("Pairs that auto leaves undecided", header, rows)


def other_labels(study: Study) -> None:
    classifier = causant.Classifier.pretrained("evidence")
    rows = []
    for label in LABELS:
        pairs = fresh_pairs(["wide", "natural", "process"], 450, 500, relation=label)
        found = np.array(classifier.apply(pairs, threads=study.flags.jobs).pairs["label"])
        rows.append([label, *(percent(np.mean(found == each), 0) for each in LABELS)])
    print_table("The labels that evidence gives synthetic pairs, n = 500", ["truth", *LABELS], rows)
    rows = []
    for method in ("autoregression", "rcc"):
        rows.append([method])
        for n in (200, 1000):
            series = [x for x, _ in fresh_pairs(["series"], 500, n)]
            scores = np.array([causant.arrow_of_time(x, method).score for x in series])
            rows[-1].append(percent(hits(scores).mean()))
    print_table("The arrow of time of synthetic series", ["method", "n = 200", "n = 1,000"], rows)


def training_seeds(study: Study) -> None:
    """Seed 0 is the pretrained model's."""
    rows = []
    for method in [name for name in study.methods(METHODS) if name in ("rcc", "ncc")]:
        found = []
        for seed in range(5):
            if seed == 0:
                model = causant.Classifier.pretrained(method)
            else:
                model = causant.Classifier.train(method=method, seed=seed, threads=study.flags.jobs)
            names = [*SIMULATED, REAL]
            found.append([accuracy(scores_of(model.apply, name), name) for name in names])
        simulated, real = np.mean(np.array(found)[:, :-1]), np.array(found)[:, -1]
        rows.append(
            [method, percent(simulated), percent(real.mean()), " ".join(map(percent, real))]
        )
    header = ["method", "simulated", "real", "real, by seed"]
    print_table("Mean accuracy over five training seeds", header, rows)


PARTS = [public_pairs, sources_left_out, calibration, undecided, other_labels, training_seeds]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--part",
        nargs="+",
        choices=[part.__name__ for part in PARTS],
        help="only these; by default all but training_seeds, which takes minutes",
    )
    study = Study(parser)
    for part in PARTS:
        if part.__name__ in study.flags.part if study.flags.part else part != training_seeds:
            part(study)
