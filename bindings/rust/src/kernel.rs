use std::ffi::c_void;

use crate::callback::{hand_over, shield};
use crate::options::Given;
use crate::view::Layout;
use crate::{AsOptions, Data, Matrix, Outcome, Result, View, ViewMut, sys};

handle! {
    /// A kernel of rows. A bandwidth that it leaves open is the median distance of `x`.
    pub Kernel(causant_kernel, causant_kernel_free): Send, Sync
}

impl Kernel {
    /// Makes one from a name, or a formula such as `gaussian(bandwidth=2)+0.5*linear`.
    pub fn new(formula: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_kernel_create(formula, Given(options)))
    }

    /// Makes one of numeric rows from `fill(a, b, tile)`, which sets `tile[(i, j)]` from row i of
    /// `a` and row j of `b`. It must be symmetric and positive semidefinite. It runs on the calling
    /// thread, and a panic in it comes out of the call.
    ///
    /// ```
    /// let product = causant::Kernel::from_fn(|a, b, mut tile| {
    ///     for i in 0..a.row_count() {
    ///         for j in 0..b.row_count() {
    ///             tile[(i, j)] = a[(i, 0)] * b[(j, 0)];
    ///         }
    ///     }
    /// })?;
    /// let x = causant::Data::from_cells(&[2, 3])?;
    /// assert_eq!(product.gram(&x, None, "")?.cells(), [4.0, 6.0, 6.0, 9.0]);
    /// # Ok::<(), causant::Error>(())
    /// ```
    pub fn from_fn<F>(fill: F) -> Result<Self>
    where
        F: Fn(View, View, ViewMut) + Send + Sync + 'static,
    {
        let callback: sys::causant_kernel_callback = Some(fill_tile::<F>);
        hand_over(fill, |user, release| {
            make!(causant_kernel_from_callback(callback, user, release))
        })
    }

    /// A copy whose bandwidths are set from `x`.
    pub fn fit(&self, x: &Data, options: impl AsOptions) -> Result<Self> {
        make!(causant_kernel_fit(self, x, Given(options)))
    }

    /// Key `formula`, from which it can be made again.
    pub fn describe(&self) -> Result<Outcome> {
        make!(causant_kernel_describe(self))
    }

    /// The kernel of each row of `x` with each row of `y`, or else of `x`.
    pub fn gram(&self, x: &Data, y: Option<&Data>, options: impl AsOptions) -> Result<Matrix> {
        let mut values = Matrix::zeros(x.row_count(), y.unwrap_or(x).row_count())?;
        self.gram_into(&mut values, x, y, options)?;
        Ok(values)
    }

    /// The same, written to `out`.
    pub fn gram_into<'a>(
        &self,
        out: impl Into<ViewMut<'a>>,
        x: &Data,
        y: Option<&Data>,
        options: impl AsOptions,
    ) -> Result<()> {
        let out = out.into();
        let at = out.holding(x.row_count(), y.unwrap_or(x).row_count())?;
        call!(causant_kernel_gram(
            self,
            x,
            y,
            Given(options),
            out.first,
            at.row_stride,
            at.column_stride
        ))
    }

    /// `count` random features for each row of `x`.
    pub fn features(&self, x: &Data, count: usize, options: impl AsOptions) -> Result<Matrix> {
        let mut values = Matrix::zeros(x.row_count(), count)?;
        self.features_into(&mut values, x, options)?;
        Ok(values)
    }

    /// As many features as `out` has columns.
    pub fn features_into<'a>(
        &self,
        out: impl Into<ViewMut<'a>>,
        x: &Data,
        options: impl AsOptions,
    ) -> Result<()> {
        let out = out.into();
        let at = out.holding(x.row_count(), out.column_count())?;
        call!(causant_kernel_features(
            self,
            x,
            at.columns,
            Given(options),
            out.first,
            at.row_stride,
            at.column_stride
        ))
    }

    /// The means of those features over the rows, without holding them all.
    pub fn mean_features(
        &self,
        x: &Data,
        count: usize,
        options: impl AsOptions,
    ) -> Result<Vec<f64>> {
        let mut means = Matrix::zeros(1, count)?.into_cells();
        call!(causant_kernel_mean_features(
            self,
            x,
            count,
            Given(options),
            means.as_mut_ptr(),
            1_i64
        ))?;
        Ok(means)
    }

    /// The mean of the kernels of the rows of `x`, at each row of `at`.
    pub fn embedding(&self, x: &Data, at: &Data, options: impl AsOptions) -> Result<Vec<f64>> {
        let mut values = Matrix::zeros(at.row_count(), 1)?.into_cells();
        call!(causant_kernel_embedding(self, x, at, Given(options), values.as_mut_ptr(), 1_i64))?;
        Ok(values)
    }
}

unsafe extern "C" fn fill_tile<F: Fn(View, View, ViewMut)>(
    user: *mut c_void,
    a: *const f64,
    a_rows: i64,
    b: *const f64,
    b_rows: i64,
    columns: i64,
    tile: *mut f64,
) -> i32 {
    let layout = |rows, columns| Layout::by_columns(rows as usize, columns as usize);
    // SAFETY: `user` is the closure that was handed over. The cells are lent through this call, and
    // a closure that takes views of any lifetime cannot keep them.
    shield(|| unsafe {
        (*user.cast::<F>())(
            View::from_raw(a, layout(a_rows, columns)),
            View::from_raw(b, layout(b_rows, columns)),
            ViewMut::from_raw(tile, layout(a_rows, b_rows)),
        );
        true
    })
}
