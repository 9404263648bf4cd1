import json
import os

import pytest

import causant


def test_analysis_reads_from_top_to_bottom(run, collider, tmp_path):
    collider.loc[:9, "rain"] = -99
    collider.assign(site=[1, 2] * 200).loc[[*range(400)] * 2].to_csv(
        tmp_path / "t.csv", index=False
    )
    done = run("analyze", tmp_path / "t.csv", "--na", "rain=-99", "--categorical=site")
    parts = ["800 rows, 4 columns", "site (2 labels)", "20 in rain", "\nWarnings\n", "too small"]
    places = [" ".join(done.stdout.split()).index(part.strip()) for part in parts]
    assert places == sorted(places)
    assert done.stdout.index("\nWarnings\n") < done.stdout.index("\nDependences")
    assert done.stdout.index("\nDependences") < done.stdout.index("\nGraph")
    assert done.stderr == ""


def test_json_is_the_librarys_at_any_thread_count(run, collider_file):
    expected = causant.analyze(collider_file).to_json() + "\n"
    for threads in (1, 3):
        assert run("analyze", "--threads", threads, "--json", collider_file).stdout == expected


def test_options_go_anywhere_in_either_spelling(run, collider_file):
    pair = ["--x", "rain,hose", "--y", "wet", "--method", "hsic", "--json"]
    first = run("test", collider_file, *pair, "--permutations", 99, "--memory-limit", "1GB")
    second = run("test", "--permutations=99", "--memory_limit=1GB", collider_file, *pair)
    assert first.stdout == second.stdout
    assert json.loads(first.stdout)["p_value"] == pytest.approx(0.01)


def test_measure_reads_a_pipe_and_only_its_own_columns(run):
    table = '"x, m";y;junk\n0;5;1\n1;1;2\n3;0;oops\n7;2;4\n8;9;5\n12;4;6\n-99;1;7\n'
    flags = ["--x", '"x, m"', "--y", "y", "--method", "dcor", "--na", "-99", "--missing", "drop"]
    lines = run("measure", "-", *flags, input=table).stdout.splitlines()
    assert ["value", "0.571026"] in [line.split() for line in lines]


def test_given_selects_a_conditional_test(run, collider_file):
    done = run("test", collider_file, "--x", "rain", "--y", "hose", "--given", "wet", "--json")
    result = json.loads(done.stdout)
    assert result["method"] == "kci"
    assert result["p_value"] < 1e-6


def test_screen_prints_the_top_pairs_and_tiny_p_values(run):
    table = "a,b,c\n" + "".join(f"{i},{i + i % 7},{i * i % 13}\n" for i in range(2000))
    lines = run("screen", "-", "--method", "pearson", "--top", 1, input=table).stdout.splitlines()
    x, y, _, p, _, n = lines[-2].split()
    assert (x, y, n) == ("a", "b", "2000")
    assert int(p.split("e")[1]) < -1000
    assert "and 2 more" in lines[-1]


def test_screen_shows_the_sign_of_a_correlation(run):
    table = "used,left\n" + "".join(f"{i},{-i * i}\n" for i in range(50))
    lines = run("screen", "-", "--method", "spearman", input=table).stdout.splitlines()
    assert lines[-1].split()[:3] == ["used", "left", "-1.000"]
    assert "used  left" in run("screen", "-", input=table).stdout


def test_dot_goes_to_a_file_or_alone_to_the_output(run, collider_file, tmp_path):
    flags = ["discover", collider_file, "--test", "fisher_z", "--dot"]
    expected = causant.discover(collider_file, test="fisher_z").to_dot()
    assert "rain  -->  wet" in run(*flags, tmp_path / "graph.dot").stdout
    assert (tmp_path / "graph.dot").read_text() == run(*flags, "-").stdout == expected
    assert "overwrite" in run(*flags, collider_file, status=2).stderr


def test_names_cannot_drive_the_terminal(run):
    table = "a\x1b[2J,b\n" + "".join(f"{i},{i * i % 13}\n" for i in range(50))
    assert "\x1b" not in run("analyze", "-", input=table).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "name a command"),
        ("analyze", "table is required"),
        ("analyze --jsno FILE", "no option --jsno"),
        ("analyze FILE --alpha", "--alpha needs a value"),
        ("analyze FILE --aplha 0.1", "the nearest is 'alpha'"),
        ("analyze FILE --alpha 2", "'alpha' must be at most"),
        ("analyze FILE --exclude rian", "the nearest is 'rain'"),
        ("measure FILE --x rain", "--y is required"),
        ("measure FILE --x rain --y wte", "causant: there is no column 'wte'"),
        ("screen FILE --method hisc", "the nearest is 'hsic'"),
        ("methods hisc", "no method 'hisc'"),
    ],
)
def test_bad_usage_exits_2(run, collider_file, words, message):
    done = run(*[collider_file if word == "FILE" else word for word in words.split()], status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_bad_data_exits_1_and_names_the_flag(run, tmp_path):
    stray = run("analyze", "-", input="a,b\n1,2\n3,lost\n5,6\n", status=1).stderr
    assert "line 3, column 'b'" in stray
    assert "--na lost" in stray
    assert "--missing drop" in run("screen", "-", input="a,b\n" + "1,2\n3,\n" * 9, status=1).stderr
    assert "No such file" in run("analyze", tmp_path / "absent.csv", status=1).stderr


def test_failed_write_is_reported(run, collider_file, tmp_path):
    unwritable = tmp_path / "absent" / "graph.dot"
    assert "cannot write" in run("analyze", collider_file, "--dot", unwritable, status=1).stderr
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as closed:
        assert "Broken pipe" in run("methods", stdout=closed, status=1).stderr


def test_methods_and_help_come_from_the_tables(run):
    overview = run("methods").stdout
    assert all(f"\n  {name} " in overview for name in causant.methods().methods["name"])
    assert "--bandwidth" in run("methods", "hsic").stdout
    usage = run("analyze", "--help").stdout
    assert [usage.count(f"\n  --{flag} ") for flag in ("date-order", "alpha", "na")] == [1, 1, 1]
    assert run("--version").stdout == f"causant {causant.__version__}\n"


def test_rows_that_follow_each_other_are_told_the_flags(run, auto_mpg):
    words = " ".join(run("analyze", auto_mpg, "--max-depth", 0).stdout.split())
    assert "unless --time COLUMN gives their order or --group COLUMN their groups" in words
