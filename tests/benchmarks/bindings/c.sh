cmake --build --preset dev --target c_timing >&2
exec build/dev/tests/c_timing "$1"
