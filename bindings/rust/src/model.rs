//! Saved models, and what the kinds of model share.

use std::path::Path;

use crate::call::text;
use crate::{Matrix, Outcome, Result};

handle! {
    /// A saved model of any kind. Ask its kind, and give it to `from_model` of that type.
    ///
    /// ```
    /// # use causant::{Density, Model};
    /// let bytes = Density::create("pair", "family=frank parameters=5")?.to_bytes()?;
    /// let model = Model::from_bytes(&bytes)?;
    /// assert_eq!(model.kind(), "density");
    /// assert_eq!(Density::from_model(&model)?.column_count(), 2);
    /// # Ok::<(), causant::Error>(())
    /// ```
    pub Model(causant_model, causant_model_free): Send, Sync
}

impl Model {
    /// Reads a model file, and refuses a damaged one.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        make!(causant_model_load(path.as_ref()))
    }

    /// The same from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        make!(causant_model_from_bytes(bytes.as_ptr().cast(), bytes.len()))
    }

    /// The noun of its type, such as "classifier".
    pub fn kind(&self) -> String {
        let lent = peek!(causant_model_kind(self));
        // SAFETY: the text lasts as long as `self`.
        unsafe { text(lent) }
    }
}

/// The values of a bulk evaluation, with its warnings and other keys.
#[derive(Debug)]
pub struct Evaluated {
    /// A row for each row that was given or drawn.
    pub values: Matrix,
    /// The warnings and other keys.
    pub outcome: Outcome,
}

/// The methods of a type that has a model file.
macro_rules! saveable {
    ($describe:ident, $save:ident, $to_bytes:ident, $from_model:ident) => {
        /// What was fitted, with the warnings of its fit.
        pub fn describe(&self) -> $crate::Result<$crate::Outcome> {
            make!($describe(self))
        }

        /// Writes a model file. If that fails, a file already at `path` is left whole.
        pub fn save(&self, path: impl AsRef<std::path::Path>) -> $crate::Result<()> {
            call!($save(self, path.as_ref()))
        }

        /// The bytes of its model file.
        pub fn to_bytes(&self) -> $crate::Result<Vec<u8>> {
            $crate::handle::into_bytes(make!($to_bytes(self)))
        }

        /// Takes it from a model, and refuses one of another kind.
        pub fn from_model(model: &$crate::Model) -> $crate::Result<Self> {
            make!($from_model(model))
        }

        /// Reads a model file of this kind.
        pub fn load(path: impl AsRef<std::path::Path>) -> $crate::Result<Self> {
            Self::from_model(&$crate::Model::load(path)?)
        }

        /// The same from memory.
        pub fn from_bytes(bytes: &[u8]) -> $crate::Result<Self> {
            Self::from_model(&$crate::Model::from_bytes(bytes)?)
        }
    };
}

/// The methods of a model whose operations write a row of outputs for each row of a table.
macro_rules! applicable {
    ($outputs:ident, $apply:ident) => {
        /// The `names` of the columns that an operation writes.
        pub fn outputs(
            &self,
            operation: &str,
            options: impl $crate::AsOptions,
        ) -> $crate::Result<$crate::Outcome> {
            make!($outputs(self, or_default(operation), Given(options)))
        }

        /// An operation's outputs for each row of `data`.
        pub fn apply(
            &self,
            data: &$crate::Data,
            operation: &str,
            options: impl $crate::AsOptions,
        ) -> $crate::Result<$crate::Evaluated> {
            let (columns, _) = self.outputs(operation, &options)?.shape("names")?;
            let mut values = $crate::Matrix::zeros(data.row_count(), columns)?;
            let outcome = self.apply_into(&mut values, data, operation, options)?;
            Ok($crate::Evaluated { values, outcome })
        }

        /// The same, written to `out`. It returns the warnings.
        pub fn apply_into<'a>(
            &self,
            out: impl Into<$crate::ViewMut<'a>>,
            data: &$crate::Data,
            operation: &str,
            options: impl $crate::AsOptions,
        ) -> $crate::Result<$crate::Outcome> {
            let out = out.into();
            // C checks the columns.
            let at = out.holding(data.row_count(), out.column_count())?;
            make!($apply(
                self,
                data,
                or_default(operation),
                Given(options),
                out.first,
                at.columns,
                at.row_stride,
                at.column_stride,
            ))
        }
    };
}
