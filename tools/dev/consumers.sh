# Projects outside the checkout that use the library. Each is a function consumer_NAME, here or in
# a file beside this one. Sourced by ./dev.

consumers() {
  local names=("$@") name
  (($#)) || mapfile -t names < <(compgen -A function consumer_ | sed 's/^consumer_//')
  for name in "${names[@]}"; do
    [[ $(type -t "consumer_$name") ]] || {
      echo "No consumer '$name'. There are:" $(compgen -A function consumer_ | sed 's/^consumer_//') >&2
      return 2
    }
    echo "-- $name, at $SECONDS s"
    ("consumer_$name")
  done
}

# Goes to a new folder outside the checkout, which holds the C example, its table and the files
# given, and is removed when the shell ends.
leave_checkout() {
  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
  cp examples/analyze.c examples/auto_mpg.csv "$@" "$outside"
  cd "$outside"
}

# Runs the command given on the whole Auto MPG table.
does_main_job() { "$@" auto_mpg.csv | grep -E 'weight +--. +mpg|mpg +--. +weight'; }

# The programs shared and static of the folder $1 both work, and only the first loads the library,
# from under $2.
both_do_main_job() {
  does_main_job "$1/shared"
  OPENBLAS_NUM_THREADS=1 does_main_job "$1/static"
  [[ $(ldd "$1/shared") == *"$2/"*libcausant* && $(ldd "$1/static") != *libcausant* ]]
}

link_by_cmake() {
  cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$1" --log-level WARNING
  cmake --build build
  both_do_main_job build "$1"
}

link_by_pkg_config() {
  export PKG_CONFIG_PATH LD_LIBRARY_PATH
  PKG_CONFIG_PATH=$(dirname "$(find "$1" -name causant.pc)")
  LD_LIBRARY_PATH=$(pkg-config --variable libdir causant)
  cc analyze.c -o shared $(pkg-config --cflags --libs causant)
  cc analyze.c -o static \
    $(pkg-config --cflags --libs --static causant | sed 's/-lcausant/-l:libcausant.a/')
  both_do_main_job . "$1"
}

# Leaves the checkout with an installed tree, which has been moved since, in $outside/moved.
leave_with_installation() {
  local checkout=$PWD
  build dev causant causant_static causant_cli
  leave_checkout "$@"
  cmake --install "$checkout/build/dev" --prefix installed >/dev/null
  mv installed moved
}

consumer_find_package() {
  leave_with_installation tests/consumers/find_package/CMakeLists.txt
  does_main_job moved/bin/causant analyze
  link_by_cmake "$outside/moved"
}

consumer_pkg_config() {
  leave_with_installation
  link_by_pkg_config "$outside/moved"
}

# Compiles the last commit from scratch, which is also the test of Clang and of doing without FFTW.
consumer_fetch_content() {
  local checkout=$PWD
  setup
  install_packages git clang-22
  python_tools
  leave_checkout tests/consumers/fetch_content/CMakeLists.txt
  export CC=clang-22 CXX=clang++-22 CCACHE_BASEDIR=$outside
  cmake -S . -B build -G Ninja -DREPOSITORY="$checkout" -DCOMMIT="$(git -C "$checkout" rev-parse HEAD)" \
    -DCAUSANT_WITH_FFTW=OFF -DCAUSANT_BUILD_CLI=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
  # The first run left the build type unset. None does not optimise, and so builds sooner.
  cmake build -DCMAKE_BUILD_TYPE=None
  cmake --build build -- -k 0
  does_main_job build/shared
  does_main_job build/_deps/causant-build/bin/causant analyze
  export CAUSANT_LIBRARY=$outside/build/_deps/causant-build/libcausant.so.1
  [[ $(nm "$CAUSANT_LIBRARY") != *fftw_* ]]
  "$checkout/$tools/python" "$checkout/tests/compatibility/saved_models.py"
}
