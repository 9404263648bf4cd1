//! Numbers in the caller's layout.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::{Error, Result};

/// Cell (i, j) is `i * row_stride + j * column_stride` elements from the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) row_stride: i64,
    pub(crate) column_stride: i64,
}

impl Layout {
    pub(crate) fn by_rows(rows: usize, columns: usize) -> Self {
        Self { rows, columns, row_stride: columns as i64, column_stride: 1 }
    }

    pub(crate) fn by_columns(rows: usize, columns: usize) -> Self {
        Self { rows, columns, row_stride: 1, column_stride: rows as i64 }
    }

    fn filling(self, length: usize) -> Result<Self> {
        let Self { rows, columns, .. } = self;
        if rows.checked_mul(columns) == Some(length) {
            return Ok(self);
        }
        Err(Error::invalid(format!("{length} numbers are not {rows} rows of {columns}")))
    }

    pub(crate) fn offset(&self, (i, j): (usize, usize)) -> isize {
        let Self { rows, columns, .. } = *self;
        assert!(i < rows && j < columns, "({i}, {j}) is outside {rows} rows of {columns}");
        (i as i64 * self.row_stride + j as i64 * self.column_stride) as isize
    }
}

/// Borrowed rows and columns of numbers. A slice, an array or a vector converts into one column;
/// with the feature `ndarray`, so do its arrays and views, of any strides.
///
/// ```
/// let cells = causant::View::by_columns(&[1, 2, 3, 4, 5, 6], 3, 2)?;
/// assert_eq!(cells[(0, 1)], 4);
/// # Ok::<(), causant::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct View<'a, T = f64> {
    pub(crate) first: *const T,
    pub(crate) layout: Layout,
    borrowed: PhantomData<&'a [T]>,
}

/// As [`View`], for a call to write to.
#[derive(Debug)]
pub struct ViewMut<'a, T = f64> {
    pub(crate) first: *mut T,
    pub(crate) layout: Layout,
    borrowed: PhantomData<&'a mut [T]>,
}

// SAFETY: it stands for a `&[T]`.
unsafe impl<T: Sync> Send for View<'_, T> {}
// SAFETY: likewise.
unsafe impl<T: Sync> Sync for View<'_, T> {}
// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Send> Send for ViewMut<'_, T> {}
// SAFETY: likewise.
unsafe impl<T: Sync> Sync for ViewMut<'_, T> {}

macro_rules! view {
    ($name:ident, $pointer:ty, $as_pointer:ident $(, $mut:tt)?) => {
        impl<'a, T> $name<'a, T> {
            /// Cells that are stored row after row.
            pub fn by_rows(cells: &'a $($mut)? [T], rows: usize, columns: usize) -> Result<Self> {
                Ok(Self::over(Layout::by_rows(rows, columns).filling(cells.len())?, cells))
            }

            /// Cells that are stored column after column.
            pub fn by_columns(
                cells: &'a $($mut)? [T],
                rows: usize,
                columns: usize,
            ) -> Result<Self> {
                Ok(Self::over(Layout::by_columns(rows, columns).filling(cells.len())?, cells))
            }

            /// How many rows there are.
            pub fn row_count(&self) -> usize {
                self.layout.rows
            }

            /// How many columns there are.
            pub fn column_count(&self) -> usize {
                self.layout.columns
            }

            /// `layout` fills `cells`.
            pub(crate) fn over(layout: Layout, cells: &'a $($mut)? [T]) -> Self {
                // SAFETY: they are borrowed for 'a.
                unsafe { Self::from_raw(cells.$as_pointer(), layout) }
            }

            /// # Safety
            /// Each cell of `layout` is borrowed for 'a: if mutably, then once.
            pub(crate) unsafe fn from_raw(first: $pointer, layout: Layout) -> Self {
                Self { first, layout, borrowed: PhantomData }
            }
        }

        impl<T> Index<(usize, usize)> for $name<'_, T> {
            type Output = T;
            fn index(&self, cell: (usize, usize)) -> &T {
                // SAFETY: `offset` checks that the cell is one of the layout's.
                unsafe { &*self.first.offset(self.layout.offset(cell)) }
            }
        }

        impl<'a, T> From<&'a $($mut)? [T]> for $name<'a, T> {
            fn from(column: &'a $($mut)? [T]) -> Self {
                Self::over(Layout::by_columns(column.len(), 1), column)
            }
        }

        impl<'a, T, const N: usize> From<&'a $($mut)? [T; N]> for $name<'a, T> {
            fn from(column: &'a $($mut)? [T; N]) -> Self {
                Self::from(& $($mut)? column[..])
            }
        }

        impl<'a, T> From<&'a $($mut)? Vec<T>> for $name<'a, T> {
            fn from(column: &'a $($mut)? Vec<T>) -> Self {
                Self::from(& $($mut)? column[..])
            }
        }
    };
}

view!(View, *const T, as_ptr);
view!(ViewMut, *mut T, as_mut_ptr, mut);

impl<T> IndexMut<(usize, usize)> for ViewMut<'_, T> {
    fn index_mut(&mut self, cell: (usize, usize)) -> &mut T {
        // SAFETY: `offset` checks that the cell is one of the layout's.
        unsafe { &mut *self.first.offset(self.layout.offset(cell)) }
    }
}

impl<T> View<'_, T> {
    /// The length and stride of its one column or row.
    pub(crate) fn as_list(&self) -> Result<(usize, i64)> {
        match self.layout {
            Layout { columns: 1, rows, row_stride, .. } => Ok((rows, row_stride)),
            Layout { rows: 1, columns, column_stride, .. } => Ok((columns, column_stride)),
            _ => Err(Error::invalid("the numbers must be one column or one row")),
        }
    }
}

impl<T> ViewMut<'_, T> {
    /// Its layout, if it has room for exactly this much.
    pub(crate) fn holding(&self, rows: usize, columns: usize) -> Result<Layout> {
        if (self.layout.rows, self.layout.columns) == (rows, columns) {
            return Ok(self.layout);
        }
        Err(Error::invalid(format!("the output must have {rows} rows and {columns} columns")))
    }
}
