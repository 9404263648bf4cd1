// An increasing map of the line with a continuous slope: rational quadratic between its knots
// (Gregory and Delbourgo), and straight beyond them. Its inverse has a closed form.
#pragma once

#include "base/model/fields.hpp"

namespace causant::density {

class MonotoneMap {
 public:
  // The identity.
  MonotoneMap() = default;
  // Through at least two knots, increasing in both coordinates.
  MonotoneMap(std::vector<double> from, std::vector<double> to);
  // The map towards a standard normal with the best penalised likelihood, which may be the
  // identity.
  static MonotoneMap towards_normal(std::span<const double> values);

  static MonotoneMap load(const Fields& fields);
  Fields saved() const;

  bool is_identity() const { return from_.empty(); }
  // In place. Adds the log of each slope to `log_slopes`, unless that is empty.
  void forward(std::span<double> values, std::span<double> log_slopes) const;
  void inverse(std::span<double> values) const;

 private:
  std::vector<double> from_, to_, slopes_;
};

}  // namespace causant::density
