#!/usr/bin/env bash
# CMake's linker launcher for the tarball: links with OLD_HOST_CXX, in place of the compiler in $1.
# A private libstdc++ never frees its reserve for exceptions, so the library stays once loaded.
set -euo pipefail
exec "$OLD_HOST_CXX" "${@:2}" -x c "$(dirname "$0")/single_threaded.c" -fPIC -pthread \
  -static-libstdc++ -static-libgcc -Wl,--no-undefined,-z,nodelete
