# The bindings' own tests and the shared cases (tests/bindings/README.md). Sourced by ./dev.

bindings() {
  local languages=("$@") saved=$PWD/build/saved first previous language
  (($#)) || mapfile -t languages < <(basename --suffix .sh tests/bindings/*.sh)
  stage
  rm -rf "$saved"
  first=${languages[0]} previous=${languages[0]}
  for language in "${languages[@]}"; do
    echo "-- $language, at $SECONDS s"
    mkdir -p "$saved/$language"
    (
      export CAUSANT_SAVE_TO=$saved/$language CAUSANT_LOAD_FROM=$saved/$previous
      source "tests/bindings/$language.sh"
    )
    diff <(sed -n 's/^save [^ ]* //p' tests/bindings/cases.txt | sort) <(ls "$saved/$language")
    diff --recursive "$saved/$first" "$saved/$language"
    previous=$language
  done
}
