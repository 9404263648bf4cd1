//! Ranks a table's dependences and learns its causal graph: analyze TABLE ["key=value ..."]

use std::env::args_os;
use std::process::ExitCode;

fn analyze() -> causant::Result<()> {
    let table = causant::Data::read(args_os().nth(1).unwrap_or("-".into()), "")?;
    let options = args_os().nth(2).unwrap_or_default();
    let analysis = causant::analyze(&table, &*options.to_string_lossy())?;
    for warning in table.describe()?.warnings().into_iter().chain(analysis.warnings()) {
        println!("warning: {warning}");
    }

    let pairs = analysis.inner("dependences")?;
    let names = pairs.texts("x")?.into_iter().zip(pairs.texts("y")?);
    for ((x, y), effect) in names.zip(pairs.reals("effect")?).take(10) {
        println!("{x} and {y}: effect {effect:.3}");
    }

    for edge in analysis.graph("graph")?.edges()? {
        println!("{edge}");
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = analyze() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}
