//! One program, so that it is linked once.

mod allocation;
mod arguments;
#[cfg(feature = "ndarray")]
mod arrays;
mod calls;
mod cases;
mod threads;

use std::fmt::Debug;
use std::path::PathBuf;

use causant::{Data, Result, Sem, Status};

/// The table of a --> b --> c, and its columns.
fn chain(rows: usize) -> Result<[Data; 4]> {
    let model = Sem::parse("a = normal(0, 1); b = 2 * a + normal(0, 1); c = b + normal(0, 1)")?;
    let table = model.sample(rows, "")?;
    let (a, b, c) = (table.select(&["a"])?, table.select(&["b"])?, table.select(&["c"])?);
    Ok([table, a, b, c])
}

fn scratch() -> PathBuf {
    env!("CARGO_TARGET_TMPDIR").into()
}

fn shared_cases() -> PathBuf {
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/bindings").into()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let near =
        |(found, expected): (&f64, &f64)| (found - expected).abs() <= 1e-9 * expected.abs() + 1e-12;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(near),
        "{found:?} is not {expected:?}"
    );
}

#[track_caller]
fn assert_refused(result: Result<impl Debug>, word: &str) {
    let error = result.unwrap_err();
    assert!(
        error.status() == Status::InvalidArgument && error.message().contains(word),
        "{error:?}"
    );
}
