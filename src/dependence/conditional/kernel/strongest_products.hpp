// The heaviest features of a product of kernels.
#pragma once

#include <cstddef>
#include <vector>

namespace causant {

struct WeightedProduct {
  double weight = 1;
  std::vector<std::size_t> choices;  // One feature of each factor.
};

// At most `most` products of one weight from each list, all heavier than `lightest`. Equal weights
// are kept all or none, so the order of the lists does not matter. No weight may exceed 1, and
// each list after the first must hold a 1.
std::vector<WeightedProduct> strongest_products(const std::vector<std::vector<double>>& weights,
                                                std::size_t most, double lightest);

}  // namespace causant
