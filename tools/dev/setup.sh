# Installing what a command needs, and building. Sourced by ./dev.

install_packages() {
  # Other systems name their packages otherwise; CMake says what is missing.
  command -v apt-get >/dev/null || return 0
  local missing=() as_root=() package
  for package; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>&1) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --quiet --yes --no-install-recommends "${missing[@]}"
}

setup() {
  install_packages g++ make cmake ninja-build ccache pkg-config python3-venv ca-certificates \
    libopenblas-pthread-dev liblapacke-dev libgfortran5 libhwy-dev libboost-dev librandom123-dev \
    nlohmann-json3-dev libcli11-dev libcsv-dev libfftw3-dev libexpat1-dev libgtest-dev \
    node-d3 node-dagre-layout
}

# Builds the preset $1: the targets that follow, or all of them.
build() {
  setup
  [[ -f build/$1/build.ninja ]] || cmake --preset "$1"
  cmake --build --preset "$1" ${2:+--target "${@:2}"}
}

# Makes the Python environment $1 hold what the file $2 lists.
environment() {
  cmp -s "$2" "$1/requirements.txt" && return
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check --requirement "$2"
  cp "$2" "$1/requirements.txt"
}

python_tools() { environment build/tools tests/python/requirements.txt; }

# Makes build/conda/$1 hold the conda-forge packages that follow.
conda_environment() {
  local folder=$PWD/build/conda/$1
  [[ -f $folder/packages && $(<"$folder/packages") == "${*:2}" ]] && return
  rm -rf "$folder"
  micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "${@:2}"
  echo "${*:2}" >"$folder/packages"
}

# Installs build/dev in build/stage, where compilers and programs then find it as users' would.
stage() {
  build dev causant causant_static causant_cli >&2
  cmake --install build/dev --prefix build/stage >/dev/null
  export PKG_CONFIG_PATH=$PWD/build/stage/lib/pkgconfig LD_LIBRARY_PATH=$PWD/build/stage/lib
  export CMAKE_PREFIX_PATH=$PWD/build/stage
}
