use causant::{Data, Density, Monitor, Result};
use ndarray::{Array2, ShapeBuilder, array, s};

use crate::chain;

#[test]
fn reads_any_strides() -> Result<()> {
    let cells = array![[1, 2, 3], [4, 5, 6], [7, 8, 9]];
    assert_eq!(Data::from_cells(&cells)?.values(1)?, [2., 5., 8.]);
    assert_eq!(Data::from_cells(cells.t())?.values(1)?, [4., 5., 6.]);
    assert_eq!(Data::from_cells(cells.slice(s![..;-1, ..;-2]))?.values(1)?, [7., 4., 1.]);
    assert_eq!(Data::from_cells(cells.diag())?.values(0)?, [1., 5., 9.]);
    assert_eq!(Data::from_cells(cells.row(0).broadcast((2, 3)).unwrap())?.values(2)?, [3., 3.]);

    let (mut monitor, rows) =
        (Monitor::fit(&chain(300)?[0], "", "")?, array![[0., f64::NAN], [0., 0.], [0., 0.]]);
    monitor.feed(rows.column(0))?;
    assert_eq!((monitor.row_count(), monitor.skipped_count()), (1, 0));
    Ok(())
}

#[test]
fn writes_only_the_cells_of_its_view() -> Result<()> {
    let copula = Density::create("", "family=frank parameters=5")?;
    let expected = Array2::from(copula.sample(3, "")?.values);
    let (mut by_columns, mut wide) = (Array2::zeros((3, 2).f()), Array2::zeros((3, 3)));
    copula.sample_into(&mut by_columns, "")?;
    assert_eq!(by_columns, expected);
    copula.sample_into(wide.slice_mut(s![..;-1, ..;2]), "")?;
    assert_eq!(wide.slice(s![..;-1, ..;2]), expected);
    assert_eq!(wide.column(1), array![0., 0., 0.]);
    Ok(())
}
