// Components and dimension reduction (transform.h).
#pragma once

#include "causant/cpp/model.hpp"

namespace causant {
inline namespace cpp17 {

class Transform : public detail::Applicable<
                      detail::Saveable<Transform, causant_transform, causant_transform_free,
                                       causant_transform_describe, causant_transform_save,
                                       causant_transform_to_bytes, causant_model_transform>,
                      causant_transform_outputs, causant_transform_apply> {
 public:
  using Applicable::Applicable;
  static Transform fit(const Data& x, const Data* y = nullptr, const std::string& method = {},
                       const Options& options = {}) {
    return detail::make<Transform>(causant_transform_fit, x, detail::or_null(y),
                                   detail::or_null(method), options);
  }
  std::int64_t component_count() const noexcept { return causant_transform_component_count(get()); }
};

}  // namespace cpp17
}  // namespace causant
