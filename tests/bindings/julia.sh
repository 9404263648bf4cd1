# The Julia binding.
julia_setup
# Unoptimised, as compiling is most of the time; and in one process, so that it is done once.
julia --optimize=0 --threads=2 --depwarn=error --warn-overwrite=yes tests/bindings/julia/run.jl
