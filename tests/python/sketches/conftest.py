import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def mixed():
    """z --> wave, z --> bowl and z --> side, beside independent columns of every kind."""
    random, n = np.random.default_rng(8), 3000
    z, a, b, c = random.normal(size=(4, n))
    sizes = ["small", "medium", "large"]
    return pd.DataFrame(
        {
            "z": z,
            "wave": np.sin(2 * z) + 0.3 * a,
            "bowl": z**2 + 0.3 * b,
            "side": np.where(z + c > 0, "right", "left"),
            "wild": random.standard_cauchy(n),
            "colour": random.choice(["red", "green", "blue"], n),
            "size": pd.Categorical(random.choice(sizes, n), sizes, ordered=True),
        }
    )


@pytest.fixture(scope="session")
def linear():
    """a --> c <-- b, c --> d --> e."""
    a, b, *noise = np.random.default_rng(9).normal(size=(5, 6000))
    c = a + b + noise[0]
    d = c + noise[1]
    return pd.DataFrame({"a": a, "b": b, "c": c, "d": d, "e": d + noise[2]}).round(6)
