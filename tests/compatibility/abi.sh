#!/usr/bin/env bash
# Usage: abi.sh LIBRARY SCRATCH [update], from the repository's root.
# Compares the C functions with the baseline, and shows that breaking changes would not pass.
set -euo pipefail
export LC_ALL=C
library=$1 work=$2 update=${3:-}
baseline=tests/compatibility/libcausant.abi
rm -rf "$work"
mkdir -p "$work"

# Every signature is in capi/, so it alone is compiled with debug information, and the core is not
# even linked. Usage: compile HEADERS SOURCE OBJECT
compile() {
  ccache g++ -std=c++20 -g -femit-struct-debug-baseonly -fPIC -fvisibility=hidden \
    -DCAUSANT_VERSION='""' -I"$1" -Icapi -I. -Isrc -c "$2" -o "$3"
}

# Writes $work/NAME.abi. Usage: describe NAME VERSION_SCRIPT OBJECT...
describe() {
  g++ -shared -Wl,--version-script="$2" "$work/most.o" "${@:3}" -o "$work/$1.so"
  abidw --headers-dir include --drop-private-types --exported-interfaces-only --drop-undefined-syms \
    --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --short-locs \
    --type-id-style hash --out-file "$work/$1.abi" "$work/$1.so"
}

symbols() { sed -n "s/.*<elf-symbol name='\([^']*\)' version='\([^']*\)'.*/\1@@\2/p" "$1" | sort; }

# Whether $2 keeps the ABI $1. Any status of abidiff counts: it does not call narrowing incompatible.
keeps() {
  abidiff --no-added-syms "$1" "$2" || return 1
  # Else a program that needs the function would start with an older library, and fail at the call.
  ! comm -13 <(symbols "$1") <(symbols "$2") |
    awk -F@@ 'NR == FNR { closed[$2]; next } $2 in closed { print $1 " needs a new node" }' \
      <(symbols "$1") - | grep .
}

# Usage: expect_refusal NAME WORDS
expect_refusal() {
  local report
  if report=$(keeps $baseline "$work/$1.abi") || [[ $report != *"$2"* ]]; then
    echo "The check of the ABI overlooks the change '$1': $report" >&2
    exit 1
  fi
}

# result.cpp stands apart, so that changing it below compiles little.
printf '#include "%s"\n' capi/*.cpp | grep -v capi/result.cpp >"$work/most.cpp"
compile include "$work/most.cpp" "$work/most.o"
compile include capi/result.cpp "$work/result.o"
describe current cmake/causant.map "$work/result.o"
diff <(symbols "$work/current.abi") \
  <(nm --dynamic --defined-only "$library" | awk '$2 != "A" { print $3 }' | sort)

[[ $update && ! -f $baseline ]] || keeps $baseline "$work/current.abi"
if [[ $update ]]; then
  cp "$work/current.abi" $baseline
elif comm -13 <(symbols $baseline) <(symbols "$work/current.abi") | grep .; then
  echo "These functions are new: record them with ./dev abi update" >&2
  exit 1
fi

cp --recursive include capi/result.cpp "$work"
sed -i 's/\(causant_result_key(.*\)int64_t/\1int32_t/' "$work"/{include/causant/result.h,result.cpp}
compile "$work/include" "$work/result.cpp" "$work/narrowed.o"
describe narrowed cmake/causant.map "$work/narrowed.o"
expect_refusal narrowed "parameter 2 of type 'typedef int64_t' changed"

grep -v 'causant_result_key;' cmake/causant.map >"$work/removed.map"
describe removed "$work/removed.map" "$work/result.o"
expect_refusal removed '1 Removed function'

echo 'void causant_novelty(void) {}' | gcc -g -fPIC -c -x c - -o "$work/novelty.o"
sed 's/causant_result_key;/& causant_novelty;/' cmake/causant.map >"$work/old_node.map"
describe old_node "$work/old_node.map" "$work"/{result,novelty}.o
expect_refusal old_node 'causant_novelty needs a new node'

cat cmake/causant.map - <<<'CAUSANT_999 { global: causant_novelty; };' >"$work/new_node.map"
describe new_node "$work/new_node.map" "$work"/{result,novelty}.o
keeps $baseline "$work/new_node.abi" >/dev/null
echo "The ABI of $(symbols $baseline | wc -l) functions is kept, and three breaking changes fail."
