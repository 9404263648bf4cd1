use crate::argument::or_default;
use crate::options::Given;
use crate::{AsOptions, Data, Outcome, Result};

codes! {
    /// How the two columns of a pair are related.
    Relation {
        /// x causes y.
        XCausesY = CAUSANT_RELATION_X_CAUSES_Y,
        /// y causes x.
        YCausesX = CAUSANT_RELATION_Y_CAUSES_X,
        /// A hidden variable causes both.
        Confounded = CAUSANT_RELATION_CONFOUNDED,
        /// They are independent.
        Independent = CAUSANT_RELATION_INDEPENDENT,
    }
}

handle! {
    /// Labels whole pairs, which are tables of two columns.
    pub Classifier(causant_classifier, causant_classifier_free): Send, Sync
}

impl Classifier {
    /// Trains on labelled pairs or, if there are none, on synthetic ones.
    pub fn train(
        examples: &[(&Data, Relation)],
        method: &str,
        options: impl AsOptions,
    ) -> Result<Self> {
        let (pairs, labels): (Vec<&Data>, Vec<i32>) =
            examples.iter().map(|&(pair, label)| (pair, label as i32)).unzip();
        make!(causant_classifier_train(
            &pairs[..],
            labels.as_ptr(),
            pairs.len(),
            or_default(method),
            Given(options)
        ))
    }

    /// One that is inside the library, such as "evidence", "rcc" or "ncc".
    pub fn pretrained(name: &str) -> Result<Self> {
        make!(causant_classifier_pretrained(name))
    }

    /// As [`direction_pairs`](crate::direction_pairs).
    pub fn apply(&self, pairs: &[&Data], options: impl AsOptions) -> Result<Outcome> {
        make!(causant_classifier_apply(self, pairs, pairs.len(), Given(options)))
    }

    /// The matrix `features`, on which it decides a pair.
    pub fn features(&self, pair: &Data, options: impl AsOptions) -> Result<Outcome> {
        make!(causant_classifier_features(self, pair, Given(options)))
    }

    saveable!(
        causant_classifier_describe,
        causant_classifier_save,
        causant_classifier_to_bytes,
        causant_model_classifier
    );
}
