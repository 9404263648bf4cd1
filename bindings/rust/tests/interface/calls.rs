//! The calls that the shared cases leave out.

use causant::*;

use crate::{assert_near, chain, scratch, shared_cases};

#[test]
fn the_library_describes_itself() -> Result<()> {
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
    assert!(build_info()?.keys().contains(&"blas".into()));
    assert_eq!(methods()?.type_of("options")?, Type::Records);
    Ok(())
}

#[test]
fn dependence_and_direction() -> Result<()> {
    let [table, a, b, c] = chain(300)?;
    assert_near(
        &[interval(&a, &b, None, "pearson", "")?.real("value")?],
        &[measure(&a, &b, None, "pearson", "")?.real("value")?],
    );
    assert_eq!(select(&table, "", "target=c")?.texts("selected")?[0], "b");
    assert!(joint(&[&a, &b, &c], "", "")?.real("p_value")? < 0.05);
    assert_eq!(series_test(&a, &b, None, "", "lags=2")?.integer("lag")?, 0);
    let (narrow, wide) = (Data::from_cells(&a.values(0)?)?, Data::from_cells(&c.values(0)?)?);
    assert!(
        witness(&[&narrow, &wide], Some(&Data::from_cells(&[0])?), "", "")?.reals("witness")?[0]
            > 0.
    );

    let pair = generate_pair("", "rows=200")?;
    let score =
        direction(&pair.select(&["x"])?, &pair.select(&["y"])?, "igci", "")?.real("score")?;
    assert_near(direction_pairs(&[&pair], "igci", "")?.reals("score")?, &[score]);
    assert_near(&direction_table(&pair, "igci", "")?.reals("score")?[1..3], &[score, -score]);
    assert_eq!(direction_time(&a, "", "")?.text("decision")?, "undecided");
    let trained = Classifier::train(&[(&pair, Relation::YCausesX); 20], "rcc", "")?;
    assert!(trained.apply(&[&pair], "")?.reals("score")?[0] < 0.);
    assert_eq!(trained.features(&pair, "")?.shape("features")?.0, 2);
    Ok(())
}

#[test]
fn graphs_and_effects() -> Result<()> {
    let [table, a, ..] = chain(300)?;
    let edges = [Edge::new("a", "-->", "b"), Edge::new("b", "-->", "c")];
    let (truth, path) = (Graph::create(&edges, &["c"], "dag")?, scratch().join("chain.graphml"));
    assert_eq!(truth.nodes(), ["c", "a", "b"]);
    assert!(!truth.separated(&["a"], &["c"], &[])?);
    assert_eq!(Graph::parse(&truth.to_text("json")?)?.edges()?, edges);
    truth.write(&path, "")?;
    assert_eq!(Graph::read(path)?.edges()?, edges);
    assert_eq!(truth.adjustment("b", "c", "")?.texts("parents")?, ["a"]);
    assert_eq!(
        truth.check(&table, "test=fisher_z")?.inner("independences")?.texts("given")?,
        ["b"]
    );
    assert_eq!(bootstrap(&table, "pc", "test=fisher_z resamples=3")?.integer("resamples")?, 3);

    let mut known = Options::new()?;
    known.set("graph", truth)?;
    assert!((effect(&table, "a", "b", "linear", &known)?.real("effect")? - 2.).abs() < 0.3);
    let model = Sem::fit(&table, "", known)?;
    assert_eq!(model.graph()?.edges()?, edges);
    assert!(model.intervene("b = 4")?.summary()?.contains("b = 4"));
    assert_eq!(model.counterfactual(&table, "do=c=0")?.select(&["a"])?.values(0)?, a.values(0)?);
    assert_eq!(Sem::create("random_linear", "node_count=4")?.sample(1, "")?.column_count(), 4);
    Ok(())
}

#[test]
fn knowledge_is_built_or_read() -> Result<()> {
    let text = "/knowledge\naddtemporal\n1 a\n2* b c\n\nrequiredirect\na b\n";
    let (mut built, path) = (Knowledge::new()?, scratch().join("known.txt"));
    built.add_tier(&["a"], false)?.add_tier(&["b", "c"], true)?.require("a", "b")?;
    std::fs::write(&path, text).unwrap();
    for read in [Knowledge::parse(text)?, Knowledge::read(path)?] {
        assert_eq!(read.describe()?.to_json()?, built.describe()?.to_json()?);
    }
    Ok(())
}

#[test]
fn densities() -> Result<()> {
    let [mut table, ..] = chain(300)?;
    let vine = Density::fit(&table, "", "families=gaussian")?;
    assert!(vine.summary()?.contains("gaussian"));
    assert!(vine.adapt(&table, &table, "")?.describe()?.texts("changed_margins")?.is_empty());
    let pair = vine.edge(0)?;
    let twin = Density::from_vinecopulib(&pair.to_vinecopulib()?)?;
    assert_near(&[twin.describe()?.real("tau")?], &[pair.describe()?.real("tau")?]);
    let clayton = Density::create("", "family=clayton parameters=8")?.sample(300, "")?.values;
    assert!(twin.test(&Data::from_cells(&clayton)?, "resamples=39")?.real("p_value")? < 0.05);
    assert_eq!(vine.scenario("")?.real("probability")?, 1.);
    assert_eq!(
        Density::fit(&table, "multivariate_normal", "")?.condition("given=b=1")?.names(),
        ["a", "c"]
    );

    table.append_text("ward", ["east", "west"].repeat(150))?;
    assert_eq!(Density::fit(&table, "", "families=gaussian")?.labels(3), table.labels(3));
    assert_eq!(Monitor::fit(&table, "", "")?.labels(3), table.labels(3));
    pair.save(scratch().join("pair.causant"))?;
    assert_eq!(Density::load(scratch().join("pair.causant"))?.names(), pair.names());
    Ok(())
}

#[test]
fn a_student_follows_its_teacher() -> Result<()> {
    let [_, a, b, c] = chain(300)?;
    let (teacher, mut taught) = (Predictor::fit(&b, Some(&c), "ridge", "")?, Data::new()?);
    taught.append(&teacher.apply(&b, "", "")?.values, &["c"], Kind::Continuous)?;
    let of_teacher = Predictor::distil(&a, Some(&c), Some(&b), None, Some(&teacher), "ridge", "")?;
    let of_labels = Predictor::distil(&a, Some(&c), None, Some(&taught), None, "ridge", "")?;
    assert_near(
        of_teacher.apply(&a, "", "")?.values.cells(),
        of_labels.apply(&a, "", "")?.values.cells(),
    );
    Ok(())
}

#[test]
fn sketches_agree_with_their_tables() -> Result<()> {
    let [table, a, b, c] = chain(300)?;
    let mut sketch = Sketch::plan(&table, "target=c")?;
    let before = sketch.try_clone()?;
    sketch.add(&table, "")?;
    assert_eq!((before.row_count(), sketch.moments()?.integer("n")?), (0, 300));
    assert_near(
        &[sketch.test(&["a"], &["c"], &["b"], "fisher_z", "")?.real("p_value")?],
        &[test(&a, &c, Some(&b), "fisher_z", "")?.real("p_value")?],
    );
    assert_near(
        sketch.screen("pearson", "")?.reals("value")?,
        screen(&table, "pearson", "")?.reals("value")?,
    );
    assert!(sketch.two_sample(&sketch, "", "")?.real("p_value")? > 0.99);
    let edges = discover(&table, "", "test=fisher_z")?.edges()?;
    assert_eq!(sketch.discover("", "test=fisher_z")?.edges()?, edges);
    let analysis = sketch.analyze("test=fisher_z direction=none")?;
    assert_eq!(analysis.type_of("graph")?, Type::Handle);
    assert_eq!(analysis.graph("graph")?.edges()?, edges);
    assert_eq!(sketch.transform("", "components=2")?.component_count(), 2);
    assert_eq!(sketch.predictor("", "")?.describe()?.texts("targets")?, ["c"]);
    Ok(())
}

#[test]
fn a_reader_ends_or_is_sketched() -> Result<()> {
    let open = || Reader::open(shared_cases().join("../../examples/auto_mpg.csv"), "columns=mpg");
    assert_eq!(Sketch::read(&mut open()?, None, "")?.row_count(), 392);
    let mut reader = open()?;
    assert_eq!(reader.next(0)?.unwrap().line(391), Some(393));
    assert!(reader.next(0)?.is_none());
    Ok(())
}

#[test]
fn a_monitor_names_what_changed() -> Result<()> {
    let [table, ..] = chain(1000)?;
    let mut monitor = Monitor::fit(&table, "", "")?;
    assert_eq!(monitor.names(), table.names());
    while monitor.row_count() < 500 && !monitor.feed(&[0., 0., 50.])? {}
    assert!(monitor.alarm_count() == 1 && monitor.score() > 1.);
    let changes = monitor.changes()?;
    assert_eq!((changes[0].x, changes[0].y), (2, None));
    assert_eq!(changes.iter().map(|change| change.score).fold(0., f64::max), monitor.score());
    monitor.reset();
    assert_eq!(monitor.feed_data(&table, "")?.reals("scores")?.len(), 1000);
    Ok(())
}
