use std::path::Path;

use crate::argument::{Argument, List};
use crate::options::Given;
use crate::sealed::Sealed;
use crate::{AsOptions, Error, Matrix, Outcome, Result, View};

codes! {
    /// What a column's values mean.
    Kind {
        /// Numbers.
        Continuous = CAUSANT_KIND_CONTINUOUS,
        /// Values of which only the order counts.
        Ordinal = CAUSANT_KIND_ORDINAL,
        /// Labels without order.
        Categorical = CAUSANT_KIND_CATEGORICAL,
    }
}

/// The numbers that a table takes.
pub trait Number: Sealed + Sized {
    #[doc(hidden)]
    fn append(data: &mut Data, cells: View<Self>, names: &[&str], kind: Kind) -> Result<()>;
}

macro_rules! numbers {
    ($($type:ty: $append:ident),*) => {$(
        impl Number for $type {
            fn append(data: &mut Data, cells: View<Self>, names: &[&str], kind: Kind) -> Result<()> {
                let at = cells.layout;
                if !names.is_empty() && names.len() != at.columns {
                    return Err(Error::invalid("there must be a name for each column, or none"));
                }
                let names = (!names.is_empty()).then_some(names);
                call!($append(
                    data, names, cells.first, at.rows, at.columns, at.row_stride, at.column_stride,
                    kind as i32,
                ))
            }
        }
    )*};
}

impl Sealed for f32 {}

numbers! {
    f64: causant_data_append_f64,
    f32: causant_data_append_f32,
    i32: causant_data_append_i32,
    i64: causant_data_append_i64
}

handle! {
    /// Named columns of equal length. NaN and infinities are missing cells.
    ///
    /// ```
    /// # use causant::{Data, Kind, View};
    /// let mut table = Data::new()?;
    /// let cells = View::by_rows(&[1.5, 20.0, 2.5, 30.0], 2, 2)?;
    /// table.append(cells, &["dose", "age"], Kind::Continuous)?;
    /// table.append_text("ward", [Some("east"), None])?;
    /// assert_eq!(table.select(&["age"])?.values(0)?, [20.0, 30.0]);
    /// # Ok::<(), causant::Error>(())
    /// ```
    pub Data(causant_data, causant_data_free): Send, Sync
}

impl Data {
    /// A table of no columns.
    pub fn new() -> Result<Self> {
        make!(causant_data_create())
    }

    /// A table of continuous columns, named "0", "1" and so on.
    pub fn from_cells<'a, T: Number + 'a>(cells: impl Into<View<'a, T>>) -> Result<Self> {
        let mut data = Self::new()?;
        data.append(cells, &[], Kind::Continuous)?;
        Ok(data)
    }

    /// Reads a whole file. The path "-" is standard input.
    pub fn read(path: impl AsRef<Path>, options: impl AsOptions) -> Result<Self> {
        make!(causant_data_read(path.as_ref(), Given(options)))
    }

    /// Appends columns of numbers. With no names, each is named by its position.
    pub fn append<'a, T: Number + 'a>(
        &mut self,
        cells: impl Into<View<'a, T>>,
        names: &[&str],
        kind: Kind,
    ) -> Result<&mut Self> {
        T::append(self, cells.into(), names, kind)?;
        Ok(self)
    }

    /// Appends a categorical or ordinal column of indices into `labels`; -1 is a missing cell.
    pub fn append_labels<'a>(
        &mut self,
        name: &str,
        codes: impl Into<View<'a, i32>>,
        labels: &[&str],
        kind: Kind,
    ) -> Result<&mut Self> {
        let codes = codes.into();
        let (rows, stride) = codes.as_list()?;
        call!(causant_data_append_labels(
            &mut *self,
            name,
            codes.first,
            rows,
            stride,
            labels,
            labels.len(),
            kind as i32
        ))?;
        Ok(self)
    }

    /// Appends a categorical column of texts; `None` is a missing cell.
    pub fn append_text<'a>(
        &mut self,
        name: &str,
        cells: impl IntoIterator<Item: Into<Option<&'a str>>>,
    ) -> Result<&mut Self> {
        let cells: Vec<_> =
            cells.into_iter().map(|cell| cell.into().hold()).collect::<Result<_>>()?;
        let (rows, cells) = (cells.len(), List::new(cells));
        call!(causant_data_append_text(&mut *self, name, cells, rows))?;
        Ok(self)
    }

    /// The columns of these names, sharing their storage.
    pub fn select(&self, names: &[&str]) -> Result<Self> {
        self.select_at(&names.iter().map(|name| self.find(name)).collect::<Result<Vec<_>>>()?)
    }

    /// The columns at these positions, sharing their storage.
    pub fn select_at(&self, positions: &[usize]) -> Result<Self> {
        let positions: Vec<i64> = positions.iter().map(|at| at.hold()).collect::<Result<_>>()?;
        make!(causant_data_select(self, positions.as_ptr(), positions.len()))
    }

    /// The table as the options `columns`, `exclude`, `categorical`, `ordinal` and `na` declare it.
    pub fn declare(&self, options: impl AsOptions) -> Result<Self> {
        make!(causant_data_declare(self, Given(options)))
    }

    /// Keys `rows` and `columns`. The warnings say what its reader assumed.
    pub fn describe(&self) -> Result<Outcome> {
        make!(causant_data_describe(self))
    }

    /// How many rows there are.
    pub fn row_count(&self) -> usize {
        peek!(causant_data_row_count(self)) as usize
    }

    /// How many columns there are.
    pub fn column_count(&self) -> usize {
        peek!(causant_data_column_count(self)) as usize
    }

    /// The columns' names.
    pub fn names(&self) -> Vec<String> {
        texts!(causant_data_column_name(self), self.column_count())
    }

    /// The position of the column of this name.
    pub fn find(&self, name: &str) -> Result<usize> {
        value!(causant_data_find(self, name)).map(|column: i64| column as usize)
    }

    /// A column's kind, if there is such a column.
    pub fn kind(&self, column: usize) -> Option<Kind> {
        Kind::from_code(peek!(causant_data_column_kind(self, column)))
    }

    /// A column's labels, in the order of their codes; none if it holds numbers.
    pub fn labels(&self, column: usize) -> Vec<String> {
        texts!(causant_data_label(self, column), peek!(causant_data_label_count(self, column)))
    }

    /// A column's numbers, or the codes of its labels.
    pub fn values(&self, column: usize) -> Result<Vec<f64>> {
        let mut values = Matrix::zeros(self.row_count(), 1)?.into_cells();
        call!(causant_data_values(self, column, values.as_mut_ptr(), 1_i64))?;
        Ok(values)
    }

    /// The line of its file on which a row begins, from 1.
    pub fn line(&self, row: usize) -> Option<usize> {
        Some(peek!(causant_data_line(self, row)) as usize).filter(|&line| line > 0)
    }
}
