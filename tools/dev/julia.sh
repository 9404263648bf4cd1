# Julia, for the tests and benchmarks of its binding. Sourced by ./dev.

# Makes `julia` run in the binding's project, with its caches under build/.
julia_setup() {
  conda_environment julia julia=1.12.5
  export JULIA_DEPOT_PATH=$PWD/build/julia: JULIA_PROJECT=$PWD/bindings/julia
  julia() { build/conda/julia/bin/julia --startup-file=no "$@"; }
}
