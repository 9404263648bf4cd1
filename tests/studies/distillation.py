"""The four synthetic experiments on distillation in Lopez-Paz's thesis, section 8.1.4."""

import numpy as np
from harness import Study, print_table

from causant import Predictor

TRAIN, TEST, COLUMNS, RELEVANT, RUNS = 200, 10_000, 50, 3, 100
ROWS = TRAIN + TEST


def clean_labels(random, alpha):
    x = random.normal(size=(ROWS, COLUMNS))
    margin = x @ alpha
    return x, margin, margin + random.normal(size=ROWS) > 0


def clean_features(random, alpha):
    clean = random.normal(size=(ROWS, COLUMNS))
    return clean + random.normal(size=clean.shape), clean, clean @ alpha > 0


def relevant_features(random, alpha):
    x = random.normal(size=(ROWS, COLUMNS))
    chosen = random.permutation(COLUMNS)[:RELEVANT]
    return x, x[:, chosen], x[:, chosen] @ alpha[chosen] > 0


def relevant_in_each_row(random):
    x = random.normal(size=(ROWS, COLUMNS))
    return x, random.random(x.shape).argpartition(RELEVANT)[:, :RELEVANT]


def masked_features(random, alpha):
    """The teacher sees the row with zeros in place of what is irrelevant to it."""
    x, chosen = relevant_in_each_row(random)
    masked = np.zeros_like(x)
    np.put_along_axis(masked, chosen, np.take_along_axis(x, chosen, 1), 1)
    return x, masked, masked @ alpha > 0


def largest_features(random, alpha):
    """A row's largest values are the relevant ones, and the classes are of equal size.

    The author's code has this form in a comment.
    """
    x = random.normal(size=(ROWS, COLUMNS))
    largest = np.sort(x)[:, -RELEVANT:]
    margin = largest @ alpha[:RELEVANT]
    return x, largest, margin > np.median(margin)


def bare_features(random, alpha):
    """The teacher sees the three relevant values, and not which columns they come from."""
    x, chosen = relevant_in_each_row(random)
    values = np.take_along_axis(x, chosen, 1)
    return x, values, np.sum(values * alpha[chosen], axis=1) > 0


EXPERIMENTS = [
    ("1. clean labels", clean_labels, (96, 88, 95)),
    ("2. clean features", clean_features, (90, 68, 70)),
    ("3. relevant features", relevant_features, (98, 89, 97)),
    ("4. three at random in each row", bare_features, (96, 55, 56)),
    ("4. the same, in place among zeros", masked_features, (96, 55, 56)),
    ("4. the three largest of each row", largest_features, (96, 55, 56)),
]


def accuracies(draw, random):
    x, privileged, y = draw(random, random.normal(size=COLUMNS))
    teacher = Predictor.fit(privileged[:TRAIN], y[:TRAIN], "logistic")
    regular = Predictor.fit(x[:TRAIN], y[:TRAIN], "logistic")
    # Soft labels keep the student's slopes finite, so it needs next to no penalty.
    taught = {"penalty": 1e-4, "teacher": teacher, "privileged": privileged[:TRAIN], "imitation": 1}
    student = Predictor.distil(x[:TRAIN], y[:TRAIN], "logistic", **taught)
    models = (teacher, privileged), (regular, x), (student, x)
    return [100 * np.mean(model.predict(rows[TRAIN:]) == y[TRAIN:]) for model, rows in models]


def report(study: Study) -> None:
    rows = []
    for name, draw, published in EXPERIMENTS:
        runs = study.run(f"distillation {name}", RUNS, lambda r, draw=draw: accuracies(draw, r))
        ours = [
            f"{mean:.1f} ± {spread:.1f}"
            for mean, spread in zip(runs.mean(0), runs.std(0), strict=True)
        ]
        gap = np.abs(runs.mean(0) - published).max()
        rows.append([name, *ours, " / ".join(map(str, published)), f"{gap:.1f}"])
    header = ["experiment", "privileged", "regular", "distilled", "published", "largest gap"]
    print_table(f"Accuracy in percent, over {RUNS} draws", header, rows)


if __name__ == "__main__":
    report(Study())
