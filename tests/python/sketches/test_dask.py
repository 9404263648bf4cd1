"""causant.dask, on worker processes that these tests start on loopback."""

import json
import os
import signal

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pytest
from distributed import Client, LocalCluster

import causant
import causant.dask


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path_factory.mktemp("workers")),
        silence_logs=50,
    )
    with cluster, Client(cluster) as client:
        yield client


def assert_same_sums(found, expected):
    found, expected = found.moments(), expected.moments()
    assert found.n == expected.n
    for key in ("products", "row_products"):
        assert np.abs(found[key] - expected[key]).max() <= 1e-10 * np.abs(expected[key]).max()


def test_frame_and_parquet_give_the_local_sketch(client, mixed, tmp_path):
    ordered = mixed.sort_values("z", ignore_index=True)
    expected = causant.Sketch.of(mixed, exclude="wild")
    frame = dd.from_pandas(ordered, npartitions=9)
    frame.to_parquet(tmp_path / "table")
    for data in (frame, tmp_path / "table"):
        found = causant.dask.sketch(data, exclude="wild")
        assert_same_sums(found, expected)
        assert found.empty().merge(expected).n == 3000
    some = causant.dask.sketch(frame[frame.z > 1], expected)
    assert_same_sums(some, expected.empty().add(mixed[mixed.z > 1]))


def test_array_is_planned_from_all_partitions(client, linear):
    rows = linear.sort_values("c").to_numpy()
    array = da.from_array(rows, chunks=((100, 3900, 2000), (2, 3)))
    found = causant.dask.sketch(array, pilot_rows=500)
    assert (found.describe().pilot_rows, found.describe().warnings) == (500, [])
    assert_same_sums(found, found.empty().add(rows))
    assert found.measure(2, 3, method="spearman") == pytest.approx(
        linear.c.corr(linear.d, "spearman"), abs=0.01
    )


def test_bad_input_is_named(client, linear):
    frame = dd.from_pandas(linear.assign(b=linear.b.where(linear.index != 4001)), npartitions=3)
    with pytest.raises(causant.Error, match="partition 2: batch: row 1, column 'b'") as failure:
        causant.dask.sketch(frame)
    assert failure.value.status == "bad_data"
    assert causant.dask.sketch(frame, missing="drop").n == 5999
    with pytest.raises(causant.Error, match="nearest is 'features'"):
        causant.dask.sketch(frame, featurs=3)
    with pytest.raises(causant.Error, match="must be a Dask DataFrame"):
        causant.dask.sketch(linear)


def plain(result):
    return json.loads(result.to_json())


def test_bootstrap_is_the_local_one(client, linear):
    options = {"test": "fisher_z", "resamples": 11, "first_resample": 3, "seed": 5}
    expected = causant.bootstrap(linear[:60], **options)
    assert len(set(expected["edges"]["count"])) > 1
    assert plain(causant.dask.bootstrap(linear[:60], tasks=4, **options)) == plain(expected)


def test_directions_are_the_local_ones(client, mixed):
    table = mixed[["z", "wave", "colour", "bowl"]][:200]
    for options in ({}, {"target": "z", "exclude": "bowl"}):
        found = plain(causant.dask.direction_table(table, "igci", tasks=3, **options))
        expected = plain(causant.direction_table(table, "igci", **options))
        assert found == expected
    pairs = [causant.generate_pair(index=index) for index in range(5)]
    found = causant.dask.direction_pairs(pairs, tasks=2)
    assert plain(found) == plain(causant.direction_pairs(pairs))


def test_killed_worker_changes_nothing(client, linear, tmp_path):
    workers = set(client.run(os.getpid).values())
    marker = tmp_path / "killed"

    def die_once(rows):
        if 3500 in rows.index and os.getpid() in workers and not marker.exists():
            marker.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return rows

    frame = dd.from_pandas(linear, npartitions=12)
    plan = causant.dask.plan(frame, pilot_rows=1000)
    expected = causant.dask.sketch(frame, plan)
    found = causant.dask.sketch(frame.map_partitions(die_once, meta=linear[:0]), plan)
    assert int(marker.read_text()) in workers
    assert found.to_bytes() == expected.to_bytes()
    assert found.n == 6000
    # The cluster closes cleanly only once the worker's replacement is up.
    client.wait_for_workers(2)


def test_options_that_a_local_sketch_takes_are_taken(linear):
    table = (linear[:300] * 1e5).set_axis(range(5), axis=1)
    options = {"bandwidth": 5e4, "seed": -5, "columns": [1, 0]}
    with dask.config.set(scheduler="synchronous"):
        found = causant.dask.sketch(dd.from_pandas(table, npartitions=3), **options)
    assert_same_sums(found, causant.Sketch.of(table, **options))
