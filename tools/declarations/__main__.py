"""Writes each binding's raw declarations from the C headers; with --check, only compares them.

Each `for_*.py` has the `PATH` of its file, and `lines(interface)`.
"""

import importlib
import sys
from pathlib import Path

from headers import ROOT, interface


def main(only_check: bool) -> int:
    api, stale = interface(), []
    for source in sorted(Path(__file__).parent.glob("for_*.py")):
        language = importlib.import_module(source.stem)
        path, text = ROOT / language.PATH, "".join(f"{line}\n" for line in language.lines(api))
        if path.exists() and path.read_text() == text:
            continue
        if only_check:
            stale.append(language.PATH)
        else:
            path.write_text(text)
    for name in stale:
        print(f"{name} differs from the headers: run ./dev declarations", file=sys.stderr)
    return int(bool(stale))


if __name__ == "__main__":
    sys.exit(main("--check" in sys.argv[1:]))
