use std::ops::Index;

use crate::view::Layout;
use crate::{Error, Result, Status, View, ViewMut};

/// Numbers that a call has written, row after row. It is indexed by `(row, column)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    cells: Vec<f64>,
    rows: usize,
    columns: usize,
}

impl Matrix {
    /// How many rows there are.
    pub fn row_count(&self) -> usize {
        self.rows
    }

    /// How many columns there are.
    pub fn column_count(&self) -> usize {
        self.columns
    }

    /// The cells, row after row.
    pub fn cells(&self) -> &[f64] {
        &self.cells
    }

    /// The same, owned.
    pub fn into_cells(self) -> Vec<f64> {
        self.cells
    }

    pub(crate) fn zeros(rows: usize, columns: usize) -> Result<Self> {
        let (mut cells, count) = (Vec::new(), rows.saturating_mul(columns));
        cells.try_reserve_exact(count).map_err(|_| {
            Error::new(Status::OutOfMemory, format!("no memory for {rows} rows of {columns}"))
        })?;
        cells.resize(count, 0.0);
        Ok(Self { cells, rows, columns })
    }

    fn layout(&self) -> Layout {
        Layout::by_rows(self.rows, self.columns)
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;
    fn index(&self, cell: (usize, usize)) -> &f64 {
        &self.cells[self.layout().offset(cell) as usize]
    }
}

impl<'a> From<&'a Matrix> for View<'a> {
    fn from(matrix: &'a Matrix) -> Self {
        Self::over(matrix.layout(), &matrix.cells)
    }
}

impl<'a> From<&'a mut Matrix> for ViewMut<'a> {
    fn from(matrix: &'a mut Matrix) -> Self {
        Self::over(matrix.layout(), &mut matrix.cells)
    }
}
