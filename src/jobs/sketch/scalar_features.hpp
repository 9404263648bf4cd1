// The leading principal features of a Gaussian kernel on one number, fixed by a pilot.
//
// exp(-(a - b)² / 2h²) is a multiple of ∫ exp(-(a - t)² / h²) exp(-(b - t)² / h²) dt, and a sum
// over a lattice of t gives that integral to 2·10⁻⁵. So bumps on the lattice are features of the
// kernel, with nothing random and nothing to invert.
#pragma once

#include "base/model/fields.hpp"
#include "kernel/gram.hpp"

namespace causant::sketches {

class ScalarFeatures {
 public:
  ScalarFeatures() = default;
  // At most `most` features: fewer if the pilot has few distinct values.
  ScalarFeatures(std::span<const double> sorted, double bandwidth, std::size_t most);
  explicit ScalarFeatures(const Fields& saved);
  Fields save() const;

  std::size_t count() const { return weights_.columns(); }
  // How much of the pilot's centred kernel they hold, by trace.
  double share() const { return share_; }
  void fill(std::span<const double> values, View features) const;

 private:
  Gram bumps_at(std::span<const double> values) const;
  Matrix bumps(std::span<const double> values) const;

  double bandwidth_ = 1;
  double share_ = 0;
  std::vector<double> centres_;
  Gram lattice_;
  Matrix weights_;
};

}  // namespace causant::sketches
