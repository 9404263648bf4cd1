// One watched column: from its value to a few bounded features.
#pragma once

#include "base/column.hpp"
#include "base/model/fields.hpp"
#include "jobs/monitor/autoregression.hpp"

namespace causant::monitor {

// A pair's features are the products of so many features of each of its columns.
inline constexpr std::size_t kFactors = 3;
inline constexpr std::size_t kFeatures = kFactors * kFactors;
using Features = std::array<double, kFeatures>;

struct Reading {
  Features own;
  std::array<double, kFactors> factors;  // With mean 0 on the reference.
};

class Sensor {
 public:
  // `series` is the column's values, with NaN in every row that is left out.
  Sensor(const Column& column, std::span<const double> series);
  explicit Sensor(const Fields& saved);
  Fields saved() const;

  const std::string& name() const { return name_; }
  const std::vector<std::string>& labels() const { return labels_; }
  // Whether a label that the reference lacks can be read.
  bool is_categorical() const { return !groups_.empty(); }
  const Autoregression& memory() const { return memory_; }
  // Whether two labels that both recur in the reference count as one.
  bool pools_labels() const { return pools_labels_; }

  // `value` is finite.
  void read(double value, Past& past, Reading& reading) const;

 private:
  void group_labels(std::span<const double> series);
  void place_knots(Array<double> values);
  std::size_t group_of(double code) const;
  double level_of(double value) const;

  std::string name_;
  std::vector<std::string> labels_;
  std::vector<std::int32_t> groups_;  // Each label's indicator. The last is for rare and new ones.
  bool pools_labels_ = false;
  Autoregression memory_;
  // The reference's distribution function: just below each knot, and at it.
  std::vector<double> knots_, below_, up_to_;
  std::vector<double> means_ = std::vector<double>(kFactors, 0.0);
};

}  // namespace causant::monitor
