// What the C handle `density` holds: any model of a table's rows.
#pragma once

#include "base/model/envelope.hpp"
#include "base/options.hpp"
#include "base/result.hpp"
#include "base/table.hpp"
#include "density/output.hpp"

namespace causant::density {

class Density {
 public:
  static constexpr std::string_view kKind = "density";
  virtual ~Density() = default;

  virtual const std::string& method() const = 0;
  virtual std::size_t width() const = 0;
  virtual const std::string& name(std::size_t column) const = 0;
  // If there are any, a value is the position of its label.
  virtual std::span<const std::string> labels(std::size_t column) const = 0;

  virtual Result describe() const = 0;
  virtual std::string summary() const = 0;
  virtual SavedModel saved() const = 0;

  // An empty operation is log_density. Keys: names, and in_units, which is 1 if the outputs are
  // the model's columns in their own units.
  virtual Result outputs(std::string_view operation, const Options& options) const = 0;
  // With missing=drop, a row with a missing cell gets NaN. Keys: n and settings.
  virtual Result apply(const Table& data, std::string_view operation, const Options& options,
                       const Output& output) const = 0;
  // Keys: exact, effective_sample_size and settings.
  virtual Result sample(const Options& options, const Output& output) const = 0;
};
using DensityPtr = std::shared_ptr<const Density>;

}  // namespace causant::density
