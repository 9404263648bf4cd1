"""Sketches: adding rows beside BLAS, a streamed screen, and Dask."""

import functools
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from harness import Race, bound, race

import causant

# A child's peak memory starts at that of the process that forks it, so a bare Python starts it.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def adding(columns: int, rows: int) -> Race:
    """BLAS gets the features ready-made, and is timed on their products alone."""
    random = np.random.default_rng(0)
    table = causant.Table(random.normal(size=(rows, columns)))
    plan = causant.Sketch.plan(table)
    shape = plan.describe()
    blocks = [random.random((rows, width)) for width in (shape.features, shape.row_features)]
    return Race(
        lambda: plan.empty().add(table),
        lambda: [block.T @ block for block in blocks],
        compare=lambda ours, _: f"{shape.features} + 100 features; {len(ours.to_bytes()):,} bytes",
    )


@race("adding 50,000 rows of 10 columns to a sketch", peer="NumPy's `dsyrk`", target=0.5)
def sketch_adding_narrow() -> Race:
    return adding(10, 50_000)


@race("adding 50,000 rows of 20 columns to a sketch", peer="NumPy's `dsyrk`", target=0.5)
def sketch_adding() -> Race:
    return adding(20, 50_000)


@race("adding 20,000 rows of 80 columns to a sketch", peer="NumPy's `dsyrk`", target=0.5)
def sketch_adding_wide() -> Race:
    return adding(80, 20_000)


def csv_lines(values: np.ndarray) -> bytes:
    """As -1.2345 or 01.2345, much faster than savetxt."""
    digits = np.minimum(np.abs(values) * 1e4, 99_999).astype(np.int32)
    text = np.empty((*values.shape, 8), np.uint8)
    text[..., 0] = np.where(values < 0, ord("-"), ord("0"))
    for place in (6, 5, 4, 3, 1):
        digits, digit = np.divmod(digits, 10)
        text[..., place] = digit + ord("0")
    text[..., 2], text[..., 7], text[:, -1, 7] = b".,\n"
    return text.tobytes()


@functools.cache
def streamed_screen(rows: int) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of the command, on a file of 20 columns."""
    random = np.random.default_rng(0)
    command = Path(os.environ["CAUSANT_LIBRARY"]).parent / "bin" / "causant"
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        file.write(",".join(f"c{j}" for j in range(20)).encode() + b"\n")
        for _ in range(rows // 10_000):
            file.write(csv_lines(random.standard_normal((10_000, 20), np.float32)))
        file.flush()
        words = [sys.executable, "-S", "-c", _LAUNCHER, command, "screen", file.name, "--stream"]
        seconds, kilobytes = map(float, subprocess.check_output(words).split())
    print(f"a streamed screen of {rows:,} rows took {seconds:.1f} CPU s", file=sys.stderr)
    return seconds, kilobytes * 1024 / 1e6


@bound("`screen --stream`, 10⁶ rows of 20 columns, peak memory", at_most=200, unit=" MB")
def streamed_memory() -> float:
    return streamed_screen(10**6)[1]


@race("`causant.dask.sketch`, 8·10⁵ rows of 20 columns, two workers", peer="one worker", target=1.6)
def dask_workers() -> Race:
    import dask
    import dask.array as da
    from distributed import Client, LocalCluster

    import causant.dask

    rows = da.random.default_rng(0).standard_normal((800_000, 20), chunks=(50_000, 20))
    plan = causant.Sketch.plan(np.random.default_rng(0).normal(size=(20_000, 20)))
    clusters = ExitStack()
    # On two cores, the self-monitoring of both clusters would take its time from the two workers.
    quiet = {
        "distributed.worker.profile.enabled": False,
        "distributed.admin.tick.interval": "1s",
        "distributed.admin.system-monitor.interval": "10s",
        "distributed.admin.system-monitor.gil.enabled": False,
    }
    clusters.enter_context(dask.config.set(quiet))

    def on_workers(count: int):
        cluster = LocalCluster(
            n_workers=count,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        )
        client = Client(clusters.enter_context(cluster), set_as_default=False)
        clusters.enter_context(client)

        def work(data=rows) -> causant.Sketch:
            with client.as_current():
                return causant.dask.sketch(data, plan)

        # Each worker loads its modules, and connects to the other.
        work(da.random.default_rng(1).standard_normal((40_000, 20), chunks=(5000, 20)))
        return work

    def compare(two: causant.Sketch, one: causant.Sketch) -> str:
        clusters.close()
        assert two.to_bytes() == one.to_bytes()
        return "the same bytes"

    return Race(on_workers(2), on_workers(1), compare=compare)
