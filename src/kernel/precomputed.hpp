// A Gram matrix that the user supplies as a table.
#pragma once

#include "base/context.hpp"
#include "kernel/formula.hpp"
#include "kernel/gram.hpp"

namespace causant {

// Refuses a table that is not square, symmetric and positive semidefinite, to single precision.
KernelValues precomputed_kernel(const Table& table, const Context& context);

// Whether any of its terms takes the table as a Gram matrix.
bool reads_gram(const Kernel& kernel);

}  // namespace causant
