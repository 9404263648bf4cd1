source tools/dev/setup.sh
stage </dev/null
exec cargo run --quiet --release --manifest-path bindings/rust/Cargo.toml --target-dir build/rust \
  --example timing "$1"
