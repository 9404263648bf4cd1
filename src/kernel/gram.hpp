// A Gram matrix that is never stored: any tile of it is computed on request.
#pragma once

#include <functional>

#include "kernel/points.hpp"

namespace causant {

// A kernel as a function of the Euclidean distance d, with r = d / bandwidth. Where labels differ
// the bounded ones are 0, and the others add 1 to d².
enum class Profile {
  gaussian,          // exp(-r² / 2)
  laplacian,         // exp(-r)
  cauchy,            // 1 / (1 + r²)
  matern32,          // (1 + s) exp(-s), s = √3 r
  matern52,          // (1 + s + s² / 3) exp(-s), s = √5 r
  distance,          // -d
  squared_distance,  // d², for bandwidths
  other,             // Not a function of d.
};

// Writes the kernel of each of `rows` with each of `columns`, which both number one table's rows.
using KernelValues =
    std::function<void(std::span<const Row> rows, std::span<const Row> columns, View tile)>;

class Gram {
 public:
  Gram() = default;
  // `bandwidth` is in the units of points.numbers.
  Gram(const Points& points, Profile profile, double bandwidth = 1);
  // Without labels. The kernel is `profile` of the distance between rows of `numbers`.
  Gram(Matrix numbers, Profile profile, double bandwidth);

  // Any kernel, on the rows 0 to size - 1.
  Gram(KernelValues values, std::size_t size);

  std::size_t size() const { return values_ ? rows_.size() : numbers_.rows(); }
  Profile profile() const { return profile_; }
  // The numbers over the bandwidth.
  ConstView numbers() const { return numbers_; }
  std::span<const double> groups() const { return groups_; }
  // What a difference in labels adds to d².
  double label_gap() const { return label_gap_; }
  // k(x, x)
  double peak(std::size_t row) const {
    return values_ ? peaks_[row] : profile_ < Profile::distance;
  }

  // tile(i, j) = k(own row `row` + i, other's row `column` + j) + shift. Both are rows of one Gram.
  void fill(std::size_t row, const Gram& other, std::size_t column, View tile,
            double shift = 0) const;
  void fill(std::span<const Row> rows, std::span<const Row> columns, View tile) const;

  // k(i, j) - (k(i, i) + k(j, j)) / 2: the same once centred, and with fewer digits to cancel.
  void fill_gaps(std::size_t row, std::size_t column, View tile) const;

  Gram take_rows(std::span<const Row> rows) const;

 private:
  Matrix numbers_;
  Array<double> groups_;
  Profile profile_ = Profile::gaussian;
  double label_gap_ = 0;
  KernelValues values_;
  Array<Row> rows_;
  Array<double> peaks_;
};

// Cell by cell.
Gram product(const Gram& a, const Gram& b);

}  // namespace causant
