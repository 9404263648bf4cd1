#!/usr/bin/env bash
# Usage: mpi.sh SOURCE_FOLDER LIBRARY_FOLDER
# Five parts of a table on three ranks must give what the whole table gives on one.
set -euo pipefail
source=$1 library=$2 table=$1/examples/auto_mpg.csv
command -v mpicc mpirun >/dev/null || {
  echo "this test needs Open MPI (openmpi-bin and libopenmpi-dev), which ./dev test installs"
  exit 1
}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

if ldd "$library/libcausant.so" | grep libmpi; then exit 1; fi
mpicc -std=c99 -pedantic-errors -Wall -Wextra -Werror -I"$source/include" \
  "$source/examples/mpi_sketch.c" -L"$library" -lcausant -Wl,-rpath,"$library" -o mpi_sketch
for part in 0 1 2 3 4; do awk -v part=$part 'NR == 1 || NR % 5 == part' "$table" >part$part.csv; done

# On this machine alone, through shared memory, whoever runs it and however few cores there are.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_plm=isolated OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_mpi_yield_when_idle=1
on_ranks() { mpirun --host "localhost:$1" --oversubscribe --bind-to none -n "$1" ./mpi_sketch "${@:2}"; }

on_ranks 1 "$table" whole.causant "$table" >whole.txt
on_ranks 3 "$table" merged.causant part?.csv >merged.txt
diff whole.txt merged.txt
grep -x '392 rows' merged.txt
grep -E '^mpg, weight: effect 0\.[78]' merged.txt
test -s merged.causant
