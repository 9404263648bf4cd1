// KCI as Zhang, Peters, Janzing and Schölkopf (2011) define it, on dense kernel matrices.
#pragma once

#include "dependence/conditional/conditional_test.hpp"

namespace causant {

std::unique_ptr<ConditionalTest> bind_published_kci(const Table& table);

}  // namespace causant
