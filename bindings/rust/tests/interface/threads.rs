//! Sharing, stopping and callbacks.

use std::ops::ControlFlow;
use std::panic::{catch_unwind, panic_any};
use std::sync::{Arc, mpsc};
use std::thread;

use causant::*;

use crate::{assert_near, chain};

const _: () = {
    const fn shared<T: Send + Sync>() {}
    const fn sent<T: Send>() {}
    shared::<(Cancel, Classifier, Data, Density, Error, Graph, Kernel, Knowledge, Model)>();
    shared::<(Monitor, Options, Outcome, Predictor, Sem, Sketch, Transform, View, ViewMut)>();
    sent::<Reader>();
};

#[test]
fn threads_share_a_density_and_its_options() -> Result<()> {
    let (vine, options) =
        (Density::fit(&chain(200)?[0], "", "families=gaussian")?, Options::parse("seed=3")?);
    let expected = vine.sample(500, &options)?.values;
    thread::scope(|scope| {
        for _ in 0..16 {
            scope.spawn(|| assert_eq!(vine.sample(500, &options).unwrap().values, expected));
        }
    });
    Ok(())
}

#[test]
fn another_thread_or_the_progress_callback_stops_a_running_call() -> Result<()> {
    let [_, a, b, _] = chain(2000)?;
    let (cancel, mut options) = (Cancel::new()?, Options::parse("permutations=10000000")?);
    let status =
        |options: &Options| test(&a, &b, None, "hsic", options).err().map(|it| it.status());
    let (report, reports) = mpsc::channel();
    options.set_cancel(Some(&cancel))?.set_progress(move |stage, fraction| {
        report.send((stage.to_owned(), fraction)).unwrap();
        ControlFlow::Continue(())
    })?;
    thread::scope(|scope| {
        let running = scope.spawn(|| status(&options));
        let (stage, fraction) = reports.recv().unwrap();
        cancel.set();
        assert!(!stage.is_empty() && (0.0..=1.0).contains(&fraction));
        assert_eq!(running.join().unwrap(), Some(Status::Cancelled));
    });
    cancel.reset();
    assert_eq!(
        status(options.set_progress(|_, _| ControlFlow::Break(()))?),
        Some(Status::Cancelled)
    );
    assert_eq!(status(options.clear_progress()?.set("permutations", 9)?), None);
    Ok(())
}

#[test]
fn a_closure_lasts_as_long_as_its_last_holder() -> Result<()> {
    let [_, a, b, _] = chain(30)?;
    let factor = Arc::new(1.0);
    let held = Arc::clone(&factor);
    let kernel = Kernel::from_fn(move |a, b, mut tile| {
        for i in 0..a.row_count() {
            for j in 0..b.row_count() {
                tile[(i, j)] = *held * a[(i, 0)] * b[(j, 0)];
            }
        }
    })?;
    let fitted =
        Predictor::fit(&a, Some(&b), "ridge", Options::parse("penalty=1")?.set("kernel", kernel)?)?;
    let linear = Predictor::fit(&a, Some(&b), "ridge", "penalty=1 kernel=linear")?;
    assert_near(fitted.apply(&a, "", "")?.values.cells(), linear.apply(&a, "", "")?.values.cells());
    assert_eq!(Arc::strong_count(&factor), 2);
    drop(fitted);
    assert_eq!(Arc::strong_count(&factor), 1);
    Ok(())
}

#[test]
fn each_call_gets_the_panic_of_its_own_callback() -> Result<()> {
    let kernel = &Kernel::from_fn(|a, _, _| panic_any(a[(0, 0)] as i32))?;
    thread::scope(|scope| {
        for number in 0..4 {
            scope.spawn(move || {
                let x = Data::from_cells(&[number]).unwrap();
                let caught = catch_unwind(|| kernel.gram(&x, None, "")).unwrap_err();
                assert_eq!(caught.downcast_ref(), Some(&number));
                assert!(kernel.describe().is_ok());
            });
        }
    });

    let [_, a, b, _] = chain(2000)?;
    let mut options = Options::parse("permutations=10000000")?;
    options.set_progress(|_, _| panic!("mine"))?;
    let caught = catch_unwind(|| test(&a, &b, None, "hsic", options));
    assert_eq!(caught.unwrap_err().downcast_ref(), Some(&"mine"));
    Ok(())
}

#[test]
fn a_closure_that_panics_when_dropped_does_not_abort() -> Result<()> {
    struct Loud(mpsc::Sender<()>);
    impl Drop for Loud {
        fn drop(&mut self) {
            self.0.send(()).unwrap();
            panic!("dropped");
        }
    }
    let (sender, dropped) = mpsc::channel();
    let loud = Loud(sender);
    drop(Kernel::from_fn(move |_, _, _| {
        let _held = &loud;
    })?);
    assert_eq!(dropped.try_recv(), Ok(()));
    Ok(())
}
