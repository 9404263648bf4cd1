"""Starts the `causant` command that the wheel carries.

It stands outside the package, so that the command need not wait for NumPy to be imported.
"""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "causant", "bin", "causant")
    os.execv(program, ["causant", *sys.argv[1:]])
