// The witness function: the difference of two samples' mean embeddings, f(t) = E k(t, x) - E k(t,
// y).
#pragma once

#include "base/options.hpp"
#include "base/result.hpp"
#include "base/table.hpp"

namespace causant {

// At the rows of `at`, or if that is null at those of each table in turn. An incomplete row, where
// the call drops them, gets NaN. An empty method is mmd.
Result witness(std::span<const Table> samples, const Table* at, std::string_view method,
               const Options& options);

}  // namespace causant
