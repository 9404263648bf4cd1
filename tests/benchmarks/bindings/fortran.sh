source tools/dev/setup.sh
{
  install_packages gfortran
  stage
  cmake -S bindings/fortran -B build/fortran-release -G Ninja -DCMAKE_BUILD_TYPE=Release
  cmake --build build/fortran-release --target causant_fortran
  gfortran -O2 -std=f2018 -Wall -Wextra -Werror -I build/fortran-release/modules \
    tests/benchmarks/bindings/timing.f90 build/fortran-release/libcausant_fortran.a \
    $(pkg-config --libs causant) -o build/fortran-release/timing
} >&2 </dev/null
exec build/fortran-release/timing "$1"
