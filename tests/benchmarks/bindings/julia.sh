source tools/dev/setup.sh
source tools/dev/julia.sh
julia_setup >&2
julia tests/benchmarks/bindings/timing.jl "$1"
