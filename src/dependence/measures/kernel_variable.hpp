// One variable under a chosen kernel, in the form that each kernel measure needs.
#pragma once

#include "dependence/measures/gram_pair.hpp"
#include "kernel/choice.hpp"

namespace causant {

// As KernelChoice names it.
inline std::string_view side_name(Side side) {
  return side == Side::x ? "x" : side == Side::y ? "y" : "";
}

// By the cheapest exact engine, unless `tiles_only` or the choice asks for random features.
std::unique_ptr<GramVariable> kernel_variable(const KernelChoice& choice, const Kernel& kernel,
                                              const Table& table, bool tiles_only, Detail detail,
                                              const Context& context);

}  // namespace causant
