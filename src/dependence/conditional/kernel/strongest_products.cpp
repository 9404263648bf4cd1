#include "dependence/conditional/kernel/strongest_products.hpp"

#include <algorithm>
#include <functional>

namespace causant {

std::vector<WeightedProduct> strongest_products(const std::vector<std::vector<double>>& weights,
                                                std::size_t most, double lightest) {
  constexpr double kEqual = 1 + 1e-9;
  std::vector<WeightedProduct> kept(1);
  for (const std::vector<double>& list : weights) {
    std::vector<double> candidates;
    for (const WeightedProduct& product : kept) {
      for (const double weight : list) candidates.push_back(product.weight * weight);
    }
    if (candidates.size() > most) {
      std::ranges::nth_element(candidates, candidates.begin() + most, std::greater());
      lightest = std::max(lightest, candidates[most]);
    }
    std::vector<WeightedProduct> longer;
    for (const WeightedProduct& product : kept) {
      for (std::size_t k = 0; k < list.size(); ++k) {
        if (product.weight * list[k] <= lightest * kEqual) continue;
        longer.push_back({product.weight * list[k], product.choices});
        longer.back().choices.push_back(k);
      }
    }
    kept = std::move(longer);
  }
  return kept;
}

}  // namespace causant
