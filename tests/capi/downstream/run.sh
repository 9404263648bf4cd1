#!/usr/bin/env bash
# Usage: run.sh BUILD. Installs the build, moves it, and uses it by CMake, pkg-config and the command.
set -euo pipefail
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/moved
table=$here/../../../examples/auto_mpg.csv

cmake --install "$1" --prefix "$scratch/installed"
mv "$scratch/installed" "$prefix"
"$prefix/bin/causant" analyze "$table" --columns mpg,weight | grep -E 'mpg +--- +weight'

cmake -S "$here" -B "$scratch/build" -DCMAKE_PREFIX_PATH="$prefix"
cmake --build "$scratch/build"
"$scratch/build/analyze" "$table" columns=mpg,weight | grep 'mpg --- weight'

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name causant.pc)")
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs causant)
cc "$here/../../../examples/analyze.c" "${flags[@]}" -o "$scratch/analyze"
LD_LIBRARY_PATH=$(pkg-config --variable=libdir causant) \
  "$scratch/analyze" "$table" columns=mpg,weight | grep 'mpg --- weight'
