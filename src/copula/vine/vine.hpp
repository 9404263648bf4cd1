// A vine copula: a structure, and a pair copula on each edge. Past its last tree all is
// independent.
#pragma once

#include "copula/joint.hpp"
#include "copula/pair/fit.hpp"
#include "copula/vine/structure.hpp"

namespace causant::copula {

class Vine : public Joint {
 public:
  Vine(Structure structure, std::vector<PairFit> pairs)
      : structure_(std::move(structure)), pairs_(std::move(pairs)) {}

  const Structure& structure() const { return structure_; }
  const std::vector<PairFit>& pairs() const { return pairs_; }

  std::size_t dimension() const override { return structure_.dimension(); }
  std::unique_ptr<Route> route(std::span<const int> priorities) const override;
  bool conditions_on_cells() const override { return true; }
  std::string lack_of_density() const override;
  Batch cdf(std::span<const Batch> levels) const override;
  void describe(std::span<const std::string> names, Result& description) const override;
  void save(Fields& fields) const override;

 private:
  Structure structure_;
  std::vector<PairFit> pairs_;
};

// The vine of two variables.
JointPtr single_edge(PairFit pair);
JointPtr load_vine(const Fields& fields, std::span<const std::string> names);

}  // namespace causant::copula
