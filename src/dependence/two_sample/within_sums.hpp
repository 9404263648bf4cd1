// The sum of a centred Gram matrix over the pairs of rows in a subset, for many subsets at once.
#pragma once

#include "kernel/centred_gram.hpp"

namespace causant {

// Subsets of the rows, as bits.
struct RowSubsets {
  static constexpr std::size_t kWordRows = 64;

  std::size_t count;
  // Word w of every subset, then word w + 1.
  Array<std::uint64_t> words;

  RowSubsets(std::size_t rows, std::size_t count);
  // Makes `subset` the rows that have this label.
  void assign(std::size_t subset, std::span<const std::uint32_t> labels, std::uint32_t label);
  const std::uint64_t* words_at(std::size_t row) const { return &words[row / kWordRows * count]; }
};

// Σ A_ij over i and j in each subset. `centred` knows its diagonal, and is that of `gram` unless it
// has a factor.
std::vector<double> within_sums(const CentredGram& centred, const Gram& gram,
                                const RowSubsets& subsets, const Context& context);

}  // namespace causant
