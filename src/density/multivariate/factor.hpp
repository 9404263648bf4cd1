// One node of a Bayesian network: its distribution given its parents.
//
// It is the conditional of a joint fit of the family: a probability for each combination of the
// discrete members, and for each a Gaussian mixture of the continuous ones.
#pragma once

#include <map>

#include "density/multivariate/mixture.hpp"

namespace causant::density {

class Factor {
 public:
  static Factor fit(std::size_t node, Positions parents, const Training& training, Result& notes);
  static Factor load(const Fields& fields, const Layout& layout);
  Fields saved() const;

  std::size_t node() const { return node_; }
  const Positions& parents() const { return parents_; }
  // The most that any of its mixtures has.
  std::size_t components() const;

  // The rows have a column for each variable of the network.
  void add_log_densities(ConstView rows, std::span<double> out) const;
  // Writes the node's column, from one uniform for each row.
  void draw(View rows, std::span<const double> uniforms) const;

 private:
  // The number of a combination of the discrete parents, and a level of a discrete node.
  using Cell = std::pair<std::int64_t, std::int64_t>;
  static constexpr std::int64_t kAny = -1;

  Factor(std::size_t node, Positions parents, const Layout& layout);
  // Calls visit(combination, its rows) for each combination of the discrete parents.
  template <class Visit>
  void each_combination(ConstView rows, const Visit& visit) const;
  Matrix continuous_part(ConstView rows, std::span<const Row> chosen, std::size_t count) const;
  // A cell that had too few rows falls back on any combination, and then on any level.
  const Mixture& mixture_at(Cell cell) const;
  // For each level, the log of its probability times its density of the continuous parents.
  Matrix level_logs(std::int64_t combination, ConstView continuous) const;
  void count_levels(ConstView rows, double prior_count);

  std::size_t node_;
  Positions parents_;
  std::size_t levels_;                                                 // 0 for a continuous node.
  std::vector<std::pair<std::size_t, std::size_t>> discrete_parents_;  // With their levels.
  Positions continuous_;  // Its continuous parents, and then itself if it is one.
  std::map<std::int64_t, std::vector<double>> probabilities_;
  std::map<Cell, Mixture> mixtures_;
};

}  // namespace causant::density
