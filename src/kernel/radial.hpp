// A kernel that falls with distance, on one table, with its bandwidths settled.
#pragma once

#include <optional>

#include "base/context.hpp"
#include "kernel/formula.hpp"
#include "kernel/gram.hpp"

namespace causant {

struct RadialKernel {
  Points points;  // Each column is scaled by its own bandwidth, if it has one.
  Profile profile;
  double bandwidth = 1;  // In the units of points.numbers.

  // In the data's units: none for labels alone, one, or one for each numeric column.
  std::vector<double> bandwidths;
  std::string rule;  // Where they came from.

  // Empty unless the term is such a kernel, or delta. `as_given` is that of Points.
  static std::optional<RadialKernel> of(const KernelTerm& term, const Table& table, Reading reading,
                                        bool as_given, const Context& context);
};

}  // namespace causant
