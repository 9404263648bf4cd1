# The Fortran binding. The compiler's warnings lint it, and the address sanitizer finds its leaks.
install_packages gfortran
programs=$PWD/build/fortran
mkdir -p "$programs"
sed -n '/^```fortran/,/^```/{/^```/!p}' bindings/fortran/README.md >"$programs/readme.f90"
cmake -S tests/bindings/fortran -B "$programs" -G Ninja --log-level WARNING
cmake --build "$programs"

(cd tests/bindings && "$programs/cases" cases.txt "$CAUSANT_SAVE_TO" "$CAUSANT_LOAD_FROM")
"$programs/tests" "$programs"

# Fortran never frees the variables of a main program.
export ASAN_OPTIONS=detect_leaks=0
"$programs/analyze" examples/auto_mpg.csv categorical=origin |
  grep -E 'mpg --. weight|weight --. mpg'
"$programs/analyze" <(printf 'Cars\n\n' && cut -d, -f1,2 examples/auto_mpg.csv) | grep 'for a title'
"$programs/readme" | diff - <(sed -n 's/.*print .* ! //p' "$programs/readme.f90")

# Without `stat`, a failure stops the program with its message.
stopped=$(! "$programs/analyze" absent.csv 2>&1)
grep 'ERROR STOP causant: .*absent.csv' <<<"$stopped"
