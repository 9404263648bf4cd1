"""Checks the installed wheel, in an environment that holds nothing else but NumPy."""

import importlib.metadata
import importlib.resources
import re
import subprocess
import sys
from pathlib import Path

import causant

# What the manylinux standard lets a wheel ask of its host.
SYSTEM = re.compile(r"(ld-linux.*|lib(c|m|dl|pthread|stdc\+\+|gcc_s|expat))\.so")

package = Path(str(importlib.resources.files(causant)))
assert package.is_relative_to(sys.prefix)
assert (package / "py.typed").exists()
assert {"libfftw3", "libcsv3", "GPL-3"} <= {
    path.name for path in importlib.metadata.files("causant")
}

for program in (package / "libcausant.so.1", package / "bin" / "causant"):
    listing = subprocess.check_output(["ldd", program], text=True)
    assert "not found" not in listing, listing
    paths = [Path(path).resolve() for path in re.findall(r"(/\S+) \(0x", listing)]
    assert any(path.is_relative_to(sys.prefix) for path in paths), listing
    foreign = [path for path in paths if not path.is_relative_to(sys.prefix)]
    assert all(SYSTEM.match(path.name) for path in foreign), listing

command = Path(sys.executable).with_name("causant")
assert subprocess.check_output([command, "--version"], text=True).split()[1] == causant.__version__
assert subprocess.run([command, "no-such-verb"], capture_output=True).returncode == 2
words = "analyze auto_mpg.csv --columns mpg,weight --report report.html"
subprocess.run([command, *words.split()], capture_output=True, check=True)
assert "<script" in Path("report.html").read_text()

try:
    import causant.plot
except ImportError as failure:
    assert "causant[plot]" in str(failure)
else:
    raise AssertionError("the environment should lack matplotlib")
