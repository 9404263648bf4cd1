#include "dependence/null/linear.hpp"

#include <cmath>

#include "dependence/null/lattice.hpp"

namespace causant {

MarginShape::MarginShape(std::span<const double> standardised)
    : rows(standardised.size()), is_coarse(has_few_values(standardised)) {
  for (const double value : standardised) {
    const double square = value * value;
    skewness += square * value;
    excess_kurtosis += square * square;
  }
  skewness /= rows;
  excess_kurtosis = excess_kurtosis / rows - 3;
}

// Over the permutations, the correlation has about this skewness and kurtosis. Edgeworth's series
// turns them into the relative error of the two-sided tail at 0.001.
bool normal_tail_holds(const MarginShape& x, const MarginShape& y) {
  if (is_too_discrete(x.rows, x.is_coarse && y.is_coarse)) return false;
  const double squared_skewness = std::pow(x.skewness * y.skewness, 2) / x.rows;
  const double kurtosis = x.excess_kurtosis * y.excess_kurtosis / x.rows;
  return 3.5 * std::abs(kurtosis) + 3.6 * squared_skewness < 0.4;
}

}  // namespace causant
