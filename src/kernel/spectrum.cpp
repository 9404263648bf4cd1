#include "kernel/spectrum.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/tiles.hpp"
#include "numeric/lapack.hpp"
#include "numeric/vector_math.hpp"

namespace causant {

std::vector<double> sampled_eigenvalues(const Gram& gram, std::span<const double> diagonal,
                                        std::span<const Row> order, std::size_t count) {
  const double chance_per_unit = order.size() <= count ? HUGE_VAL : count / sum(diagonal);
  Array<Row> rows;
  std::vector<double> entries;
  std::vector<double> weights;
  // Not ½, on which equal chances could land exactly and leave the choice to rounding.
  double credit = 0.49873;
  for (const Row row : order) {
    const double chance = diagonal[row] > 0 ? std::min(1.0, diagonal[row] * chance_per_unit) : 0;
    credit += chance;
    if (credit < 1) continue;
    credit -= 1;
    rows.push_back(row);
    entries.push_back(diagonal[row]);
    weights.push_back(1 / std::sqrt(chance));
  }
  if (rows.empty()) return {};
  Matrix sample(rows.size(), rows.size());
  fill_centred(gram.take_rows(rows), entries, 0, 0, sample);
  for (std::size_t j = 0; j < rows.size(); ++j) {
    multiply_elements(sample.column(j), weights, sample.column(j));
    shift_and_scale(sample.column(j), 0, weights[j]);
  }
  return symmetric_eigenvalues(std::move(sample));
}

}  // namespace causant
