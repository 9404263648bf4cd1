"""Ctrl-C, sent to processes that would otherwise work for minutes or wait for ever."""

import contextlib
import os
import pty
import select
import signal
import subprocess
import sys
import time

import pytest

# Seconds after which a process counts as hung.
PATIENCE = 20
LONG_CALLS = {
    "small data": "causant.test(x, y, method='hsic', permutations=10**8)",
    "large data": "causant.measure(*random.normal(size=(2, 500_000, 10)), method='dcor')",
    "search": "causant.discover(random.normal(size=(1500, 40)) + random.normal(size=(1500, 1)))",
    "silent pipe": "causant.read_csv('-')",
}
SCRIPT = """
import signal, threading, numpy, causant
signal.signal(signal.SIGINT, signal.default_int_handler)
random = numpy.random.default_rng(0)
x, y = random.normal(size=(2, 1000))
try:
    print('started', flush=True)
    {call}
except KeyboardInterrupt:
    for thread in set(threading.enumerate()) - {{threading.current_thread()}}:
        thread.join()
    print('threads:', threading.active_count(), flush=True)
print(causant.test(x, x).p_value < 0.01)
"""


@contextlib.contextmanager
def started(words, **streams):
    with subprocess.Popen(words, stdin=subprocess.PIPE, text=True, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("name", LONG_CALLS)
def test_python_stops_and_works_on(name):
    script = SCRIPT.format(call=LONG_CALLS[name])
    with started([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == "started\n"
        time.sleep(0.7)
        process.send_signal(signal.SIGINT)
        assert select.select([process.stdout], [], [], PATIENCE)[0]
        assert process.stdout.read() == "threads: 1\nTrue\n"


def test_command_shows_progress_on_a_terminal_and_stops(command, collider_file):
    screen, terminal = pty.openpty()
    words = [command, "test", collider_file, "--x=rain", "--y=wet", "--permutations=100000000"]
    with started(words, stderr=terminal) as process:
        assert select.select([screen], [], [], PATIENCE)[0]
        assert b"%" in os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
        assert os.read(screen, 1000).endswith(b"\r\x1b[K")
    os.close(screen)
    os.close(terminal)
