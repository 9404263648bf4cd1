// A sketch's sums, cut into the blocks that a statistic reads.
#pragma once

#include "base/cache.hpp"
#include "jobs/sketch/sketch.hpp"

namespace causant::sketches {

// Positions among the features of all columns.
using Features = std::vector<std::size_t>;

// Any thread may use it. The sketch must outlive it, unchanged.
class Blocks {
 public:
  Blocks(const Sketch& sketch, const Context& context);

  const Sketch& sketch() const { return sketch_; }
  double rows() const { return sketch_.of_columns().count; }
  std::size_t kept_rows() const { return sketch_.plan().kept().rows(); }

  // Those of the columns in this role that vary.
  Features features(Columns columns, Role role) const;
  // The linear ones, less each column's first indicator: they sum to 1, so it tells nothing more.
  Features linear_features(Columns columns) const;
  // Whether the plan gives the columns features in this role. If not, the second fails.
  bool has(Columns columns, Role role) const;
  void require(Columns columns, Role role, std::string_view method) const;

  // The root of a feature's centred sum of squares.
  double norm(std::size_t feature) const { return norms_[feature]; }
  Matrix correlations(const Features& a, const Features& b) const;
  // The features on the plan's kept rows, less the sketch's means and over its deviations.
  Matrix kept(const Features& features) const;

 private:
  Matrix kept_of_column(std::size_t column) const;

  const Sketch& sketch_;
  std::vector<double> norms_;  // 0 for a feature that does not vary.
  std::vector<std::size_t> owners_;
  Cache<std::size_t, Matrix> kept_;
};

// What a cache may take, so that an analysis stays about as small as its sketch.
double cache_bytes(const Context& context);

}  // namespace causant::sketches
