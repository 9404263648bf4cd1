#include "dependence/corrections.hpp"

#include <algorithm>
#include <cmath>

namespace causant {

std::vector<double> adjusted_p_values(std::span<const double> p_values,
                                      std::string_view correction) {
  std::vector<double> adjusted(p_values.begin(), p_values.end());
  if (correction == "none") return adjusted;
  std::vector<std::size_t> order;
  for (std::size_t k = 0; k < p_values.size(); ++k) {
    if (!std::isnan(p_values[k])) order.push_back(k);
  }
  std::ranges::sort(order, {}, [&](std::size_t k) { return p_values[k]; });
  const std::size_t tests = order.size();
  if (correction == "holm") {
    double largest = 0;
    for (std::size_t rank = 0; rank < tests; ++rank) {
      largest = std::max(largest, p_values[order[rank]] * (tests - rank));
      adjusted[order[rank]] = std::min(1.0, largest);
    }
    return adjusted;
  }
  double harmonic = 1;
  for (std::size_t k = 2; correction == "by" && k <= tests; ++k) harmonic += 1.0 / k;
  double least = 1;
  for (std::size_t rank = tests; rank > 0; --rank) {
    least = std::min(least, p_values[order[rank - 1]] * harmonic * tests / rank);
    adjusted[order[rank - 1]] = least;
  }
  return adjusted;
}

}  // namespace causant
