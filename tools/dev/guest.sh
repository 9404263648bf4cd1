# The library inside demanding host programs (docs/embedding.md). Sourced by ./dev.

# Runs the host $1 of the folder $hosts. It may print its own one line, and the library nothing.
run_host() {
  local said status=0
  said=$(timeout 2h "$hosts/guest_$1" "${@:2}" 2>&1) || status=$?
  echo "$1, at $SECONDS s: $said"
  [[ $status == 0 && $said != *$'\n'* ]]
}

# Builds the hosts of the preset $1, and enters a new folder with the plain host's answers.
enter_guest_folder() {
  build "$1" "${@:2}"
  hosts=$PWD/build/$1/tests
  rm -rf "build/$1/guest"
  mkdir "build/$1/guest"
  cd "build/$1/guest"
  "$hosts/guest_c89" >answers
}

guest_under_thread_sanitizer() {
  install_packages clang-22 libclang-rt-22-dev
  export GUEST_ROWS=300 TSAN_OPTIONS=halt_on_error=1
  enter_guest_folder thread guest_c89 guest_threads
  run_host threads
}

guest_without_avx() {
  qemu-x86_64 -cpu core2duo "$hosts/guest_c89" >answers_without_avx
  echo -n "without AVX, at $SECONDS s: "
  python3 "$root/tests/guest/same_to_rounding.py" answers answers_without_avx
  # On this one, OpenBLAS would die of an illegal instruction.
  [[ $(qemu-x86_64 -cpu qemu64 "$hosts/guest_c89" 2>&1) == *OPENBLAS_CORETYPE=Prescott* ]]
}

# The statistics are those of their plain formulas.
guest_in_cobol() {
  cobc -x -Wall -Werror -fstatic-call "$root/examples/one_call.cob" -L"$hosts/.." -lcausant
  LD_LIBRARY_PATH=$hosts/.. ./one_call >cobol.txt
  grep -E '^pearson +-0.0034  p = 0.9' cobol.txt
  grep -E '^dcor +0.4897  p = 0.00' cobol.txt
  grep -q "^dcorr .*the nearest is 'dcor'" cobol.txt
}

guest_in_every_host() {
  # What the C library keeps for reuse would look like growth, and would hide a lack of room.
  local no_caches=glibc.malloc.tcache_count=0:glibc.pthread.stack_cache_size=0
  install_packages libblis4-pthread locales qemu-user gnucobol3
  enter_guest_folder dev guest_hosts
  # That setting is for the host's own OpenBLAS.
  OPENBLAS_NUM_THREADS=4 GLIBC_TUNABLES=$no_caches:glibc.malloc.arena_max=1 run_host reloading "$@"
  run_host forking
  run_host threads
  run_host small_stack
  run_host own_libraries libblis.so.4 bli_thread_set_num_threads bli_thread_get_num_threads
  run_host own_libraries libopenblas.so.0 openblas_set_num_threads openblas_get_num_threads
  # Turkish also has letters above 127, and an I whose small form is not i.
  localedef --inputfile tr_TR --charmap ISO-8859-9 ./tr_TR
  LOCPATH=$PWD run_host locale tr_TR
  run_host floating_point
  GLIBC_TUNABLES=$no_caches run_host tight_memory "$@"
  GLIBC_TUNABLES=$no_caches run_host failing_allocations "$@"
  guest_without_avx
  guest_in_cobol
}

guest() (
  local root=$PWD hosts
  case ${1:-} in
    thread) guest_under_thread_sanitizer ;;
    all | '') guest_in_every_host "$@" ;;
    *)
      usage >&2
      exit 2
      ;;
  esac
)
