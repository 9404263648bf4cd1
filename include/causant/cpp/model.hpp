// Saved models (model.h), and what the kinds of model share.
#pragma once

#include "causant/cpp/data.hpp"

namespace causant {
inline namespace cpp17 {

class Model : public detail::Handle<causant_model, causant_model_free> {
 public:
  using Handle::Handle;
  static Model load(const std::string& path) {
    return detail::make<Model>(causant_model_load, path);
  }
  static Model from_bytes(std::string_view bytes) {
    return detail::make<Model>(causant_model_from_bytes, bytes.data(), bytes.size());
  }
  // Such as "density", for which Density::from_model takes it.
  std::string kind() const { return causant_model_kind(get()); }
};

// A bulk evaluation's values, with its warnings and other keys.
struct Evaluated {
  Matrix values;
  Result result;
};

namespace detail {

template <class Self, class Raw, void (*Free)(Raw*), auto Describe, auto Save, auto ToBytes,
          auto Take>
class Saveable : public Handle<Raw, Free> {
 public:
  using Handle<Raw, Free>::Handle;
  Saveable() = delete;
  static Self from_model(const Model& model) { return make<Self>(Take, model); }
  static Self load(const std::string& path) { return from_model(Model::load(path)); }
  static Self from_bytes(std::string_view bytes) { return from_model(Model::from_bytes(bytes)); }

  Result describe() const { return make<Result>(Describe, *this); }
  void save(const std::string& path) const { call(Save, *this, path); }
  std::string to_bytes() const { return buffer_of(ToBytes, *this); }
};

// A model with operations that write a row of outputs for each row of a table.
template <class Base, auto Outputs, auto Apply>
class Applicable : public Base {
 public:
  using Base::Base;
  Result outputs(const std::string& operation = {}, const Options& options = {}) const {
    return make<Result>(Outputs, *this, or_null(operation), options);
  }
  Result apply_into(const View<double>& out, const Data& data, const std::string& operation = {},
                    const Options& options = {}) const {
    require_shape(out, data.row_count(), out.columns);
    return make<Result>(Apply, *this, data, or_null(operation), options, out.data, out.columns,
                        out.row_stride, out.column_stride);
  }
  Evaluated apply(const Data& data, const std::string& operation = {},
                  const Options& options = {}) const {
    Matrix values(data.row_count(), outputs(operation, options).shape("names").rows);
    Result result = apply_into(values.view(), data, operation, options);
    return {std::move(values), std::move(result)};
  }
};

}  // namespace detail

}  // namespace cpp17
}  // namespace causant
