# The Python wheel, and the ways in which users install the package. Sourced by ./dev.

# With the compiler, flags and relative paths of build/dev, ccache has every object already.
prepare_pip() {
  setup
  install_packages git
  environment build/wheel_tools tools/dev/wheel-requirements.txt
  wheel_tools=$PWD/build/wheel_tools/bin
  unset PYTHONPATH CAUSANT_LIBRARY LD_LIBRARY_PATH
  export CC=${CC:-cc} CXX=${CXX:-c++} SKBUILD_BUILD_DIR=build/wheel
  export CMAKE_ARGS="-DCAUSANT_WERROR=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache"
  export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
}

# Installs $1 in a new environment in this folder, and does the main job in Python and by the command.
install_and_use() {
  python3 -m venv --without-pip environment
  "$wheel_tools/pip" --python environment/bin/python install --no-compile "$1"
  does_main_job environment/bin/python -c 'import causant, sys; print(causant.analyze(sys.argv[1]))'
  does_main_job environment/bin/causant analyze
}

wheel() (
  prepare_pip
  rm -rf build/dist build/wheel/*.whl
  add_licences build/extra libcsv3 libgcc-s1
  "$wheel_tools/pip" wheel --no-deps --wheel-dir build/wheel . \
    --config-settings wheel.license-files='build/extra/share/doc/causant/**/*'
  PATH=$wheel_tools:$PATH auditwheel repair --wheel-dir build/dist build/wheel/*.whl
  local made=("$PWD"/build/dist/*.whl)
  leave_checkout tests/consumers/installed_wheel.py
  install_and_use "${made[@]}"
  environment/bin/python installed_wheel.py
  echo "${made[@]}"
)

# Builds the last commit. pip clones it under TMPDIR.
consumer_pip_git() {
  local checkout=$PWD
  prepare_pip
  leave_checkout
  export TMPDIR=$outside CCACHE_BASEDIR=$outside
  install_and_use "git+file://$checkout@$(git -C "$checkout" rev-parse HEAD)"
}
