# The Python wheel. Sourced by ./dev.

wheel() (
  setup
  unset PYTHONPATH CAUSANT_LIBRARY
  python3 -m venv --clear build/installed
  # With the compiler and flags of build/dev, so that ccache has every object already.
  CXX=${CXX:-c++} SKBUILD_BUILD_DIR=build/wheel \
    CMAKE_ARGS="-DCAUSANT_WERROR=ON -DCMAKE_CXX_COMPILER_LAUNCHER=ccache" \
    build/installed/bin/pip install --quiet --disable-pip-version-check .
  build/installed/bin/python examples/analyze.py
)
