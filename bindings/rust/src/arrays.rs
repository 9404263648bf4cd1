//! The feature `ndarray`. Nothing here copies a cell.

use ndarray::{Array2, ArrayBase, ArrayRef, ArrayView, ArrayViewMut, Data, DataMut, Ix1, Ix2};

use crate::view::Layout;
use crate::{Matrix, View, ViewMut};

/// One dimension is one column.
fn layout(shape: &[usize], strides: &[isize]) -> Layout {
    Layout {
        rows: shape[0],
        columns: shape.get(1).copied().unwrap_or(1),
        row_stride: strides[0] as i64,
        column_stride: strides.get(1).copied().unwrap_or(0) as i64,
    }
}

macro_rules! conversions {
    ($($dimension:ty),*) => {$(
        impl<'a, T> From<ArrayView<'a, T, $dimension>> for View<'a, T> {
            fn from(array: ArrayView<'a, T, $dimension>) -> Self {
                // SAFETY: the array borrows these cells for 'a.
                unsafe { Self::from_raw(array.as_ptr(), layout(array.shape(), array.strides())) }
            }
        }

        impl<'a, T> From<ArrayViewMut<'a, T, $dimension>> for ViewMut<'a, T> {
            fn from(mut array: ArrayViewMut<'a, T, $dimension>) -> Self {
                let layout = layout(array.shape(), array.strides());
                // SAFETY: the array borrows these cells for 'a, and none of them twice.
                unsafe { Self::from_raw(array.as_mut_ptr(), layout) }
            }
        }

        impl<'a, S: Data> From<&'a ArrayBase<S, $dimension>> for View<'a, S::Elem> {
            fn from(array: &'a ArrayBase<S, $dimension>) -> Self {
                array.view().into()
            }
        }

        impl<'a, S: DataMut> From<&'a mut ArrayBase<S, $dimension>> for ViewMut<'a, S::Elem> {
            fn from(array: &'a mut ArrayBase<S, $dimension>) -> Self {
                array.view_mut().into()
            }
        }

        impl<'a, T> From<&'a ArrayRef<T, $dimension>> for View<'a, T> {
            fn from(array: &'a ArrayRef<T, $dimension>) -> Self {
                array.view().into()
            }
        }

        impl<'a, T> From<&'a mut ArrayRef<T, $dimension>> for ViewMut<'a, T> {
            fn from(array: &'a mut ArrayRef<T, $dimension>) -> Self {
                array.view_mut().into()
            }
        }
    )*};
}

conversions!(Ix1, Ix2);

impl From<Matrix> for Array2<f64> {
    fn from(matrix: Matrix) -> Self {
        let shape = (matrix.row_count(), matrix.column_count());
        Self::from_shape_vec(shape, matrix.into_cells()).expect("a matrix fills its shape")
    }
}
