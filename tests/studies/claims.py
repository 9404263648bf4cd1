"""What the thesis and the lecture claim of the measures and kernels, beside what we get."""

from functools import partial

import numpy as np
from harness import Study, data_file, percent, print_table
from numpy.typing import NDArray

import causant

Random = np.random.Generator


def renyi(study: Study) -> None:
    def replicate(random: Random) -> list[float]:
        x, noise = random.normal(size=(2, 5000))
        y = 0.6 * x + 0.8 * noise
        rdc = partial(causant.measure, method="rdc", seed=int(random.integers(2**31)))
        return [
            abs(rdc(x, y) - rdc(y, x)),
            rdc(x, noise),
            abs(rdc(np.exp(x), y**3) - rdc(x, y)),
            abs(rdc(1 / x, y) - rdc(x, y)),
            rdc(x, x**2),
            rdc(x, np.sin(3 * x)),
            rdc(x, y),
        ]

    claims = [
        ("symmetry: the gap on swapping", 0),
        ("independent variables", 0),
        ("the gap under rising maps", 0),
        ("the gap under x → 1/x", 0),
        ("y = x²", 1),
        ("y = sin 3x", 1),
        ("Gaussians with ρ = 0.6", 0.6),
    ]
    means = study.run("renyi", 100, replicate).mean(0)
    rows = [[*claim, f"{mean:.3f}"] for claim, mean in zip(claims, means, strict=True)]
    print_table("Rényi's properties, n = 5,000", ["property", "ideal", "`rdc`"], rows)


def feature_error(study: Study) -> None:
    counts = [64, 256, 1024, 4096]

    def replicate(name: str, feature_map: str, random: Random) -> list[float]:
        x = random.normal(size=(100, 10))
        kernel, seed = causant.Kernel(name), int(random.integers(2**31))
        gram = kernel.gram(x)
        maps = [kernel.features(x, count, feature_map=feature_map, seed=seed) for count in counts]
        return [np.linalg.norm(f @ f.T - gram) / np.linalg.norm(gram) for f in maps]

    cases = [("gaussian", kind) for kind in ("fourier", "orthogonal", "fastfood")]
    cases += [
        (name, "fourier") for name in ("laplacian", "cauchy", "matern", "arccos", "polynomial")
    ]
    rows = []
    for case in cases:
        errors = study.run(f"error {case}", 40, partial(replicate, *case)).mean(0)
        slope = np.polyfit(np.log(counts), np.log(errors), 1)[0]
        rows.append([*case, *(f"{error:.3f}" for error in errors), f"{slope:.2f}"])
    header = ["kernel", "`feature_map`", *map(str, counts), "slope (claimed: −0.5)"]
    print_table("Relative error of the Gram matrix, by number of features", header, rows)


def rotated(random: Random, degrees: float, n: int) -> tuple[NDArray[np.float64], ...]:
    """Uncorrelated at every angle, once standardised, but independent only at 0."""
    a = random.uniform(-2, 2, n) / np.sqrt(4 / 3)
    b = random.uniform(0.5, 1, n) * random.choice([-1, 1], n) / np.sqrt(7 / 12)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return cos * a - sin * b, sin * a + cos * b


def rotation(study: Study) -> None:
    methods, angles = ["pearson", "hsic", "hsnic", "power_divergence"], [0, 4.5, 9, 13.5, 22.5, 45]

    def replicate(degrees: float, random: Random) -> list[float]:
        x, y = rotated(random, degrees, 200)
        return [causant.test(x, y, method=method).p_value for method in methods]

    p = np.array(
        [study.run(f"rotation {angle}", 400, partial(replicate, angle)) for angle in angles]
    )
    rows = [
        [f"`{name}`", *map(percent, (p[:, :, k] <= 0.05).mean(1))] for k, name in enumerate(methods)
    ]
    print_table("Rejections by angle, n = 200", ["test", *(f"{angle}°" for angle in angles)], rows)


def bandwidth(study: Study) -> None:
    widths = [0.5, 1, 2, 5, 10]

    def replicate(random: Random) -> list[float]:
        x, noise = random.normal(size=(2, 2000))
        of = partial(causant.measure, x, 0.6 * x + 0.8 * noise)
        plain = [of(method="hsic", bandwidth=width) for width in widths]
        return plain + [of(method="hsnic", bandwidth=width, regulariser=1e-6) for width in widths]

    means = study.run("bandwidth", 20, replicate).mean(0).reshape(2, -1)
    rows = [
        [name, *(f"{value:.3g}" for value in row), f"{row.max() / row.min():.3g}"]
        for name, row in zip(["`hsic`", "`hsnic`"], means, strict=True)
    ]
    title = "By bandwidth, for Gaussians with ρ = 0.6 (mean square contingency 0.5625), n = 2,000"
    print_table(title, ["measure", *map(str, widths), "largest over least"], rows)


def digoxin(_: Study) -> None:
    table = causant.read_csv(data_file("graphs/digoxin/data.csv"))
    methods = {
        "fisher_z": {},
        "hscic": {"permutations": 9999},
        "hsncic": {"permutations": 9999},
        "kci": {},
    }
    rows = [
        [
            f"{x} ⊥ {y} given {z}",
            *(
                f"{causant.test(table[x], table[y], table[z], method, **options).p_value:.2g}"
                for method, options in methods.items()
            ),
        ]
        for x, y, z in ("DUC", "CDU", "CUD")
    ]
    print_table("Digoxin: p-values", ["hypothesis", *(f"`{name}`" for name in methods)], rows)


def made_up_translations(random: Random, count: int) -> tuple[list[str], list[str]]:
    """Short texts on five topics, and each word for word in a second made-up language."""
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    words = [
        ["".join(random.choice(letters, random.integers(3, 9))) for _ in range(300)] for _ in "xy"
    ]
    topics = random.dirichlet(np.full(300, 0.3), 5)
    drawn = [random.choice(300, 12, p=topics[random.integers(5)]) for _ in range(count)]
    first, second = ([" ".join(language[k] for k in text) for text in drawn] for language in words)
    return first, second


def texts(study: Study) -> None:
    kernels = ["words", "spectrum(length=4)"]

    def replicate(count: int, random: Random) -> list[float]:
        first, second = made_up_translations(random, count)
        pairs = second, list(random.permutation(second))
        return [
            causant.test(first, y, kernel=k, permutations=199).p_value
            for k in kernels
            for y in pairs
        ]

    rows = []
    for count in (10, 50):
        rates = (study.run(f"texts {count}", 400, partial(replicate, count)) <= 0.05).mean(0)
        rows += [
            [f"`{k}`", count, *map(percent, rates[2 * j : 2 * j + 2])]
            for j, k in enumerate(kernels)
        ]
    print_table(
        "Rejections by `hsic` on generated texts", ["kernel", "texts", "paired", "shuffled"], rows
    )


def main() -> None:
    study = Study()
    parts = {
        part.__name__: part for part in (renyi, feature_error, rotation, bandwidth, digoxin, texts)
    }
    for name in study.methods(parts):
        parts[name](study)


if __name__ == "__main__":
    main()
