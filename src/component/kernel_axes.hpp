// Exact components of a Gram matrix, as sums of the kernel at some of its rows.
#pragma once

#include "component/axes.hpp"
#include "kernel/gram.hpp"

namespace causant::component {

// Component j of a row x is Σ weights(i, j) k(x, rows[i]) - offsets[j].
struct Expansion {
  Array<Row> rows;
  Matrix weights;
  std::vector<double> offsets;
};

// Refuses a factor that needs more memory than there is.
Matrix exact_factor(const Gram& gram, const Context& context);

// The same functions as these `weights` of the exact factor's centred columns.
Expansion expansion_of(const Gram& gram, ConstView factor, ConstView weights);

struct KernelAxes {
  Expansion expansion;
  std::vector<double> values;  // The centred Gram matrix's eigenvalues.
  double trace = 0;
  const char* engine = "";
};
// At most `count`: fewer if the rank is lower.
KernelAxes kernel_principal_axes(const Gram& gram, std::size_t count, const Context& context);

}  // namespace causant::component
