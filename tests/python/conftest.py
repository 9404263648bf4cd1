import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def auto_mpg(root):
    return root / "examples" / "auto_mpg.csv"


@pytest.fixture(scope="session")
def command():
    return Path(os.environ["CAUSANT_LIBRARY"]).parent / "bin" / "causant"


@pytest.fixture(scope="session")
def run(command):
    """Runs the command, and checks its exit status."""

    def run(*words, status=0, **streams):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        done = subprocess.run([command, *map(str, words)], text=True, timeout=120, **streams)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def collider():
    """rain --> wet <-- hose."""
    rain, hose, noise = np.random.default_rng(0).normal(size=(3, 400))
    return pd.DataFrame({"rain": rain, "hose": hose, "wet": rain + hose + 0.5 * noise})


@pytest.fixture
def collider_file(collider, tmp_path):
    collider.to_csv(tmp_path / "collider.csv", index=False)
    return tmp_path / "collider.csv"
