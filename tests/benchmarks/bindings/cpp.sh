cmake --build --preset dev --target cpp_timing >&2
exec build/dev/tests/cpp_timing "$1"
