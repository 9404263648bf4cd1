"""Past a limit a table is refused at once, and below it the cost follows its size."""

import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

Run = Callable[..., subprocess.CompletedProcess[str]]

# The shell writes each without end, so only a refusal can stop the command.
ENDLESS = {
    "50000000 bytes in a row": "yes 1, | tr -d '\\n'",
    "1000000 bytes in a cell": "echo a,b; echo '1,\"open'; yes 1,2",
    "1000000 columns": "seq -s ';' 1000001; yes",
    "10000 bytes in a name": "printf 'x%010000d,b\\n' 0; yes 1,2",
}
# A process of its own, since a child's peak memory starts from that of its parent.
MEASURE = """
import os, sys
*_, used = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * 1024)
"""


def cap_memory_and_time() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (400_000_000, 400_000_000))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize("limit", ENDLESS)
def test_past_a_limit_comes_a_quick_refusal(run: Run, limit: str) -> None:
    with subprocess.Popen(ENDLESS[limit], shell=True, stdout=subprocess.PIPE) as writer:
        done = run("analyze", "-", stdin=writer.stdout, preexec_fn=cap_memory_and_time, status=1)
    assert f"the limit of {limit} is exceeded" in done.stderr
    assert done.stderr.startswith("causant: line ")


def test_too_many_columns_for_a_graph_are_refused_before_the_checks(run: Run) -> None:
    table = table_text(4, 20_000, "")
    done = run("analyze", "-", input=table, preexec_fn=cap_memory_and_time, status=1)
    assert "at most 20000 nodes, but there are 20001 columns" in done.stderr


def test_a_cell_and_a_name_may_reach_their_limits(run: Run) -> None:
    rows = [f"{k * k},{label}" for k, label in enumerate(["x" * 1_000_000, "y"] * 3)]
    table = "\n".join(["a," + "b" * 10_000, *rows])
    assert "6 rows" in run("screen", "-", input=table).stdout


def table_text(rows: int, columns: int, prefix: str) -> str:
    """The cells are numbers, or with a `prefix` labels that each occur four times."""
    lines = [",".join(f"v{j}" for j in range(columns + 1))]
    for i in range(rows):
        cells = (f"{prefix}{(i // 4 * 7919 + j) % 1000003}" for j in range(columns))
        lines.append(f"{i * i % 1009}," + ",".join(cells))
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("usual", "larger"),
    [
        ((10_000, 4, ""), (100_000, 4, "")),
        ((4, 5_000, ""), (4, 50_000, "")),
        ((20_000, 1, "c"), (200_000, 1, "c")),
        ((12, 1, "c" * 90_000), (12, 1, "c" * 900_000)),
    ],
    ids=["rows", "columns", "labels", "cell"],
)
def test_ten_times_the_size_costs_ten_times_as_much(
    command: Path, tmp_path: Path, usual: tuple[int, int, str], larger: tuple[int, int, str]
) -> None:
    def cost(shape: tuple[int, int, str]) -> tuple[float, float]:
        (tmp_path / "t").write_text(table_text(*shape))
        # It reads the whole table before it misses the target.
        words = [command, "select", tmp_path / "t", "--target", "absent", "--threads", "1"]
        done = subprocess.run([sys.executable, "-Sc", MEASURE, *words], capture_output=True)
        assert b"no column 'absent'" in done.stderr
        seconds, peak = map(float, done.stdout.split())
        return seconds, peak

    # Processor time, which other processes hardly change. A square would give 100.
    for small, large in zip(cost(usual), cost(larger), strict=True):
        assert large < 30 * small


def test_a_screen_of_too_many_pairs_is_refused(run: Run) -> None:
    rows = [[f"c{j}" for j in range(50_001)], *([str(k * k)] * 50_001 for k in range(8))]
    table = "\n".join(map(",".join, rows))
    done = run("screen", "-", input=table, preexec_fn=cap_memory_and_time, status=1)
    assert "the limit of 50000 columns in a screen without a target" in done.stderr
