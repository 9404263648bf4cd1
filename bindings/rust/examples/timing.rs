//! Times an hsic test for each line of standard input, for tests/benchmarks/bench_bindings.py.

use std::time::Instant;

use causant::Data;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args_os().nth(1).ok_or("usage: timing FILE")?)?;
    let values: Vec<f64> = bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
    let (x, y) = values.split_at(values.len() / 2);
    for _ in std::io::stdin().lines() {
        let start = Instant::now();
        let statistic =
            causant::test(&Data::from_cells(x)?, &Data::from_cells(y)?, None, "hsic", "threads=1")?
                .real("statistic")?;
        println!("{} {statistic}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
