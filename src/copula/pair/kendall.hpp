// Kendall's τ of two columns of levels, and the empirical copula at its own points.
#pragma once

#include "numeric/concordance.hpp"

namespace causant::copula {

struct RankedColumn {
  // Empty `weights` are equal.
  RankedColumn(std::span<const double> values, std::span<const double> weights);

  Ranking ranking;
  double differing_pairs = 0;  // By weight.
};

// τ_b, which allows for ties; 0 for a constant column.
double kendall_tau(const RankedColumn& x, const RankedColumn& y, std::span<const double> weights);

// For each row, the share of the rows that are at or below it in both columns.
Array<double> dominated_shares(const RankedColumn& x, const RankedColumn& y);

}  // namespace causant::copula
