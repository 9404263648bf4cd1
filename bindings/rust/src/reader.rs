use std::path::Path;

use crate::options::Given;
use crate::{AsOptions, Data, Result};

handle! {
    /// An open file or pipe, which gives its table in batches. It may move to another thread, but
    /// threads cannot share it:
    ///
    /// ```compile_fail,E0277
    /// fn shared<T: Sync>() {}
    /// shared::<causant::Reader>();
    /// ```
    pub Reader(causant_reader, causant_reader_free): Send
}

impl Reader {
    /// Opens it and finds its layout. The path "-" is standard input.
    pub fn open(path: impl AsRef<Path>, options: impl AsOptions) -> Result<Self> {
        make!(causant_reader_open(path.as_ref(), Given(options)))
    }

    /// The next `most_rows` rows, or with 0 all that remain; `None` at the end.
    pub fn next(&mut self, most_rows: usize) -> Result<Option<Data>> {
        let batch: Data = make!(causant_reader_next(self, most_rows))?;
        Ok((!batch.0.is_null()).then_some(batch))
    }
}
