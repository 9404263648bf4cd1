// A column's distribution function, as a pilot shows it: it stands in for ranks.
#pragma once

#include <span>

#include "base/model/fields.hpp"

namespace causant::sketches {

// At most `count` of the sorted values, evenly spaced by rank, with the first and the last.
std::vector<double> evenly_ranked(std::span<const double> sorted, std::size_t count);

class QuantileMap {
 public:
  QuantileMap() = default;
  explicit QuantileMap(std::span<const double> sorted);
  explicit QuantileMap(const Fields& saved);
  Fields save() const;

  // At a knot, its mid-rank over n, however many rows tie there. Between knots it is linear, and
  // beyond them 0 or 1.
  void fill(std::span<const double> values, std::span<double> scores) const;

 private:
  // Linear from `start` to the next piece's.
  struct Piece {
    double start;
    double at_start;
    double after_start;
    double slope;
  };
  void prepare();

  std::vector<double> knots_;
  // The shares of the pilot that lie below each knot, and that do not lie above it.
  std::vector<double> below_;
  std::vector<double> through_;
  // The first piece lies below all knots. The starts are padded to a power of two.
  std::vector<Piece> pieces_;
  std::vector<double> starts_;
};

}  // namespace causant::sketches
