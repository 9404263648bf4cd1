# The toolchains' settings for the crate and the Go module, and projects that use them. Sourced by
# ./dev.

use_rust() {
  export CARGO_TARGET_DIR=$PWD/build/rust CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
}

# Every command has both checks, so that the standard library is compiled once.
use_go() {
  export GOCACHE=$PWD/build/go GOFLAGS='-race -trimpath -buildvcs=false' GOEXPERIMENT=cgocheck2
}

# Both do as their READMEs say.
consumer_crate() {
  local crate=$PWD/bindings/rust
  stage
  use_rust
  leave_checkout "$crate/examples/analyze.rs"
  cargo init --quiet --vcs none --name outside
  cargo add --quiet causant --path "$crate" --features ndarray
  mv analyze.rs src/main.rs
  does_main_job cargo run --quiet
}

consumer_go_module() {
  local module=$PWD/bindings/go
  stage
  use_go
  leave_checkout
  mkdir analyze readme
  cp "$module/examples/analyze/main.go" analyze
  sed -n '/^```go/,/^```/{/^```/!p}' "$module/README.md" >readme/main.go
  go mod init outside
  go mod edit -require causant@v0.0.0 -replace causant="$module"
  go mod tidy
  does_main_job go run ./analyze
  diff <(go run ./readme) <(sed -n 's|.*) // ||p' readme/main.go)
}
