use std::path::Path;

use crate::{Outcome, Result};

handle! {
    /// What is known of a graph beforehand, for the option `knowledge` of a search.
    pub Knowledge(causant_knowledge, causant_knowledge_free): Send, Sync
}

impl Knowledge {
    /// Knowledge that says nothing.
    pub fn new() -> Result<Self> {
        make!(causant_knowledge_create())
    }

    /// Reads a file in Tetrad's format.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        make!(causant_knowledge_read(path.as_ref()))
    }

    /// The same from the file's text.
    pub fn parse(text: &str) -> Result<Self> {
        make!(causant_knowledge_parse(text.as_ptr().cast(), text.len()))
    }

    /// Says that `cause` is a direct cause of `effect`.
    pub fn require(&mut self, cause: &str, effect: &str) -> Result<&mut Self> {
        call!(causant_knowledge_require(&mut *self, cause, effect))?;
        Ok(self)
    }

    /// Says that it is not. Forbid both directions to forbid the edge.
    pub fn forbid(&mut self, cause: &str, effect: &str) -> Result<&mut Self> {
        call!(causant_knowledge_forbid(&mut *self, cause, effect))?;
        Ok(self)
    }

    /// Adds a tier, which causes no earlier one. If it is sealed, it has no edges inside it.
    pub fn add_tier(&mut self, names: &[&str], sealed: bool) -> Result<&mut Self> {
        call!(causant_knowledge_add_tier(&mut *self, names, names.len(), i32::from(sealed)))?;
        Ok(self)
    }

    /// The tables `required`, `forbidden` and `tiers`.
    pub fn describe(&self) -> Result<Outcome> {
        make!(causant_knowledge_describe(self))
    }
}
