# The promises of docs/promises.md, checked against tests/compatibility. Sourced by ./dev.

abi() {
  local here=tests/compatibility
  [[ $* == '' || $* == update ]] || { echo "Usage: ./dev abi [update]" >&2 && return 2; }
  build dev causant causant_cli
  install_packages abigail-tools
  python_tools
  bash $here/abi.sh "$CAUSANT_LIBRARY" build/abi "$@"
  $tools/python $here/saved_models.py "$@"
  CAUSANT_THREADS=1 $tools/python $here/names.py "$@"
}
