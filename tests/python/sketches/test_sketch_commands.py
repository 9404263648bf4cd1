"""Streams, checkpoints and saved sketches on the command line."""

import json
import re
import subprocess
import time

import numpy as np
import pytest

import causant

SMALL = ["--pilot-rows", "1000"]


@pytest.fixture(scope="module")
def files(linear, tmp_path_factory):
    folder = tmp_path_factory.mktemp("streams")
    # Sorting by c puts one label of top last.
    table = linear.assign(top=np.where(linear.c > 2, "yes", "no"))
    table.to_csv(folder / "shuffled.csv", index=False)
    table.sort_values("c").to_csv(folder / "sorted.csv", index=False)
    table[:2500].to_csv(folder / "first.csv", index=False)
    table[2500:][table.columns[::-1]].to_csv(folder / "second.csv", index=False)
    return folder


def as_json(done):
    return json.loads(done.stdout)


def numbers(records, key):
    return [record[key] for record in records]


@pytest.mark.parametrize("method", ["hsic", "rdc", "pearson", "spearman"])
def test_sorted_file_screens_as_a_shuffled_one(run, files, method):
    flags = "--stream", "--json", "--method", method, *SMALL
    one, other = (as_json(run("screen", files / f, *flags)) for f in ("shuffled.csv", "sorted.csv"))
    assert (one["source"], one["method"], other["warnings"]) == ("sketch", method, [])
    for key in ("x", "y"):
        assert numbers(other["pairs"], key) == numbers(one["pairs"], key)
    for key in ("value", "log_p_value"):
        assert numbers(other["pairs"], key) == pytest.approx(numbers(one["pairs"], key), rel=1e-6)


def test_sorted_file_gives_the_graph_of_a_shuffled_one(run, files, tmp_path):
    flags = "--stream", "--exclude", "top", "--alpha", "0.001", *SMALL
    dots = [run("analyze", files / f, *flags, "--dot", "-") for f in ("shuffled.csv", "sorted.csv")]
    assert dots[0].stdout == dots[1].stdout
    report = run("analyze", files / "sorted.csv", *flags, "--output", tmp_path / "g.json").stdout
    assert "\nFrom a sketch of 6000 rows" in report
    assert re.findall(r"(\w) +--> +(\w) ", report)[:4] == [(*"ac",), (*"bc",), (*"cd",), (*"de",)]
    assert (tmp_path / "g.json").exists()


@pytest.mark.parametrize("name", ["screen", "analyze"])
def test_pipe_warns_when_rows_leave_the_pilot(run, files, name):
    def piped(file):
        text = (files / file).read_text()
        return run(name, "-", "--stream", "--json", *SMALL, input=text)

    assert "pilot" not in piped("shuffled.csv").stderr
    done = piped("sorted.csv")
    assert re.search("'c': 5000 of 6000 rows leave the pilot's range", done.stderr)
    assert re.search(r"'top': \d+ of 6000 rows have labels that the pilot lacks", done.stderr)


def test_late_values_and_missing_cells_in_a_file(run, tmp_path):
    rows = [f"{k % 97},{k % 89},{'' if k < 10_500 else 'ab'[k % 2]}" for k in range(12_000)]
    (tmp_path / "t.csv").write_text("\n".join(["x,y,late", *rows]))
    flags = tmp_path / "t.csv", "--stream", "--json", *SMALL
    assert "line 2, column 'late' is missing" in run("screen", *flags, status=1).stderr
    found = as_json(run("analyze", *flags))
    assert (found["n"], found["dropped_rows"]) == (1500, 10_500)
    assert numbers(found["columns"], "kind")[2] == "categorical"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--method", "dcor"], "no measure 'dcor'"),
        (["--permutations", "99"], "no option 'permutations'"),
        (["--method", "rdc", "--bandwidth", "2"], "no use"),
        (["--method", "rdc", "--features", "3"], "--features has no use"),
        (["--rank-features", "3"], "--rank-features has no use"),
        (["--row-features", "3"], "--row-features has no use"),
        (["--checkpoint-rows", "5"], "needs 'checkpoint'"),
    ],
)
def test_stream_refuses_what_it_cannot_obey(run, files, flags, message):
    assert message in run("screen", files / "first.csv", "--stream", *flags, status=2).stderr


def test_parts_merge_and_answer_every_analysis(run, files, linear, tmp_path):
    def do(line, status=0):
        return run(*line.split(), cwd=tmp_path, status=status)

    do(f"sketch {files}/first.csv --target e --output 1.causant")
    do(f"sketch {files}/second.csv --plan 1.causant --output 2.causant")
    do(f"sketch {files}/shuffled.csv --plan 1.causant --output whole.causant")
    assert "6000 rows" in do("merge 2.causant 1.causant --output all.causant").stdout
    assert as_json(do("describe all.causant --json"))["n"] == 6000
    merged, whole = (causant.load(tmp_path / f"{name}.causant") for name in ("all", "whole"))
    np.testing.assert_allclose(merged.screen().value, whole.screen().value, rtol=1e-9)

    def ask(line):
        assert do(f"query all.causant {line}").stdout
        return as_json(do(f"query all.causant {line} --json"))

    assert ask("test --x a --y b --given c,d")["p_value"] == merged.test("a", "b", [*"cd"]).p_value
    assert ask("measure --x a --y c --method pearson")["value"] == pytest.approx(
        linear.a.corr(linear.c)
    )
    assert len(ask("screen --target a --exclude top,b")["pairs"]) == 3
    assert len(ask("discover --method ges --exclude top")["edges"]) == 4
    assert ask("analyze --test fisher_z --direction none")["test"] == "fisher_z"
    assert ask("two-sample 1.causant")["sizes"] == [6000, 2500]
    assert ask("fit --method cca --components 1")["correlations"][0] > 0.85
    ask("fit --method ridge --output ridge.causant")
    predicted = do(f"apply ridge.causant {files}/shuffled.csv").stdout.split()[1:]
    assert np.std(np.array(predicted, float) - linear.e) == pytest.approx(1, abs=0.05)

    do(f"sketch {files}/first.csv --features 4 --output other.causant")
    for line, status, message in [
        ("merge 1.causant other.causant --output x", 1, "'features' is 12 in one and 4 in"),
        ("merge 1.causant ./1.causant --output x", 2, "listed twice"),
        ("merge 1.causant ridge.causant --output x", 2, "holds a predictor, not a sketch"),
        ("merge 1.causant 2.causant --output 1.causant", 2, "would overwrite"),
        (f"sketch {files}/first.csv --plan 1.causant --features 4 --output x", 2, "already made"),
        (f"sketch {files}/first.csv --plan 1.causant --exclude a --output x", 1, "lacks the col"),
        ("query 1.causant screen --given c", 2, "no use for --given"),
        ("query 1.causant direction", 2, "no analysis 'direction'"),
        ("sample 1.causant", 2, "causant query"),
    ]:
        assert message in do(line, status).stderr
    assert not (tmp_path / "x").exists()


def test_declarations_travel_with_the_plan(run, tmp_path):
    (tmp_path / "1.csv").write_text("code,x\n007,1\nA1,2\n007,none\nA1,5\n")
    (tmp_path / "2.csv").write_text("x;code\nnone;007\n3,5;007\n")
    flags = "--na", "x=none", "--missing", "drop", "--categorical", "code"
    run("sketch", "1.csv", *flags, "--output", "1.causant", cwd=tmp_path)
    second = causant.Sketch.of(tmp_path / "2.csv", causant.load(tmp_path / "1.causant"))
    found = second.describe()
    assert (found.n, found.dropped_rows, found.columns["outside"].sum()) == (1, 1, 0)


def test_killed_run_resumes_to_the_same_bytes(run, command, files, tmp_path):
    lines = (files / "shuffled.csv").read_text().splitlines(keepends=True)
    progress = tmp_path / "progress"

    def words(source, checkpoint, output):
        flags = "--checkpoint", checkpoint, "--checkpoint-rows", 500, *SMALL
        return ["sketch", source, *flags, "--output", tmp_path / output]

    run(*words("-", tmp_path / "unused", "unbroken"), input="".join(lines))
    started = [command, *map(str, words("-", progress, "resumed"))]
    with subprocess.Popen(started, stdin=subprocess.PIPE, text=True) as child:
        try:
            child.stdin.write("".join(lines[:3300]))
            child.stdin.flush()
            deadline = time.monotonic() + 60
            # Every look must find a whole file.
            while not (progress.exists() and causant.load(progress).n == 3000):
                assert time.monotonic() < deadline
        finally:
            child.kill()
    assert not (tmp_path / "resumed").exists()

    other = run(*words(files / "sorted.csv", progress, "resumed"), status=1)
    assert "its 3000 rows are not the first of" in other.stderr
    changed = run(*words(files / "shuffled.csv", progress, "resumed"), "--features", 3, status=1)
    assert "option 'features' is 12 in one and 3 in the other" in changed.stderr
    # From the file, a new run would plan from all of its rows: these bytes come from resuming.
    run(*words(files / "shuffled.csv", progress, "resumed"))
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "unbroken").read_bytes()
    refused = run(*words(files / "shuffled.csv", tmp_path / "resumed", "x"), status=1)
    assert "no checkpoint" in refused.stderr


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (["--exclude", "e,top"], [], "'columns' is [a, b, c, d] in one and [a, b, c, d, e, top]"),
        ([], ["--ordinal", "a"], "'ordinal' is unset in one and [a] in the other"),
        (["--ordinal", "top=no<yes"], ["--ordinal", "top=yes<no"], "[top=no<yes] in one"),
    ],
)
def test_checkpoint_of_other_declarations_is_refused(run, files, tmp_path, first, second, message):
    words = "sketch", files / "first.csv", "--checkpoint", "progress", "--output", "out"
    for _ in range(2):
        run(*words, *first, cwd=tmp_path)
    assert message in run(*words, *second, cwd=tmp_path, status=1).stderr


def test_run_that_summed_nothing_leaves_no_plan_for_another_file(linear, tmp_path):
    path, progress = tmp_path / "t.csv", tmp_path / "progress"
    (linear[:99] + 1000).assign(a=linear.a[:98]).to_csv(path, index=False)
    with pytest.raises(causant.Error, match="missing"):
        causant.Sketch.of(path, checkpoint=progress)
    linear[:99].to_csv(path, index=False)
    found = causant.Sketch.of(path, checkpoint=progress)
    assert found.to_bytes() == causant.Sketch.of(path).to_bytes()


def test_kind_unlike_the_plans_is_refused(files):
    plan = causant.Sketch.of(files / "first.csv", ordinal="top=no<yes")
    assert causant.Sketch.of(files / "second.csv", plan, ordinal="top=no<yes").n == 3500
    for options, message in [
        ({"ordinal": "a"}, "'a' is declared ordinal, but the plan has it as continuous"),
        ({"categorical": "top"}, "'top' is declared categorical, but the plan has it as ordinal"),
        ({"ordinal": "top=yes<no"}, "has the order of no<yes in the plan"),
    ]:
        with pytest.raises(causant.Error, match=message):
            causant.Sketch.of(files / "second.csv", plan, **options)


def test_plan_of_a_path_keeps_its_declarations(tmp_path):
    rows = [f"k{k},{k % 7},{k % 5},{k % 3}" for k in range(40)]
    (tmp_path / "t.csv").write_text("\n".join(["key,x,y,z", *rows]))
    options = {"categorical": "key,z", "na": ["x=0", "z=0"], "exclude": "z", "missing": "drop"}
    plan = causant.Sketch.plan(tmp_path / "t.csv", **options)
    found = plan.add(tmp_path / "t.csv").describe()
    assert (found.names, found.n) == (["key", "x", "y"], 34)


def test_streamed_analysis_refuses_a_target_before_it_reads(run):
    done = run("analyze", "-", "--stream", "--target", "a", input="", status=2)
    assert "no option 'target'" in done.stderr
