use causant::*;

use crate::{assert_near, assert_refused, chain};

#[test]
fn tables_take_every_layout_and_type() -> Result<()> {
    let mut table = Data::new()?;
    table
        .append(View::by_rows(&[1_f32, 2., 3., 4., 5., 6.], 3, 2)?, &["p", "q"], Kind::Continuous)?
        .append(View::by_columns(&[1, 2, 3, 4, 5, 6], 3, 2)?, &[], Kind::Continuous)?
        .append(&vec![7_i64, 8, 1 << 40], &["wide"], Kind::Ordinal)?
        .append_labels("size", &[1, 0, -1], &["low", "high"], Kind::Ordinal)?
        .append_text("ward", [Some("east"), None, Some("east")])?;
    assert_eq!(table.names(), ["p", "q", "2", "3", "wide", "size", "ward"]);
    assert_eq!([table.values(1)?, table.values(3)?], [[2., 4., 6.], [4., 5., 6.]]);
    assert_eq!(table.values(4)?, [7., 8., 2_f64.powi(40)]);
    assert_eq!([table.kind(4), table.kind(7)], [Some(Kind::Ordinal), None]);
    assert_eq!(table.labels(5), ["low", "high"]);
    assert_eq!(table.describe()?.inner("columns")?.integers("missing")?[4..], [0, 1, 1]);
    assert_eq!(table.declare("categorical=p")?.kind(0), Some(Kind::Categorical));
    assert_eq!((table.line(0), table.labels(usize::MAX)), (None, vec![]));
    Ok(())
}

#[test]
fn refuses_what_c_could_not_check() -> Result<()> {
    let [mut table, a, ..] = chain(2)?;
    let (linear, copula, mut room) =
        (Kernel::new("linear", "")?, Density::create("", "")?, [0.; 4]);
    assert_refused(table.append(&[1, 2], &["p", "q"], Kind::Continuous), "a name for each column");
    assert_refused(View::by_rows(&room, 2, 3), "4 numbers are not 2 rows of 3");
    assert_refused(View::by_rows(&room, (1 << 63) + 2, 2), "are not");
    assert_refused(
        table.append_labels("p", View::by_rows(&[0; 4], 2, 2)?, &["x"], Kind::Ordinal),
        "one column",
    );
    assert_refused(linear.gram_into(&mut room, &a, None, ""), "must have 2 rows and 2 columns");
    assert_refused(linear.features_into(&mut room, &a, ""), "must have 2 rows");
    assert_refused(copula.sample_into(&mut room, ""), "and 2 columns");
    assert_refused(
        Transform::fit(&a, None, "", "")?.apply_into(&mut room, &a, "", ""),
        "must have 2 rows",
    );
    assert_refused(table.find("a\0b"), "zero byte");
    assert_refused(Options::new()?.set("seed", u64::MAX), "2^63");
    assert_refused(Sem::from_bytes(&copula.to_bytes()?), "density");
    assert_eq!(copula.sample(usize::MAX, "").unwrap_err().status(), Status::OutOfMemory);
    Ok(())
}

#[test]
#[should_panic = "(0, 2) is outside 2 rows of 2"]
fn an_index_stays_in_its_row() {
    let _ = View::by_rows(&[0; 4], 2, 2).unwrap()[(0, 2)];
}

#[test]
fn typed_options_equal_their_text() -> Result<()> {
    let [table, a, _, c] = chain(100)?;
    assert_eq!(
        test(
            &a,
            &c,
            None,
            "hsic",
            Options::new()?.set("permutations", 49)?.set("bandwidth", 0.5)?
        )?
        .to_json()?,
        test(&a, &c, None, "hsic", format!("permutations={} bandwidth=0.5", 49))?.to_json()?
    );
    assert_eq!(
        Predictor::fit(&a, Some(&c), "", Options::new()?.set("intercept", false)?)?.to_bytes()?,
        Predictor::fit(&a, Some(&c), "", "intercept=false")?.to_bytes()?
    );
    assert_eq!(table.declare(Options::new()?.set("columns", ["a", "c"])?)?.names(), ["a", "c"]);
    let mut frank = Options::parse("family=frank")?;
    assert_eq!(
        Density::create("", frank.set("parameters", [5])?)?.describe()?.reals("parameters")?,
        [5.]
    );
    assert_eq!(
        Density::create("", frank.set("parameters", vec![2.5])?)?
            .describe()?
            .reals("parameters")?,
        [2.5]
    );
    Ok(())
}

#[test]
fn writes_into_the_callers_layout() -> Result<()> {
    let [table, ..] = chain(20)?;
    let (axes, mut cells) = (Transform::fit(&table, None, "pca", "components=2")?, [0.; 40]);
    axes.apply_into(ViewMut::by_columns(&mut cells, 20, axes.component_count())?, &table, "", "")?;
    assert_eq!(cells[23], axes.apply(&table, "", "")?.values[(3, 1)]);

    let kernel = Kernel::new("gaussian", "")?.fit(&table, "")?;
    let mean = |matrix: Matrix, j| (0..20).map(|i| matrix[(i, j)]).sum::<f64>() / 20.;
    assert_near(
        &kernel.mean_features(&table, 2, "")?[1..],
        &[mean(kernel.features(&table, 2, "")?, 1)],
    );
    assert_near(
        &kernel.embedding(&table, &table, "")?[5..6],
        &[mean(kernel.gram(&table, None, "")?, 5)],
    );
    Ok(())
}

#[test]
fn flags_and_characters_are_options_too() -> Result<()> {
    let rows = |header| {
        let mut options = Options::new()?;
        options.set("header", header)?.set("separator", ',')?;
        Data::read("../../examples/auto_mpg.csv", options).map(|cars| cars.row_count())
    };
    assert_eq!(rows(true)?, 392);
    assert!(rows(false).unwrap_err().message().contains("'mpg' is not a number"));
    Ok(())
}
