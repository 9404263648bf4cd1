"""A Gaussian against its mixture with a uniform of the same mean and variance.

As in Fukumizu's lecture: the mean MMD against the uniform's share c, at three sizes. Then how often
each test finds the difference.
"""

import numpy as np
from harness import Study, percent, print_table
from numpy.typing import NDArray

import causant

SHARES = [0, 0.25, 0.5, 0.75, 1]
TESTS: dict[str, dict[str, object]] = {
    "mmd": {},
    "mmd aggregate=5": {"aggregate": 5, "permutations": 199},
    "mmd estimator=linear": {"estimator": "linear"},
    "energy": {},
    "ks": {},
    "wald_wolfowitz": {},
    "hotelling": {},
}


def samples(random: np.random.Generator, n: int, share: float) -> list[NDArray[np.float64]]:
    x, gaussian = random.normal(size=(2, n))
    uniform = random.uniform(-np.sqrt(3), np.sqrt(3), n)
    return [x, np.where(random.random(n) < share, uniform, gaussian)]


def mean_mmd(study: Study, n: int, share: float) -> str:
    def replicate(random: np.random.Generator) -> float:
        return float(causant.two_sample(*samples(random, n, share), bandwidth=0.5).statistic)

    return f"{1000 * study.run(f'mean n={n} c={share}', 1000, replicate).mean():.1f}"


def power(study: Study, test: str, share: float) -> str:
    def replicate(random: np.random.Generator) -> float:
        options = {"method": test.split()[0], "seed": int(random.integers(2**31)), **TESTS[test]}
        return float(causant.two_sample(*samples(random, 500, share), **options).p_value <= 0.05)

    return percent(study.run(f"{test} c={share}", 500, replicate).mean(), 0)


def main() -> None:
    study = Study()
    shares = [f"c = {share}" for share in SHARES]
    means = [[n, *(mean_mmd(study, n, share) for share in SHARES)] for n in (100, 200, 500)]
    print_table("1,000 × the mean MMD² at bandwidth 0.5, 1,000 runs", ["rows each", *shares], means)
    rates = [[f"`{t}`", *(power(study, t, c) for c in SHARES)] for t in study.methods(TESTS)]
    print_table("Rejections at α = 0.05, 500 + 500 rows, 500 runs", ["test", *shares], rates)


if __name__ == "__main__":
    main()
