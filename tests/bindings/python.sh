# The Python package. ./dev test runs its own tests and its README, and ./dev lint covers it.
python_tools
"$tools/python" tests/bindings/python/cases.py
