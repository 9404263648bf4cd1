use crate::argument::or_default;
use crate::handle::into_text;
use crate::options::Given;
use crate::{AsOptions, Data, Evaluated, Matrix, Outcome, Result, ViewMut};

handle! {
    /// A distribution of a table's rows: a copula, a vine with or without margins, or another.
    ///
    /// ```
    /// let copula = causant::Density::create("pair", "family=clayton parameters=2")?;
    /// let draws = causant::Data::from_cells(&copula.sample(2000, "seed=1")?.values)?;
    /// let fitted = causant::Density::fit(&draws, "pair", "families=clayton")?;
    /// assert!((fitted.describe()?.real("tau")? - 0.5).abs() < 0.05);
    /// # Ok::<(), causant::Error>(())
    /// ```
    pub Density(causant_density, causant_density_free): Send, Sync
}

impl Density {
    /// Fits a table. The default method is empirical margins and a vine.
    pub fn fit(data: &Data, method: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_density_fit(data, or_default(method), Given(options)))
    }

    /// Makes a copula from the parameters in its options.
    pub fn create(method: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_density_create(or_default(method), Given(options)))
    }

    /// Reads the JSON of a vinecopulib vine or pair copula.
    pub fn from_vinecopulib(json: &str) -> Result<Self> {
        make!(causant_density_from_vinecopulib(json.as_ptr().cast(), json.len()))
    }

    /// Its copula as vinecopulib's JSON, which holds neither margins nor names.
    pub fn to_vinecopulib(&self) -> Result<String> {
        into_text(make!(causant_density_to_vinecopulib(self)))
    }

    /// Refits the parts that differ between `source`, which the vine was fitted to, and `target`.
    pub fn adapt(&self, source: &Data, target: &Data, options: impl AsOptions) -> Result<Self> {
        make!(causant_density_adapt(self, source, target, Given(options)))
    }

    /// Of a normal distribution or a mixture: that of the other columns, at the option `given`.
    pub fn condition(&self, options: impl AsOptions) -> Result<Self> {
        make!(causant_density_condition(self, Given(options)))
    }

    /// The pair copula in this row of the description's table `edges`.
    pub fn edge(&self, edge: usize) -> Result<Self> {
        make!(causant_density_edge(self, edge))
    }

    /// How many columns it has.
    pub fn column_count(&self) -> usize {
        peek!(causant_density_column_count(self)) as usize
    }

    /// The columns' names.
    pub fn names(&self) -> Vec<String> {
        texts!(causant_density_column_name(self), self.column_count())
    }

    /// The labels that a column's values are positions in; none if it holds numbers.
    pub fn labels(&self, column: usize) -> Vec<String> {
        let count = peek!(causant_density_label_count(self, column));
        texts!(causant_density_label(self, column), count)
    }

    /// Its fitted parts, as text for people.
    pub fn summary(&self) -> Result<String> {
        into_text(make!(causant_density_summary(self)))
    }

    /// Draws rows, under the options `given` and `given_quantiles`.
    pub fn sample(&self, rows: usize, options: impl AsOptions) -> Result<Evaluated> {
        let mut values = Matrix::zeros(rows, self.column_count())?;
        let outcome = self.sample_into(&mut values, options)?;
        Ok(Evaluated { values, outcome })
    }

    /// Draws as many rows as `out` has.
    pub fn sample_into<'a>(
        &self,
        out: impl Into<ViewMut<'a>>,
        options: impl AsOptions,
    ) -> Result<Outcome> {
        let out = out.into();
        let at = out.holding(out.row_count(), self.column_count())?;
        make!(causant_density_sample(
            self,
            at.rows,
            Given(options),
            out.first,
            at.row_stride,
            at.column_stride
        ))
    }

    /// Estimates the `probability` of the options' intervals, and a weighted sum under them.
    pub fn scenario(&self, options: impl AsOptions) -> Result<Outcome> {
        make!(causant_density_scenario(self, Given(options)))
    }

    /// Tests whether `data` come from a pair copula's family.
    pub fn test(&self, data: &Data, options: impl AsOptions) -> Result<Outcome> {
        make!(causant_density_test(self, data, Given(options)))
    }

    applicable!(causant_density_outputs, causant_density_apply);
    saveable!(
        causant_density_describe,
        causant_density_save,
        causant_density_to_bytes,
        causant_model_density
    );
}
