// Kernels on text: inner products of counts.
#pragma once

#include "base/context.hpp"
#include "kernel/gram.hpp"

namespace causant {

// Counts the substrings of `length` characters or, with 0, the words: runs of anything but ASCII
// blanks and punctuation, with ASCII letters in lower case. Columns are counted apart.
KernelValues string_kernel(const Table& table, std::size_t length, bool is_normalised,
                           const Context& context);

}  // namespace causant
