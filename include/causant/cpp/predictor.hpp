// Predictors of numbers or classes (predictor.h).
#pragma once

#include "causant/cpp/model.hpp"

namespace causant {
inline namespace cpp17 {

class Predictor : public detail::Applicable<
                      detail::Saveable<Predictor, causant_predictor, causant_predictor_free,
                                       causant_predictor_describe, causant_predictor_save,
                                       causant_predictor_to_bytes, causant_model_predictor>,
                      causant_predictor_outputs, causant_predictor_apply> {
 public:
  // What a student learns from, beside x. Any may be left out.
  struct Teaching {
    const Data* y = nullptr;
    const Data* privileged = nullptr;
    const Data* soft_labels = nullptr;
    const Predictor* teacher = nullptr;
  };

  using Applicable::Applicable;
  static Predictor fit(const Data& x, const Data* y, const std::string& method = {},
                       const Options& options = {}) {
    return detail::make<Predictor>(causant_predictor_fit, x, detail::or_null(y),
                                   detail::or_null(method), options);
  }
  static Predictor distil(const Data& x, const Teaching& teaching, const std::string& method = {},
                          const Options& options = {}) {
    return detail::make<Predictor>(
        causant_predictor_distil, x, detail::or_null(teaching.y),
        detail::or_null(teaching.privileged), detail::or_null(teaching.soft_labels),
        detail::or_null(teaching.teacher), detail::or_null(method), options);
  }
};

}  // namespace cpp17
}  // namespace causant
