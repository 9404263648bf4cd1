"""Runs clang-tidy on each C and C++ unit, or on those with a file under one of the arguments.

A unit is skipped if it has passed before with the same text, headers, flags and checks.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build" / "dev"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "causant" / "tidy"
INCLUDE_FOLDERS = [ROOT / "src", ROOT / "include", ROOT / "tests"]
# Older versions spend most of their time matching inside system headers.
CLANG_TIDY = "clang-tidy-22"


def with_headers(source: Path) -> set[Path]:
    """The file, and all of the project's headers that it reaches."""
    found, pending = {source}, [source]
    while pending:
        file = pending.pop()
        for name in re.findall(r'^#\s*include ["<](.+?)[">]', file.read_text(), re.MULTILINE):
            candidates = {folder / name for folder in [file.parent, *INCLUDE_FOLDERS]}
            headers = set(filter(Path.is_file, candidates)) - found
            found |= headers
            pending += headers
    return found


def configuration(source: Path) -> Path:
    """A folder's unit lies under build/, where clang-tidy would not find that of the tests."""
    is_test = any(source.is_relative_to(folder / "tests") for folder in (ROOT, BUILD))
    return (ROOT / "tests" if is_test else ROOT) / ".clang-tidy"


def fingerprint(source: Path, command: str, version: bytes) -> str:
    digest = hashlib.sha256(version + command.replace(str(ROOT), "").encode())
    for file in [*sorted(with_headers(source)), ROOT / ".clang-tidy", configuration(source)]:
        digest.update(hashlib.sha256(file.read_bytes().replace(bytes(ROOT), b"")).digest())
    return digest.hexdigest()


def passes(source: Path, mark: Path) -> bool:
    flags = ["--quiet", f"--config-file={configuration(source)}", f"-p={BUILD}"]
    run = subprocess.run([CLANG_TIDY, *flags, source], capture_output=True)
    if run.returncode == 0:
        mark.touch()
    else:
        print((run.stdout + run.stderr).decode(errors="replace"), flush=True)
    return run.returncode == 0


def main(prefixes: list[str]) -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([CLANG_TIDY, "--version"]).splitlines()[0]
    marks = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        paths = [
            str(file.relative_to(ROOT)) for file in with_headers(source) if file.suffix != ".hpp"
        ]
        if any(path.startswith(tuple(prefixes or [""])) for path in paths):
            marks[source] = PASSED / fingerprint(source, entry["command"], version)
    pending = {source: mark for source, mark in marks.items() if not mark.exists()}
    print(f"clang-tidy: {len(pending)} of {len(marks)} units to check", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as workers:
        return int(not all(list(workers.map(passes, pending, pending.values()))))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
