use crate::argument::or_default;
use crate::options::Given;
use crate::{AsOptions, Data, Result};

handle! {
    /// Predicts numbers or classes from the other columns of a row.
    pub Predictor(causant_predictor, causant_predictor_free): Send, Sync
}

impl Predictor {
    /// Fits a predictor of `y`, or of the column of `x` that the option `target` names.
    pub fn fit(x: &Data, y: Option<&Data>, method: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_predictor_fit(x, y, or_default(method), Given(options)))
    }

    /// Fits a student of `x` to `y` and to soft labels: `soft_labels`, or the predictions of
    /// `teacher`, or of one that is fitted first. A teacher sees `privileged`, or else `x`.
    pub fn distil(
        x: &Data,
        y: Option<&Data>,
        privileged: Option<&Data>,
        soft_labels: Option<&Data>,
        teacher: Option<&Self>,
        method: &str,
        options: impl AsOptions,
    ) -> Result<Self> {
        make!(causant_predictor_distil(
            x,
            y,
            privileged,
            soft_labels,
            teacher,
            or_default(method),
            Given(options)
        ))
    }

    applicable!(causant_predictor_outputs, causant_predictor_apply);
    saveable!(
        causant_predictor_describe,
        causant_predictor_save,
        causant_predictor_to_bytes,
        causant_model_predictor
    );
}
