exec "$PYTHON" tests/benchmarks/bindings/timing.py "$1"
