// Rows of uniform numbers. Each row depends on its own number alone, so that batches join.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "numeric/batch/batch.hpp"

namespace causant::copula {

using RowNumbers = std::array<std::uint64_t, Batch::kSize>;
RowNumbers rows_from(std::uint64_t first);

void random_uniforms(std::uint64_t seed, std::string_view purpose, const RowNumbers& rows,
                     std::span<Batch> columns);

// Sobol's sequence from row `first` on, under a random digital shift. Fails past 3,667 columns.
void sobol_uniforms(std::uint64_t seed, std::uint64_t first, std::span<Batch> columns);

}  // namespace causant::copula
