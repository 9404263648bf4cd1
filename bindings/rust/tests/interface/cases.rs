//! Runs tests/bindings/cases.txt, whose README gives the format.

use std::any::Any;
use std::collections::HashMap;
use std::path::PathBuf;

use causant::*;

use crate::{assert_near, scratch, shared_cases};

type Held = HashMap<String, Box<dyn Any>>;

#[test]
fn the_shared_cases_hold() {
    let mut held = Held::new();
    for text in std::fs::read_to_string(shared_cases().join("cases.txt")).unwrap().lines() {
        let words: Vec<&str> = text.split_whitespace().collect();
        if !words.is_empty() && !text.starts_with('#') {
            println!("{text}");
            run(&mut held, &words).unwrap();
        }
    }
    assert!(!held.is_empty());
}

/// Evaluates `$use` with the handle of a name, whichever of the types it has.
macro_rules! visit {
    ($held:expr, models, |$handle:ident| $use:expr) => {
        visit!($held, [Classifier, Density, Monitor, Predictor, Sem, Sketch, Transform], |$handle| $use)
    };
    ($held:expr, [$($type:ty),*], |$handle:ident| $use:expr) => {
        None$(.or_else(|| $held.downcast_ref::<$type>().map(|$handle| $use)))*
    };
}

fn run(held: &mut Held, words: &[&str]) -> Result<()> {
    if let ["fails", status, word, rest @ ..] = words {
        let error = run(held, rest).unwrap_err();
        assert!(
            error.status().to_string() == *status && error.message().contains(word),
            "{error:?}"
        );
        return Ok(());
    }
    let mut parts = words.split(|word| *word == "with");
    let (words, mut options) = (parts.next().unwrap(), Options::new()?);
    for word in parts.flatten() {
        set_option(held, &mut options, word)?;
    }
    let (verb, name, rest) = (words[0], words[1], &words[2..]);
    if let Some(made) = make(held, verb, rest, &options)? {
        held.insert(name.into(), made);
        return Ok(());
    }
    // Out of the map, so that it may change while others are read.
    let mut subject = held.remove(name).unwrap_or_else(|| Box::new(Data::new().unwrap()));
    let done = change_or_check(held, &mut *subject, verb, rest, &options);
    held.insert(name.into(), subject);
    done
}

fn set_option(held: &Held, options: &mut Options, word: &str) -> Result<()> {
    if let Some((key, name)) = word.split_once("=@") {
        visit!(held[name], [Kernel, Graph, Knowledge], |handle| options.set(key, handle).map(drop))
            .unwrap()
    } else if let Some((key, value)) = word.split_once('=') {
        options.set(key, value).map(drop)
    } else {
        assert_eq!(word, "cancelled");
        let cancel = Cancel::new()?;
        cancel.set();
        options.set_cancel(Some(&cancel)).map(drop)
    }
}

fn folder(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from)
}

fn save_to() -> PathBuf {
    folder("CAUSANT_SAVE_TO").unwrap_or_else(scratch)
}

fn at<'a, T: 'static>(held: &'a Held, name: &str) -> &'a T {
    held[name].downcast_ref().unwrap()
}

fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(words: &[&str]) -> Vec<T> {
    words.iter().map(|word| word.parse().unwrap()).collect()
}

fn edges(words: &[&str]) -> Vec<Edge> {
    words.chunks(3).map(|edge| Edge::new(edge[0], edge[1], edge[2])).collect()
}

fn boxed(made: Result<impl Any>) -> Result<Box<dyn Any>> {
    Ok(Box::new(made?))
}

fn make(
    held: &mut Held,
    verb: &str,
    words: &[&str],
    options: &Options,
) -> Result<Option<Box<dyn Any>>> {
    let count = |word: &str| word.parse::<usize>().unwrap();
    if let ("next", [reader, rows]) = (verb, words) {
        let reader: &mut Reader = held.get_mut(*reader).unwrap().downcast_mut().unwrap();
        return Ok(Some(Box::new(reader.next(count(rows))?.unwrap())));
    }
    let table = |name| at::<Data>(held, name);
    let optional = |name| (name != "-").then(|| table(name));
    let method = words.last().copied().filter(|word| *word != "-").unwrap_or("");
    let made = match (verb, words) {
        ("read", [path]) => boxed(Data::read(shared_cases().join(path), options)),
        ("reader", [path]) => boxed(Reader::open(shared_cases().join(path), options)),
        ("select", [from, names @ ..]) => boxed(table(from).select(names)),
        ("values", [from, name]) => boxed(table(from).values(table(from).find(name)?)),
        ("measure", [x, y, given, _]) => {
            boxed(measure(table(x), table(y), optional(given), method, options))
        }
        ("test", [x, y, given, _]) => {
            boxed(test(table(x), table(y), optional(given), method, options))
        }
        ("two_sample", [x, y, _]) => boxed(two_sample(&[table(x), table(y)], method, options)),
        ("direction", [x, y, _]) => boxed(direction(table(x), table(y), method, options)),
        ("granger", [x, y, _]) => boxed(granger(table(x), table(y), None, None, method, options)),
        ("screen", [data, _]) => boxed(screen(table(data), method, options)),
        ("analyze", [data]) => boxed(analyze(table(data), options)),
        ("discover", [data, _]) => boxed(discover(table(data), method, options)),
        ("result_graph", [found, key]) => boxed(at::<Outcome>(held, found).graph(key)),
        ("graph", _) => boxed(Graph::create(&edges(words), &[], "")),
        ("compare", [graph, truth]) => boxed(at::<Graph>(held, graph).compare(at(held, truth))),
        ("knowledge", []) => boxed(Knowledge::new()),
        ("kernel", [formula]) => boxed(Kernel::new(formula, options)),
        ("gram", [kernel, x, y]) => {
            boxed(at::<Kernel>(held, kernel).gram(table(x), optional(y), options))
        }
        ("density", [_]) => boxed(Density::create(method, options)),
        ("sem", [equations]) => boxed(Sem::parse(equations)),
        ("classifier", [name]) => boxed(Classifier::pretrained(name)),
        ("fit", ["density", x, ..]) => boxed(Density::fit(table(x), method, options)),
        ("fit", ["transform", x, y, _]) => {
            boxed(Transform::fit(table(x), optional(y), method, options))
        }
        ("fit", ["predictor", x, y, _]) => {
            boxed(Predictor::fit(table(x), optional(y), method, options))
        }
        ("fit", ["sem", x, ..]) => boxed(Sem::fit(table(x), method, options)),
        ("fit", ["monitor", x, ..]) => boxed(Monitor::fit(table(x), method, options)),
        ("fit", ["sketch", x, ..]) => boxed(Sketch::plan(table(x), options)),
        ("apply", [model, data, _]) => {
            let applied = visit!(held[*model], [Density, Transform, Predictor], |model| model
                .apply(table(data), method, options));
            boxed(Ok(applied.unwrap()?.values))
        }
        ("sample", [model, rows]) => {
            boxed(Ok(at::<Density>(held, model).sample(count(rows), options)?.values))
        }
        ("simulate", [model, rows]) => boxed(at::<Sem>(held, model).sample(count(rows), options)),
        ("classify", [model, pair]) => {
            boxed(at::<Classifier>(held, model).apply(&[table(pair)], options))
        }
        ("sketch_measure", [sketch, x, y, _]) => {
            boxed(at::<Sketch>(held, sketch).measure(&[x], &[y], &[], method, options))
        }
        ("describe", [name]) => {
            let other = visit!(held[*name], [Data, Kernel, Graph, Knowledge], |it| it.describe());
            boxed(other.or(visit!(held[*name], models, |model| model.describe())).unwrap())
        }
        ("load", [file]) => {
            take(&Model::load(folder("CAUSANT_LOAD_FROM").unwrap_or_else(save_to).join(file))?)
        }
        ("from_bytes", [other]) => {
            take(&Model::from_bytes(&visit!(held[*other], models, |it| it.to_bytes()).unwrap()?)?)
        }
        _ => return Ok(None),
    };
    made.map(Some)
}

fn take(model: &Model) -> Result<Box<dyn Any>> {
    match &*model.kind() {
        "classifier" => boxed(Classifier::from_model(model)),
        "density" => boxed(Density::from_model(model)),
        "monitor" => boxed(Monitor::from_model(model)),
        "predictor" => boxed(Predictor::from_model(model)),
        "sem" => boxed(Sem::from_model(model)),
        "sketch" => boxed(Sketch::from_model(model)),
        _ => boxed(Transform::from_model(model)),
    }
}

fn change_or_check(
    held: &Held,
    subject: &mut dyn Any,
    verb: &str,
    words: &[&str],
    options: &Options,
) -> Result<()> {
    fn the<T: 'static>(subject: &mut dyn Any) -> &mut T {
        subject.downcast_mut().unwrap()
    }
    match (verb, words) {
        ("numbers", [name, cells @ ..]) => {
            the::<Data>(subject).append(&numbers::<f64>(cells), &[name], Kind::Continuous)?;
        }
        ("texts", [name, cells @ ..]) => {
            the::<Data>(subject).append_text(name, cells.iter().copied())?;
        }
        ("forbid", [cause, effect]) => {
            the::<Knowledge>(subject).forbid(cause, effect)?;
        }
        ("add", [batch]) => the::<Sketch>(subject).add(at(held, batch), options)?,
        ("merge", [other]) => the::<Sketch>(subject).merge(at(held, other))?,
        ("feed", row) => {
            the::<Monitor>(subject).feed(&numbers(row))?;
        }
        ("save", [file]) => visit!(subject, models, |it| it.save(save_to().join(file))).unwrap()?,
        ("matrix", _) => {
            let (shape, cells) = match subject.downcast_ref::<Matrix>() {
                Some(matrix) => ([matrix.row_count(), matrix.column_count()], matrix.cells()),
                None => {
                    subject.downcast_ref::<Vec<f64>>().map(|it| ([it.len(), 1], &it[..])).unwrap()
                }
            };
            assert_eq!(numbers::<usize>(&words[..2]), shape);
            assert_near(cells, &numbers(&words[2..]));
        }
        ("edges", _) => assert_eq!(the::<Graph>(subject).edges()?, edges(words)),
        ("warns", [word]) => assert!(the::<Outcome>(subject).warnings().join("\n").contains(word)),
        ("json", [word]) => assert!(the::<Outcome>(subject).to_json()?.contains(word)),
        _ => check_key(the::<Outcome>(subject), verb, words[0], &words[1..])?,
    }
    Ok(())
}

fn check_key(found: &Outcome, verb: &str, key: &str, expected: &[&str]) -> Result<()> {
    if let Some((outer, inner)) = key.split_once('/') {
        return check_key(&found.inner(outer)?, verb, inner, expected);
    }
    match verb {
        "real" => assert_near(&[found.real(key)?], &numbers(expected)),
        "integer" => assert_eq!(numbers::<i64>(expected), [found.integer(key)?]),
        "text" => assert_eq!([found.text(key)?], expected),
        "reals" => assert_near(found.reals(key)?, &numbers(expected)),
        "integers" => assert_eq!(found.integers(key)?, numbers::<i64>(expected)),
        "words" => assert_eq!(found.texts(key)?, expected),
        _ => panic!("an unknown verb"),
    }
    Ok(())
}
