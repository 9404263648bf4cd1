use crate::call::text;
use crate::handle::into_text;
use crate::{Error, Graph, Result, Status};

codes! {
    /// What an [`Outcome`] holds under a key.
    Type {
        /// An integer, or a flag.
        Integer = CAUSANT_TYPE_INTEGER,
        /// A real number.
        Real = CAUSANT_TYPE_REAL,
        /// A text.
        Text = CAUSANT_TYPE_TEXT,
        /// A list or matrix of integers.
        Integers = CAUSANT_TYPE_INTEGERS,
        /// A list or matrix of real numbers.
        Reals = CAUSANT_TYPE_REALS,
        /// A list or matrix of texts.
        Texts = CAUSANT_TYPE_TEXTS,
        /// An inner outcome, such as `settings`.
        Outcome = CAUSANT_TYPE_RESULT,
        /// A table: an inner outcome whose values are its columns.
        Records = CAUSANT_TYPE_RECORDS,
        /// An object such as a graph. Its text is its kind.
        Handle = CAUSANT_TYPE_HANDLE,
    }
}

handle! {
    /// What a call found, as named values and warnings: C's `causant_result`. Its slices cannot
    /// outlive it:
    ///
    /// ```compile_fail,E0505
    /// let found = causant::methods().unwrap();
    /// let values = found.reals("value").unwrap();
    /// drop(found);
    /// println!("{values:?}");
    /// ```
    pub Outcome(causant_result, causant_result_free): Send, Sync
}

impl Outcome {
    /// Its keys, in order.
    pub fn keys(&self) -> Vec<String> {
        texts!(causant_result_key(self), peek!(causant_result_key_count(self)))
    }

    /// What a key holds.
    pub fn type_of(&self, key: &str) -> Result<Type> {
        Type::from_code(value!(causant_result_type(self, key))?).ok_or_else(|| {
            Error::new(Status::Internal, format!("the type of {key:?} is newer than this crate"))
        })
    }

    /// The rows and columns of a matrix or a table. A list has 0 columns.
    pub fn shape(&self, key: &str) -> Result<(usize, usize)> {
        let (mut rows, mut columns) = (0, 0);
        call!(causant_result_shape(self, key, &raw mut rows, &raw mut columns))?;
        Ok((rows as usize, columns as usize))
    }

    /// An integer, or a flag.
    pub fn integer(&self, key: &str) -> Result<i64> {
        value!(causant_result_integer(self, key))
    }

    /// A real number, or an integer as one.
    pub fn real(&self, key: &str) -> Result<f64> {
        value!(causant_result_real(self, key))
    }

    /// A text.
    pub fn text(&self, key: &str) -> Result<String> {
        let lent = value!(causant_result_text(self, key))?;
        // SAFETY: the text lasts as long as `self`.
        Ok(unsafe { text(lent) })
    }

    /// A list of integers, or a matrix row after row.
    pub fn integers(&self, key: &str) -> Result<&[i64]> {
        let mut first = std::ptr::null();
        let count = value!(causant_result_integers(self, key, &raw mut first))?;
        // SAFETY: they were lent by `self`.
        Ok(unsafe { self.lent(first, count) })
    }

    /// A list of real numbers, or a matrix row after row.
    pub fn reals(&self, key: &str) -> Result<&[f64]> {
        let mut first = std::ptr::null();
        let count = value!(causant_result_reals(self, key, &raw mut first))?;
        // SAFETY: they were lent by `self`.
        Ok(unsafe { self.lent(first, count) })
    }

    /// A list of texts, or a matrix row after row.
    pub fn texts(&self, key: &str) -> Result<Vec<String>> {
        let (rows, columns) = self.shape(key)?;
        (0..rows * columns.max(1))
            .map(|index| {
                let lent = value!(causant_result_text_at(self, key, index))?;
                // SAFETY: the text lasts as long as `self`.
                Ok(unsafe { text(lent) })
            })
            .collect()
    }

    /// An inner outcome, or a table as one list for each of its fields.
    pub fn inner(&self, key: &str) -> Result<Self> {
        make!(causant_result_inner(self, key))
    }

    /// A graph, such as the one that [`analyze`](crate::analyze) gives under `graph`.
    pub fn graph(&self, key: &str) -> Result<Graph> {
        make!(causant_result_graph(self, key))
    }

    /// What its reader should be told.
    pub fn warnings(&self) -> Vec<String> {
        texts!(causant_result_warning(self), peek!(causant_result_warning_count(self)))
    }

    /// All of it but graphs. NaN and infinities become null.
    pub fn to_json(&self) -> Result<String> {
        into_text(make!(causant_result_to_json(self)))
    }

    /// # Safety
    /// `self` holds `count` values from `first`, which may be null if there are none.
    unsafe fn lent<T>(&self, first: *const T, count: i64) -> &[T] {
        if count == 0 {
            return &[];
        }
        // SAFETY: as the caller promised.
        unsafe { std::slice::from_raw_parts(first, count as usize) }
    }
}
