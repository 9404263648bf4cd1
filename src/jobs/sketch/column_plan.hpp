// What a sketch makes of one column: a fixed list of functions of its value.
#pragma once

#include "base/context.hpp"
#include "base/result.hpp"
#include "jobs/sketch/quantile_map.hpp"
#include "jobs/sketch/scalar_features.hpp"

namespace causant::sketches {

// The features that one method reads. Those of a categorical column are always its indicators.
enum class Role {
  linear,  // The value, or an ordinal column's normal score.
  rank,    // Its place in the pilot, from 0 to 1.
  smooth,  // Smooth functions of that.
  kernel,  // Features of the Gaussian kernel.
  basis,   // All of those, the square and the cube.
};

struct ColumnChoices {
  std::size_t kernel_features = 0;
  std::size_t rank_features = 0;
  std::size_t most_labels = 0;
  std::optional<double> bandwidth;
  std::vector<std::string> missing_codes;
};

class ColumnPlan {
 public:
  // The pilot has at least one value.
  ColumnPlan(const Column& pilot, const ColumnChoices& choices, const Context& context);
  explicit ColumnPlan(const Fields& saved);
  Fields save() const;

  const std::string& name() const { return name_; }
  Kind kind() const { return kind_; }
  bool is_categorical() const { return kind_ == Kind::categorical; }
  // A categorical column's last label stands for all that have none of their own.
  const std::vector<std::string>& labels() const { return labels_; }
  const std::vector<std::string>& missing_codes() const { return missing_codes_; }
  std::size_t pilot_values() const { return pilot_values_; }
  double lowest() const { return lowest_; }
  double highest() const { return highest_; }
  // Sets the bandwidth behind the smooth or the kernel features, and what else is known of them.
  void describe(Role role, Result& details) const;

  // A batch's column in this one's terms: its codes for missing cells, its kind and its labels.
  ColumnPtr conformed(ColumnPtr given) const;
  // The same for values that are in those terms already.
  ColumnPtr column_of(Array<double> values, SourceLines lines = nullptr) const;

  std::size_t width() const;
  // The first of those features, and the end of them.
  std::pair<std::size_t, std::size_t> features(Role role) const;
  // The values are conformed, and none is missing.
  void fill(std::span<const double> values, View features) const;

 private:
  void choose_labels(const Column& pilot, std::size_t most);
  void fit_numbers(Array<double> sorted, const ColumnChoices& choices, const Context& context);
  ColumnPtr relabelled(const Column& given) const;
  void refuse_far_values(const Column& given) const;
  void normalise(std::span<double> values) const;
  bool has_rank() const { return kind_ == Kind::ordinal || smooth_.count() > 0; }
  bool has_powers() const { return smooth_.count() > 0 && kernel_.count() > 0; }

  std::string name_;
  Kind kind_;
  std::vector<std::string> labels_;
  std::vector<std::string> missing_codes_;
  std::size_t pilot_values_;
  double lowest_ = 0;
  double highest_ = 0;
  double centre_ = 0;
  int exponent_ = 0;
  double bandwidth_ = 0;  // In the column's units, or for an ordinal column on its ranks.
  QuantileMap quantiles_;
  ScalarFeatures smooth_;
  ScalarFeatures kernel_;
};

}  // namespace causant::sketches
