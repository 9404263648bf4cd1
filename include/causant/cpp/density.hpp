// Joint distributions (density.h).
#pragma once

#include "causant/cpp/model.hpp"

namespace causant {
inline namespace cpp17 {

class Density
    : public detail::Applicable<
          detail::Saveable<Density, causant_density, causant_density_free, causant_density_describe,
                           causant_density_save, causant_density_to_bytes, causant_model_density>,
          causant_density_outputs, causant_density_apply> {
 public:
  using Applicable::Applicable;
  static Density fit(const Data& data, const std::string& method = {},
                     const Options& options = {}) {
    return detail::make<Density>(causant_density_fit, data, detail::or_null(method), options);
  }
  static Density create(const std::string& method = {}, const Options& options = {}) {
    return detail::make<Density>(causant_density_create, detail::or_null(method), options);
  }
  static Density from_vinecopulib(std::string_view json) {
    return detail::make<Density>(causant_density_from_vinecopulib, json.data(), json.size());
  }

  Density adapt(const Data& source, const Data& target, const Options& options = {}) const {
    return detail::make<Density>(causant_density_adapt, *this, source, target, options);
  }
  Density condition(const Options& options) const {
    return detail::make<Density>(causant_density_condition, *this, options);
  }
  Density edge(std::int64_t edge) const {
    return detail::make<Density>(causant_density_edge, *this, edge);
  }

  std::int64_t column_count() const noexcept { return causant_density_column_count(get()); }
  Texts names() const {
    return detail::texts_of(column_count(), causant_density_column_name, get());
  }
  Texts labels(std::int64_t column) const {
    return detail::texts_of(causant_density_label_count(get(), column), causant_density_label,
                            get(), column);
  }
  std::string summary() const { return detail::buffer_of(causant_density_summary, *this); }
  std::string to_vinecopulib() const {
    return detail::buffer_of(causant_density_to_vinecopulib, *this);
  }

  // As many rows as `out` has.
  Result sample_into(const View<double>& out, const Options& options = {}) const {
    detail::require_shape(out, out.rows, column_count());
    return detail::make<Result>(causant_density_sample, *this, out.rows, options, out.data,
                                out.row_stride, out.column_stride);
  }
  Evaluated sample(std::int64_t rows, const Options& options = {}) const {
    Matrix values(rows, column_count());
    Result result = sample_into(values.view(), options);
    return {std::move(values), std::move(result)};
  }
  Result scenario(const Options& options) const {
    return detail::make<Result>(causant_density_scenario, *this, options);
  }
  Result test(const Data& data, const Options& options = {}) const {
    return detail::make<Result>(causant_density_test, *this, data, options);
  }
};

}  // namespace cpp17
}  // namespace causant
