// DirectLiNGAM (Shimizu et al. 2011), with the pairwise likelihood ratios of Hyvärinen and Smith.
#pragma once

#include "base/context.hpp"
#include "graph/constraints.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// x = coefficients x + noise, about the means.
struct LingamFit {
  Nodes order;  // Causes first.
  // Entry (effect, cause), in the data's units. It is 0 where there is no edge.
  Matrix coefficients;
  // Entry (effect, cause): what the edge adds to the BIC, on the scale of a log-likelihood.
  Matrix gains;
  // The columns that their parents fix, but for rounding.
  Nodes exact;
  // The columns whose noise passes for Gaussian. With two or more, the order may be arbitrary.
  Nodes gaussian;
};

// One row of finite `data` for each observation; fails unless there are two more rows than columns.
// Ties go by position. A constant column gets no coefficients. An edge is kept if it is required,
// or if its gain is positive under `penalty` times the BIC's; 0 keeps all that the order allows.
LingamFit direct_lingam(ConstView data, const Constraints& knowledge, const Context& context,
                        double penalty = 1);

}  // namespace causant
