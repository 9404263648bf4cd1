use crate::argument::or_default;
use crate::options::Given;
use crate::{AsOptions, Data, Graph, Outcome, Predictor, Reader, Result, Transform};

handle! {
    /// Sums over rows under a fixed plan, for data of any length, split in any way.
    ///
    /// ```
    /// let rows = causant::Sem::parse("x = normal(0, 1); y = x + normal(0, 1)")?.sample(200, "")?;
    /// let mut sketch = causant::Sketch::plan(&rows, "")?;
    /// let mut other = sketch.empty()?;
    /// sketch.add(&rows, "")?;
    /// other.add(&rows, "")?;
    /// sketch.merge(&other)?;
    /// assert_eq!(sketch.row_count(), 400);
    /// # Ok::<(), causant::Error>(())
    /// ```
    pub Sketch(causant_sketch, causant_sketch_free): Send, Sync
}

impl Sketch {
    /// Makes a plan from a fair sample of the rows, which are not added.
    pub fn plan(pilot: &Data, options: impl AsOptions) -> Result<Self> {
        make!(causant_sketch_plan(pilot, Given(options)))
    }

    /// Sketches all rows of a reader that has given no batch, under the plan of `plan` or its own.
    pub fn read(reader: &mut Reader, plan: Option<&Self>, options: impl AsOptions) -> Result<Self> {
        make!(causant_sketch_read(reader, plan, Given(options)))
    }

    /// A sketch of no rows with the same plan.
    pub fn empty(&self) -> Result<Self> {
        make!(causant_sketch_empty(self))
    }

    /// A copy that changes on its own.
    pub fn try_clone(&self) -> Result<Self> {
        make!(causant_sketch_copy(self))
    }

    /// Adds a batch. If that fails, the sketch is as it was.
    pub fn add(&mut self, batch: &Data, options: impl AsOptions) -> Result<()> {
        call!(causant_sketch_add(self, batch, Given(options)))
    }

    /// Adds the rows of a sketch of the same plan.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        call!(causant_sketch_merge(self, other))
    }

    /// How many rows it holds.
    pub fn row_count(&self) -> u64 {
        peek!(causant_sketch_row_count(self)) as u64
    }

    /// Its sums: the `means` and centred `products` of its features.
    pub fn moments(&self) -> Result<Outcome> {
        make!(causant_sketch_moments(self))
    }

    /// As [`measure`](crate::measure). Each variable is a list of columns.
    pub fn measure(
        &self,
        x: &[&str],
        y: &[&str],
        given: &[&str],
        method: &str,
        options: impl AsOptions,
    ) -> Result<Outcome> {
        make!(causant_sketch_measure(
            self,
            x,
            x.len(),
            y,
            y.len(),
            given,
            given.len(),
            or_default(method),
            Given(options)
        ))
    }

    /// As [`test`](crate::test()). Each variable is a list of columns.
    pub fn test(
        &self,
        x: &[&str],
        y: &[&str],
        given: &[&str],
        method: &str,
        options: impl AsOptions,
    ) -> Result<Outcome> {
        make!(causant_sketch_test(
            self,
            x,
            x.len(),
            y,
            y.len(),
            given,
            given.len(),
            or_default(method),
            Given(options)
        ))
    }

    /// As [`screen`](crate::screen).
    pub fn screen(&self, method: &str, options: impl AsOptions) -> Result<Outcome> {
        make!(causant_sketch_screen(self, or_default(method), Given(options)))
    }

    /// As [`two_sample`](crate::two_sample), with a sketch of the same plan.
    pub fn two_sample(
        &self,
        other: &Self,
        method: &str,
        options: impl AsOptions,
    ) -> Result<Outcome> {
        make!(causant_sketch_two_sample(self, other, or_default(method), Given(options)))
    }

    /// As [`discover`](crate::discover).
    pub fn discover(&self, method: &str, options: impl AsOptions) -> Result<Graph> {
        make!(causant_sketch_discover(self, or_default(method), Given(options)))
    }

    /// As [`analyze`](crate::analyze).
    pub fn analyze(&self, options: impl AsOptions) -> Result<Outcome> {
        make!(causant_sketch_analyze(self, Given(options)))
    }

    /// Fits "pca" or "cca" to the plan's features of rows.
    pub fn transform(&self, method: &str, options: impl AsOptions) -> Result<Transform> {
        make!(causant_sketch_transform(self, or_default(method), Given(options)))
    }

    /// Fits a predictor of the plan's `target`.
    pub fn predictor(&self, method: &str, options: impl AsOptions) -> Result<Predictor> {
        make!(causant_sketch_predictor(self, or_default(method), Given(options)))
    }

    saveable!(
        causant_sketch_describe,
        causant_sketch_save,
        causant_sketch_to_bytes,
        causant_model_sketch
    );
}
