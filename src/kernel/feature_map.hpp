// Approximate factors of a kernel, with a chosen number of columns.
#pragma once

#include "base/context.hpp"
#include "kernel/gram.hpp"
#include "kernel/projections.hpp"

namespace causant {

// Random Fourier features, for a bounded profile. They come in pairs, the cosine and sine of one
// random projection, which makes the approximate kernel depend on differences alone.
class FourierMap {
 public:
  // For rows shaped as those of `points`; `bandwidth` is in the units of its numbers.
  FourierMap(const Points& points, Profile profile, double bandwidth, std::size_t count,
             std::uint64_t seed, Directions directions = Directions::independent)
      : FourierMap(points.numbers.columns(), points.group_count, profile, bandwidth, count, seed,
                   directions) {}
  FourierMap(std::size_t columns, std::size_t groups, Profile profile, double bandwidth,
             std::size_t count, std::uint64_t seed, Directions directions);

  std::size_t count() const { return phases_.size(); }
  // Writes the features of these rows. `groups` is empty if there are no labels.
  void fill(ConstView numbers, std::span<const double> groups, View features) const;
  // Writes those of the rows of `points` from `begin`.
  void fill(const Points& points, std::size_t begin, View features) const;

  // Without labels, feature j is √(2 / count) cos π(row · frequencies' column j / 2 + phase j).
  Matrix frequencies(std::size_t columns) const;
  const std::vector<double>& phases() const { return phases_; }

 private:
  // Angles are in half turns. Each pair of features has one scale, and one column of group angles.
  Projections projections_;
  std::vector<double> scales_;
  Matrix group_angles_;
  std::vector<double> phases_;
};

// K(·, S) K(S, S)^-½ for `count` random rows S of `order`, less the directions that S does not
// span.
Matrix nystrom_features(const Gram& gram, std::span<const Row> order, std::size_t count,
                        const Context& context);

}  // namespace causant
