# Fuzzing with libFuzzer (tests/fuzz/README.md). Sourced by ./dev.

fuzz() {
  local names=("$@") folder=$PWD/build/fuzz name failed=0
  (($#)) || mapfile -t names < <(basename --suffix .txt tests/fuzz/seeds/*.txt)
  for name in "${names[@]}"; do
    [[ -f tests/fuzz/seeds/$name.txt ]] && continue
    echo "There is no target $name; there are" $(basename --suffix .txt tests/fuzz/seeds/*.txt) >&2
    return 2
  done
  install_packages clang-22 libclang-rt-22-dev llvm-22
  build fuzz fuzzer
  for name in "${names[@]}"; do
    mkdir -p "$folder"/{corpus,findings}/"$name" "$folder/empty"
    local TIMEFORMAT="$name: %U s in the program and %S s in the system"
    time env --chdir "$folder/empty" "$folder/tests/fuzzer" --target="$name" \
      --seeds="$folder/corpus/$name" -max_total_time="${CAUSANT_FUZZ_SECONDS:-600}" \
      -max_len=65536 -rss_limit_mb=3000 -print_final_stats=1 \
      -artifact_prefix="$folder/findings/$name/" "$folder/corpus/$name" 2>"$folder/$name.log" ||
      failed=1
    sed -n '/ERROR\|runtime error\|^terminate/,$p;/^stat::number_of/p' "$folder/$name.log" | uniq
  done
  return $failed
}
