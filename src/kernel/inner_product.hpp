// Kernels of inner products and norms: linear, polynomial, arccos and distance.
#pragma once

#include "kernel/formula.hpp"
#include "kernel/gram.hpp"

namespace causant {

// Equal labels add 1 to an inner product, as one-hot codes would. The points are as given.
KernelValues inner_product_kernel(const KernelTerm& term, Points points);

// Writes random features of rows of numbers.
using FeatureFill = std::function<void(ConstView numbers, View features)>;

// For all of them but distance, for which it is empty.
FeatureFill inner_product_features(const KernelTerm& term, std::size_t columns, std::size_t count,
                                   std::uint64_t seed);

}  // namespace causant
