"""Direction methods beside causal-learn's ANM, and RCC's features beside NumPy."""

import subprocess
import sys
import time

import numpy as np
from harness import Race, bound, race

import causant


def cubic_pair(rows: int):
    x, noise = np.random.default_rng(0).uniform(-1, 1, size=(2, rows))
    return x, x + x**3 + 0.5 * noise


def against_anm(method: str) -> Race:
    from causallearn.search.FCMBased.ANM.ANM import ANM

    x, y = cubic_pair(1000)

    def compare(ours, theirs) -> str:
        assert ours.decision == "x_causes_y", "wrong direction"
        return "both right" if theirs[0] > theirs[1] else "the peer is wrong"

    return Race(
        lambda: causant.direction(x, y, method),
        lambda: ANM().cause_or_effect(x[:, None], y[:, None]),
        compare=compare,
    )


@race("`anm`, n = 1,000", peer="causal-learn", target=100)
def anm() -> Race:
    return against_anm("anm")


@race("direction `auto`, n = 1,000", peer="causal-learn's ANM", target=30)
def direction_auto() -> Race:
    return against_anm("auto")


@race("`rcc` features both ways round, n = 1,000", peer="NumPy", target=5)
def rcc_features() -> Race:
    classifier = causant.Classifier.pretrained("rcc")
    x, y = cubic_pair(1000)
    count = classifier.features(x, y).shape[1] // 3
    random = np.random.default_rng(0)
    weights = random.normal(size=(3, count)) * np.repeat([0.15, 1.5, 15], count // 3)
    phases = random.uniform(0, 2 * np.pi, (2, count))

    def with_numpy():
        points = np.column_stack([(x - x.mean()) / x.std(), (y - y.mean()) / y.std()])
        margins = [np.cos(np.outer(each, weights[0]) + phases[0]).mean(0) for each in points.T]
        return [
            np.concatenate(
                [*margins[::way], np.cos(points[:, ::way] @ weights[1:] + phases[1]).mean(0)]
            )
            for way in (1, -1)
        ]

    return Race(lambda: classifier.features(x, y), with_numpy)


@bound("direction `auto`, time for n = 10⁶ over that for 10⁵", at_most=12, unit="×")
def direction_growth() -> float:
    def seconds(rows: int) -> float:
        pair = cubic_pair(rows)
        start = time.perf_counter()
        causant.direction(*pair)
        return time.perf_counter() - start

    return seconds(10**6) / seconds(10**5)


@bound("direction `auto`, n = 10⁶, peak memory", at_most=1000, unit=" MB")
def direction_memory() -> float:
    script = """
import re, causant
causant.direction(*causant.generate_pair(rows=10**6))
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""
    return int(subprocess.check_output([sys.executable, "-c", script])) / 1000
