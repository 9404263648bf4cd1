use crate::argument::or_default;
use crate::options::Given;
use crate::{AsOptions, Data, Result};

handle! {
    /// A fitted map from rows to components.
    pub Transform(causant_transform, causant_transform_free): Send, Sync
}

impl Transform {
    /// Fits one. `y` is for the methods that have two views or a target, such as "cca".
    pub fn fit(x: &Data, y: Option<&Data>, method: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_transform_fit(x, y, or_default(method), Given(options)))
    }

    /// How many components it has.
    pub fn component_count(&self) -> usize {
        peek!(causant_transform_component_count(self)) as usize
    }

    applicable!(causant_transform_outputs, causant_transform_apply);
    saveable!(
        causant_transform_describe,
        causant_transform_save,
        causant_transform_to_bytes,
        causant_model_transform
    );
}
