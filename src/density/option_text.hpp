// Reading the options that name columns: "loss=1000", "loss=0:".
#pragma once

#include "base/settings.hpp"
#include "numeric/maximise.hpp"

namespace causant::density {

// By name, or else by number from 0. Fails, naming `option`.
std::size_t column_position(std::span<const std::string> names, std::string_view name,
                            std::string_view option);

struct Assignment {
  std::size_t column;
  std::string value;
};
// Splits at the first = that ends a column's name.
Assignment assignment(std::span<const std::string> names, std::string_view text,
                      std::string_view option);

double real_in(std::string_view text, std::string_view option);
std::vector<double> reals_of(const Settings& settings, std::string_view option);
// "low:high", where an empty end is infinite.
Bounds interval_in(std::string_view text, std::string_view option);

// An entry of the option `given`, for the column `name`. A label stands for its position.
struct GivenValue {
  Bounds range;  // Equal ends for one value.
  bool is_interval() const { return range.low < range.high; }
};
GivenValue given_value(const std::string& name, std::span<const std::string> labels,
                       const std::string& text);

// The option `levels`, of quantiles.
std::vector<double> quantile_levels(const Settings& settings);

}  // namespace causant::density
