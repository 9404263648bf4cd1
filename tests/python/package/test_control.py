"""Threads, callbacks, cancelling and reading in batches."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import causant

# Seconds after which a call counts as hung.
PATIENCE = 60
ENDLESS = {"method": "hsic", "permutations": 10**9, "threads": 1}
FEEDING = """
import concurrent.futures, causant
with concurrent.futures.ThreadPoolExecutor() as pool:
    reading = pool.submit(causant.read_csv, "pipe")
    with open("pipe", "w") as pipe:
        pipe.writelines(f"{row},{row / 7}\\n" for row in range(50_000))
print(reading.result().shape)
"""


def test_a_call_releases_the_interpreters_lock(tmp_path):
    """The call can end only once Python has written its rows. Holding the lock, it would hang."""
    os.mkfifo(tmp_path / "pipe")
    words = [sys.executable, "-c", FEEDING]
    assert subprocess.check_output(words, cwd=tmp_path, timeout=PATIENCE) == b"(50000, 2)\n"


def test_another_thread_cancels_a_call_that_computes(collider):
    token, started = causant.Cancel(), threading.Event()
    with ThreadPoolExecutor() as pool:
        options = {"cancel": token, "progress": lambda *_: started.set(), **ENDLESS}
        call = pool.submit(causant.test, collider.rain, collider.wet, **options)
        is_running = started.wait(PATIENCE)
        token.set()
        assert is_running and call.exception(PATIENCE).status == "cancelled"
    token.reset()
    assert causant.test(collider.rain, collider.wet, cancel=token).n == 400


def test_progress_is_told_and_what_it_raises_comes_out(collider):
    seen = []

    def progress(stage, fraction):
        seen.append((stage, fraction))
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        causant.test(collider.rain, collider.wet, progress=progress, **ENDLESS)
    ((stage, fraction),) = seen
    assert isinstance(stage, str) and stage and 0 <= fraction <= 1
    with pytest.raises(causant.Error, match="no option 'nothing'"):
        causant.test(collider.rain, collider.wet, nothing=1)


@pytest.mark.parametrize("key", ["progress", "cancel"])
def test_a_wrong_callback_or_token_is_refused(collider, key):
    with pytest.raises(causant.Error, match=f"{key} must be"):
        causant.screen(collider, **{key: True})


def test_a_model_keeps_its_kernel_function_alive(collider):
    x, y = collider[["rain", "hose"]], collider.wet
    fixed = {"standardise": False, "penalty": 0.1}
    own = causant.Predictor.fit(x, y, kernel=lambda a, b: (a @ b.T + 1) ** 2, **fixed)
    gc.collect()
    gram = (x.to_numpy() @ x.to_numpy().T + 1) ** 2
    gram = gram - gram.mean(0) - gram.mean(1)[:, None] + gram.mean()
    expected = y.mean() + gram @ np.linalg.solve(gram + 0.1 * np.eye(len(y)), y - y.mean())
    assert own.predict(x) == pytest.approx(expected, abs=1e-6)


def test_a_kernel_fitted_under_a_progress_function_can_be_pickled(collider):
    kernel = causant.Kernel("gaussian").fit(collider.rain, progress=lambda *_: None)
    assert repr(pickle.loads(pickle.dumps(kernel))) == repr(kernel)


def test_batches_make_up_the_file(auto_mpg):
    with causant.Reader(auto_mpg) as reader:
        batches = list(reader.batches(150))
    assert [(len(batch), batch.line(0)) for batch in batches] == [(150, 2), (150, 152), (92, 302)]
    np.testing.assert_array_equal(np.vstack(batches), pd.read_csv(auto_mpg))
    with pytest.raises(causant.Error, match="closed"):
        reader.read()


def test_a_cancelled_reader_loses_nothing(auto_mpg):
    reader = causant.Reader(auto_mpg, cancel=(token := causant.Cancel()))
    token.set()
    with pytest.raises(causant.Error, match="cancel"):
        reader.read()
    token.reset()
    assert (len(reader.read()), reader.read()) == (392, None)
