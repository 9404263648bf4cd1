import io
import json
import pickle
import select
import subprocess

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

import causant
from causant import Monitor

NAMES = ["x", "y", "z"]


def stream(seed, n, rho=0.7, phi=0.0):
    shocks = np.random.default_rng(seed).normal(size=(3, n + 100))
    x, noise, z = lfilter([np.sqrt(1 - phi**2)], [1, -phi], shocks)[:, 100:]
    return pd.DataFrame({"x": x, "y": rho * x + np.sqrt(1 - rho**2) * noise, "z": z})


def parabola(seed, n, is_broken=False):
    x, other, noise, z = np.random.default_rng(seed).normal(size=(4, n))
    return pd.DataFrame({"x": x, "y": (other if is_broken else x) ** 2 + 0.5 * noise, "z": z})


def copy_of(monitor):
    return pickle.loads(pickle.dumps(monitor))


@pytest.fixture(scope="module")
def fitted():
    return Monitor.fit(stream(0, 3000, phi=0.8), false_alarm_time=1000)


@pytest.fixture
def monitor(fitted):
    return copy_of(fitted)


@pytest.fixture(scope="module")
def drifting():
    rows = pd.concat([stream(1, 1500, phi=0.8), stream(2, 1500, 0, 0.8)], ignore_index=True)
    rows.loc[::50, "z"] = np.nan
    rows.loc[7, "x"] = np.inf
    return rows


@pytest.mark.parametrize(("phi", "least", "most"), [(0, 0.8, 1.2), (0.9, 0.5, 2.5)])
def test_mean_time_to_a_false_alarm(phi, least, most):
    alarms = 0
    for seed in range(4):
        monitor = Monitor.fit(stream(seed, 4000, phi=phi), false_alarm_time=1000)
        alarms += len(monitor.feed_rows(stream(seed + 10, 150000, phi=phi)).alarms)
    assert least < 600 / alarms < most


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        (stream, lambda seed, n: stream(seed, n, 0), ("x", "y")),
        (parabola, lambda seed, n: parabola(seed, n, True), ("x", "y")),
        (stream, lambda seed, n: stream(seed, n) + np.array([0, 1, 0]), ("y", "")),
        (stream, lambda seed, n: stream(seed, n) * [1, 1, 2], ("z", "")),
    ],
)
def test_change_is_caught_and_named(before, after, cause):
    fitted = Monitor.fit(before(0, 2000), false_alarm_time=5000)
    firsts = [next(copy_of(fitted).feed_rows(after(s, 2000)).changes.rows()) for s in range(1, 21)]
    assert np.median([first["row"] for first in firsts]) < 500
    assert sum((first["x"], first["y"]) == cause for first in firsts) >= 18


def test_single_rows_batches_and_resumed_bytes_agree(fitted, monitor, drifting, tmp_path):
    wanted = copy_of(fitted).feed_rows(drifting[NAMES[::-1]])
    alarms, named, scores = [], [], []
    for index, row in enumerate(drifting.to_numpy()):
        if changes := monitor.feed(row):
            alarms.append(index)
            named += changes
        scores.append(monitor.score if np.isfinite(row).all() else np.nan)
        if index % 250 == 0 or changes:
            monitor.save(tmp_path / "state")
            monitor = causant.load(tmp_path / "state")
            assert not changes or monitor.changes == changes
    assert alarms == wanted.alarms.tolist() and len(alarms) > 10
    assert named == [tuple(filter(None, (c["x"], c["y"]))) for c in wanted.changes.rows()]
    np.testing.assert_array_equal(scores, wanted.scores)
    assert (monitor.rows, monitor.skipped, monitor.alarm_count) == (3000, 61, len(alarms))
    assert [path.name for path in tmp_path.iterdir()] == ["state"]


def test_alarm_and_reset_clear_the_evidence(monitor, drifting):
    found = monitor.feed_rows(drifting.dropna()[8:])
    assert (np.flatnonzero(found.scores > 1) == found.alarms).all()
    assert found.scores[found.alarms[:-1] + 1].max() < 0.1
    monitor.feed_rows(stream(3, 200, phi=0.8))
    assert monitor.score > 0.1
    monitor.reset()
    assert monitor.feed({"z": 0, "y": 0, "x": 0, "spare": "text"}) == []
    assert monitor.score < 0.1


def test_checkpoint_is_a_new_file_so_a_reader_of_the_old_one_sees_it_whole(monitor, tmp_path):
    monitor.save(tmp_path / "state")
    with open(tmp_path / "state", "rb") as old:
        monitor.feed([0, 0, 0])
        monitor.save(tmp_path / "state")
        assert (causant.load(old.read()).rows, causant.load(tmp_path / "state").rows) == (0, 1)


def test_order_threads_and_units_do_not_matter(fitted, monitor, drifting):
    reference, wanted = stream(0, 3000, phi=0.8), monitor.feed_rows(drifting)
    assert Monitor.fit(reference, false_alarm_time=1000, threads=3).to_bytes() == fitted.to_bytes()
    turned = Monitor.fit(reference[NAMES[::-1]], false_alarm_time=1000)
    np.testing.assert_array_equal(turned.feed_rows(drifting).scores, wanted.scores)
    scaled = Monitor.fit(reference * [1e200, 1, 1] + [0, 1e9, 0], false_alarm_time=1000)
    scores = scaled.feed_rows(drifting[:300] * [1e200, 1, 1] + [0, 1e9, 0]).scores
    np.testing.assert_allclose(scores, wanted.scores[:300], rtol=0.03)


def test_one_wild_row_raises_no_alarm_and_does_no_harm(monitor):
    for row in ([1e308, -1e308, 1e308], [-1e308, 1e308, 0]):
        assert monitor.feed(row) == []
    assert monitor.feed_rows(stream(4, 100, phi=0.8)).scores.max() < 1


def test_labels_and_constant_columns():
    random = np.random.default_rng(5)

    def rows(n, labels="abc", link=1.5, flat=1):
        kind = random.choice(list(labels), n)
        return pd.DataFrame(
            {"kind": kind, "x": link * (kind == "b") + random.normal(size=n), "flat": flat}
        )

    with pytest.warns(causant.DataWarning, match="'flat' is constant"):
        fitted = Monitor.fit(rows(3000), false_alarm_time=1e6)
    assert fitted.labels("kind") == ["a", "b", "c"]
    assert len(copy_of(fitted).feed_rows(rows(5000)).alarms) == 0
    for changed, cause in [
        ({"labels": "abcd"}, "kind"),
        ({"labels": "bc"}, "kind"),
        ({"flat": 2}, "flat"),
    ]:
        monitor = copy_of(fitted)
        alarms = (monitor.feed(row) for row in rows(500, **changed).to_dict("records"))
        assert next(filter(None, alarms))[0] == (cause,)
    shuffled = rows(1000).assign(kind=rows(1000).kind)
    first = next(copy_of(fitted).feed_rows(shuffled).changes.rows())
    assert (first["x"], first["y"]) == ("kind", "x")
    assert fitted.feed([None, 0, 1]) == fitted.feed(["a", pd.NA, 1]) == []
    assert fitted.skipped == 2


def test_margin_drift_leaves_pairs_alone():
    monitor = Monitor.fit(stream(0, 2000), "margin_drift", false_alarm_time=1e6)
    assert len(monitor.feed_rows(stream(1, 3000, 0)).alarms) == 0
    assert len(monitor.feed_rows(stream(1, 300) + 1).alarms) > 0


def test_refusals_name_the_cause_and_change_nothing(monitor, drifting):
    before, reference = monitor.to_bytes(), stream(0, 1000)
    for call, message in [
        (lambda: Monitor.fit(reference[:99]), "at least 100 complete rows, not 99"),
        (lambda: Monitor.fit(drifting), "reference: row 7, column 'x'"),
        (lambda: Monitor.fit(reference * 0), "every column of the reference is constant"),
        (lambda: Monitor.fit(reference, window=300), "at most 250"),
        (lambda: Monitor.fit(reference, window=240), "at least 1200 rows"),
        (lambda: Monitor.fit(reference, false_alarm_time=5), "at least 100"),
        (lambda: Monitor.fit(reference, memory_limit=1000), "needs .* bytes"),
        (lambda: monitor.feed([1, 2]), "row has 2 values, but the monitor has 3"),
        (lambda: monitor.feed([1, 2, "a"]), "'z' holds 'a'"),
        (lambda: monitor.feed_rows(np.zeros((5, 4))), "4 columns, but the monitor has 3"),
        (lambda: monitor.feed({"x": 1}), "no column 'y'"),
        (lambda: monitor.feed_rows(reference[["x", "y"]]), "no column 'z'"),
        (lambda: monitor.feed_rows({"x": [1, 2], "y": [1, 2], "z": ["a", "b"]}), "'z' holds 'a'"),
        (lambda: monitor.feed_rows(drifting, missing="error"), "row 7, column 'x'"),
        (lambda: monitor.feed_rows(reference, window=5), "no option 'window'"),
        (lambda: causant.load(before[:-9] + b"x" * 9), "damaged"),
    ]:
        with pytest.raises(causant.Error, match=message):
            call()
    assert monitor.to_bytes() == before


def test_warnings():
    with pytest.warns(causant.DataWarning, match="the reference has 300 rows"):
        Monitor.fit(stream(0, 300))
    with pytest.warns(causant.DataWarning) as caught:
        Monitor.fit(stream(0, 1000).assign(time=range(1000)))
    assert "'time' has a trend" in str(caught[0].message)
    with pytest.warns(causant.DataWarning, match="depend on earlier ones"):
        Monitor.fit(stream(0, 2000, phi=0.9) > 0)


def test_command_on_a_file_and_resumed(run, monitor, drifting, tmp_path):
    here = {"cwd": tmp_path}
    stream(0, 3000, phi=0.8).assign(note="a").to_csv(tmp_path / "normal.csv", index=False)
    drifting.to_csv(tmp_path / "all.csv", index=False, lineterminator="\r\n")
    drifting[:2000].to_csv(tmp_path / "part.csv", index=False)
    options = "--false-alarm-time", 1000, "--exclude", "note"
    whole = run("monitor", "all.csv", "--reference", "normal.csv", *options, **here)
    wanted = monitor.feed_rows(drifting)
    printed = pd.read_csv(io.StringIO(whole.stdout))
    assert printed.row.tolist() == wanted.changes["row"].tolist() == (printed.line - 2).tolist()
    assert f"3000 rows, 61 skipped, {len(wanted.alarms)} alarms" in whole.stderr

    run("fit", "normal.csv", "--method", "drift", *options, "--output", "m", **here)
    resuming = "--model", "m", "--checkpoint", "state", "--checkpoint-rows", 300, "--resume"
    first, second = (run("monitor", t, *resuming, **here).stdout for t in ("part.csv", "all.csv"))
    assert first + second.split("\n", 1)[1] == whole.stdout
    assert (tmp_path / "state").read_bytes() == monitor.to_bytes()
    assert "fewer rows" in run("monitor", "part.csv", *resuming, status=1, **here).stderr
    assert json.loads(run("describe", "state", "--json", **here).stdout)["skipped"] == 61
    found = json.loads(run("monitor", "all.csv", "--model", "m", "--json", **here).stdout)
    assert found["alarms"] == wanted.alarms.tolist()
    scores = pd.read_csv(io.StringIO(run("apply", "m", "all.csv", **here).stdout)).score
    np.testing.assert_allclose(scores, wanted.scores)
    assert "either" in run("monitor", "all.csv", status=2, **here).stderr


def test_command_guards_its_checkpoint(run, tmp_path):
    here = {"cwd": tmp_path}
    for seed, name in enumerate(["one.csv", "other.csv"]):
        stream(seed, 300).assign(on=["yes", "no", "no"] * 100).to_csv(tmp_path / name, index=False)
    resuming = "monitor", "one.csv", "--checkpoint", "state", "--resume", "--reference"
    run(*resuming, "one.csv", **here)
    assert "of another monitor" in run(*resuming, "other.csv", status=1, **here).stderr
    finished = json.loads(run(*resuming, "one.csv", "--json", **here).stdout)
    assert (finished["rows"], finished["alarms"]) == (300, [])
    assert (
        "no use"
        in run(*resuming, "one.csv", "--json", "--checkpoint-rows", 5, status=2, **here).stderr
    )
    # The failure comes before the damaged row, which follows the lines that settle the layout.
    piped = "".join((tmp_path / "one.csv").read_text().splitlines(True)[:150]) + "1\n"
    unwritable = "--reference", "one.csv", "--false-alarm-time", 1e6, "--checkpoint", "no/state"
    assert "cannot write" in run("monitor", "-", *unwritable, input=piped, status=1, **here).stderr


def test_command_alarms_on_an_open_pipe_and_survives_a_kill(
    command, run, monitor, drifting, tmp_path
):
    monitor.save(tmp_path / "m")
    drifting.to_csv(tmp_path / "all.csv", index=False)
    wanted = monitor.feed_rows(drifting).alarms
    options = ["--model", "m", "--checkpoint", "state", "--checkpoint-rows", "100"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([command, "monitor", "-", *options], cwd=tmp_path, **pipes) as child:
        try:
            last = wanted[wanted > 200][0]
            child.stdin.write(drifting[: last + 1].to_csv(index=False).encode())
            line = b""
            while not line.startswith(b"%d," % last):
                assert select.select([child.stdout], [], [], 60)[0]
                assert (line := child.stdout.readline())
        finally:
            child.kill()
    assert 0 < causant.load(tmp_path / "state").rows <= last + 1
    run("monitor", "all.csv", *options, "--resume", cwd=tmp_path)
    assert (tmp_path / "state").read_bytes() == monitor.to_bytes()
