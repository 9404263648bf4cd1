// A Gram matrix that is never stored: any tile of it is computed on request.
#pragma once

#include "kernel/points.hpp"

namespace causant {

// A kernel as a function of the Euclidean distance d. Where labels differ the first two are 0, and
// the others add 1 to d².
enum class Profile {
  gaussian,          // exp(-d² / (2 bandwidth²))
  laplacian,         // exp(-d / bandwidth)
  distance,          // -d
  squared_distance,  // d², for bandwidths
};

class Gram {
 public:
  Gram() = default;
  // `bandwidth` is in the units of points.numbers.
  Gram(const Points& points, Profile profile, double bandwidth = 1);
  // Without labels. The kernel is `profile` of the distance between rows of `numbers`.
  Gram(Matrix numbers, Profile profile, double bandwidth);

  std::size_t size() const { return numbers_.rows(); }
  Profile profile() const { return profile_; }
  // The numbers over the bandwidth.
  ConstView numbers() const { return numbers_; }
  std::span<const double> groups() const { return groups_; }
  // What a difference in labels adds to d².
  double label_gap() const { return label_gap_; }
  // k(x, x)
  double peak() const { return profile_ == Profile::gaussian || profile_ == Profile::laplacian; }

  // tile(i, j) = k(own row `row` + i, other's row `column` + j) + shift
  void fill(std::size_t row, const Gram& other, std::size_t column, View tile,
            double shift = 0) const;
  Gram take_rows(std::span<const Row> rows) const;

 private:
  Matrix numbers_;
  Array<double> groups_;
  Profile profile_ = Profile::gaussian;
  double label_gap_ = 0;
};

}  // namespace causant
