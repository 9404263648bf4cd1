# The crates. Their README's program is a doctest.
use_rust
(consumer_crate)
cd bindings/rust
cargo fmt --all --check
cargo clippy --quiet --workspace --all-targets -- --deny warnings
cargo clippy --quiet --workspace --all-targets --all-features -- --deny warnings
cargo test --quiet --all-features --test interface
cargo test --quiet --all-features --doc
