// The test behind both kci and rcot: regress features of X and of Y on Z, and examine the products
// of the residuals. Each step is cached, by column, by set and by variable and set.
#pragma once

#include "dependence/conditional/conditional_test.hpp"
#include "dependence/conditional/kernel/set_basis.hpp"

namespace causant {

struct ResidualTestPlan {
  const char* name;
  // The size of the basis for a set of `width` columns.
  std::function<BasisSize(std::size_t width)> basis_size;
  // Whether the products are also weighted by functions of Z.
  bool weights_by_set;
  // The cap on that size, in a sentence for a search to report.
  std::string bound;
};

std::unique_ptr<ConditionalTest> bind_residual_test(const Table& table, ResidualTestPlan plan,
                                                    double cache_bytes);

// Whether the column has so many labels that all but the `most` commonest become one.
bool is_pooled(const Column& column, std::size_t most);
std::string pooling_warning(const Column& column, std::size_t most);

}  // namespace causant
