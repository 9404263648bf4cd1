// The kernel conditional independence test.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

ConditionalMethod kci_method();

inline constexpr std::size_t kMostKciTerms = 400;
// About how many functions of a set of `width` columns kci regresses on by default.
std::size_t kci_rank(double rows, double width);

}  // namespace causant
