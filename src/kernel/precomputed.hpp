// A Gram matrix that the user supplies as a table.
#pragma once

#include "base/context.hpp"
#include "kernel/gram.hpp"

namespace causant {

// Refuses a table that is not square, symmetric and positive semidefinite, to single precision.
KernelValues precomputed_kernel(const Table& table, const Context& context);

}  // namespace causant
