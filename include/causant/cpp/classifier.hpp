// Classifiers that label whole samples (classifier.h).
#pragma once

#include "causant/cpp/model.hpp"

namespace causant {
inline namespace cpp17 {

enum class Relation : std::int32_t {
  x_causes_y = CAUSANT_RELATION_X_CAUSES_Y,
  y_causes_x = CAUSANT_RELATION_Y_CAUSES_X,
  confounded = CAUSANT_RELATION_CONFOUNDED,
  independent = CAUSANT_RELATION_INDEPENDENT,
};

class Classifier : public detail::Saveable<Classifier, causant_classifier, causant_classifier_free,
                                           causant_classifier_describe, causant_classifier_save,
                                           causant_classifier_to_bytes, causant_model_classifier> {
 public:
  using Saveable::Saveable;
  // With no pairs, on synthetic ones.
  static Classifier train(const Tables& pairs, const std::vector<Relation>& labels,
                          const std::string& method = {}, const Options& options = {}) {
    detail::require(labels.size() == pairs.size(), "there must be a label for each pair");
    std::vector<std::int32_t> codes;
    codes.reserve(labels.size());
    for (const Relation label : labels) codes.push_back(static_cast<std::int32_t>(label));
    return detail::make<Classifier>(causant_classifier_train, pairs.data(), codes.data(),
                                    pairs.size(), detail::or_null(method), options);
  }
  static Classifier pretrained(const std::string& name) {
    return detail::make<Classifier>(causant_classifier_pretrained, name);
  }

  Result apply(const Tables& pairs, const Options& options = {}) const {
    return detail::make<Result>(causant_classifier_apply, *this, pairs.data(), pairs.size(),
                                options);
  }
  Result features(const Data& pair, const Options& options = {}) const {
    return detail::make<Result>(causant_classifier_features, *this, pair, options);
  }
};

}  // namespace cpp17
}  // namespace causant
