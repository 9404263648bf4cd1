#include "dependence/two_sample/within_sums.hpp"

#include <array>

#include "base/parallel.hpp"
#include "kernel/tiles.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dependence/two_sample/within_sums.cpp"
#include <hwy/foreach_target.h>

#include "numeric/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// A product with zeros and ones needs no multiplying. With the sums of all 16 subsets of each four
// columns in a table, one addition does the work of four multiply-adds (the "four Russians").
// The tile is 64 by 64, and sums[s] gains `weight` times its sum over the subset s.
void add_subset_sums(const double* tile, const std::uint64_t* of_rows,
                     const std::uint64_t* of_columns, double weight, std::span<double> sums) {
  constexpr std::size_t kSide = RowSubsets::kWordRows;
  constexpr std::size_t kSlice = 8;  // Rows at a time: their table fills half of a 32 KB cache.
  constexpr std::size_t kFours = kSide / 4;
  alignas(64) static constexpr std::uint64_t kBits[kSlice] = {1, 2, 4, 8, 16, 32, 64, 128};
  const hn::RebindToUnsigned<Doubles> words;
  alignas(64) double table[kFours][16][kSlice];
  for (std::size_t first = 0; first < kSide; first += kSlice) {
    for (std::size_t four = 0; four < kFours; ++four) {
      for (std::size_t i = 0; i < kSlice; i += kLanes) {
        store(splat(0), &table[four][0][i]);
#pragma GCC unroll 4
        for (std::size_t j = 0; j < 4; ++j) {
          const Pack cells = load(tile + (4 * four + j) * kSide + first + i);
#pragma GCC unroll 8
          for (std::size_t lower = 0; lower < (1U << j); ++lower)
            store(load(&table[four][lower][i]) + cells, &table[four][lower + (1U << j)][i]);
        }
      }
    }
    for (std::size_t s = 0; s < sums.size(); ++s) {
      const std::uint64_t columns = of_columns[s];
      const auto rows = hn::Set(words, of_rows[s] >> first);
      Pack chosen = splat(0);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kSlice; i += kLanes) {
        const auto entry = [&](std::size_t four) {
          return &table[four][columns >> 4 * four & 15][i];
        };
        Pack even = load(entry(0));
        Pack odd = load(entry(1));
#pragma GCC unroll 8
        for (std::size_t four = 2; four < kFours; four += 2) {
          even = even + load(entry(four));
          odd = odd + load(entry(four + 1));
        }
        const auto is_member = hn::TestBit(rows, hn::LoadU(words, kBits + i));
        const Pack kept = hn::IfThenElseZero(hn::RebindMask(kDoubles, is_member), even + odd);
        chosen = i == 0 ? kept : chosen + kept;
      }
      sums[s] += weight * total(chosen);
    }
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

namespace {

constexpr std::size_t kSide = RowSubsets::kWordRows;

// Over the upper triangle. A share is every so many strips of tiles, and runs on one thread.
std::vector<double> sums_by_tiles(const Gram& gram, std::span<const double> diagonal,
                                  const RowSubsets& subsets, const Context& context) {
  const std::size_t n = gram.size();
  const std::size_t shares = std::clamp<std::size_t>(n / (4 * kSide), 1, 64);
  Matrix sums(subsets.count, shares, 0.0);
  const auto walk = [&](std::size_t share) {
    // What an edge tile leaves unwritten is finite, and in no subset.
    Matrix tile(kSide, kSide, 0.0);
    for (std::size_t row = share * kSide; row < n; row += shares * kSide) {
      for (std::size_t column = row; column < n; column += kSide) {
        context.check_cancel();
        fill_centred(gram, diagonal, row, column,
                     {&tile(0, 0), std::min(kSide, n - row), std::min(kSide, n - column), kSide});
        CAUSANT_DISPATCH(add_subset_sums)
        (&tile(0, 0), subsets.words_at(row), subsets.words_at(column), row == column ? 1 : 2,
         sums.column(share));
      }
    }
  };
  parallel_for(context, shares, walk, "walking the Gram matrix");
  std::vector<double> totals(subsets.count);
  for (std::size_t share = 0; share < shares; ++share) add_scaled(sums.column(share), 1, totals);
  return totals;
}

// Zeros and ones for the subsets from `first`, and the rows from `begin`.
void fill_indicators(const RowSubsets& subsets, std::size_t first, std::size_t begin, View block) {
  for (std::size_t s = 0; s < block.columns; ++s) {
    for (std::size_t i = 0; i < block.rows; ++i) {
      const std::uint64_t word = subsets.words_at(begin + i)[first + s];
      block(i, s) = static_cast<int>(word >> (begin + i) % kSide & 1);
    }
  }
}

std::vector<double> sums_by_factor(ConstView factor, const RowSubsets& subsets,
                                   const Context& context) {
  constexpr std::size_t kBlockRows = 512;
  constexpr std::size_t kBlockSubsets = 64;
  std::vector<double> sums(subsets.count);
  parallel_blocks(context, subsets.count, kBlockSubsets, [&](std::size_t first, std::size_t last) {
    Matrix indicators(std::min(kBlockRows, factor.rows), last - first);
    Matrix images(factor.columns, last - first, 0.0);
    for (std::size_t begin = 0; begin < factor.rows; begin += kBlockRows) {
      context.check_cancel();
      const std::size_t end = std::min(factor.rows, begin + kBlockRows);
      const View block = indicators.view().row_range(0, end - begin);
      fill_indicators(subsets, first, begin, block);
      multiply(factor.row_range(begin, end), Op::transposed, block, Op::plain, images, 1, 1);
    }
    for (std::size_t s = first; s < last; ++s)
      sums[s] = dot(images.column(s - first), images.column(s - first));
  });
  return sums;
}

}  // namespace

RowSubsets::RowSubsets(std::size_t rows, std::size_t count)
    : count(count), words(block_count(rows, kWordRows) * count) {}

void RowSubsets::assign(std::size_t subset, std::span<const std::uint32_t> labels,
                        std::uint32_t label) {
  for (std::size_t begin = 0; begin < labels.size(); begin += kWordRows) {
    std::uint64_t word = 0;
    for (std::size_t row = std::min(labels.size(), begin + kWordRows); row-- > begin;)
      word = 2 * word + (labels[row] == label);
    words[begin / kWordRows * count + subset] = word;
  }
}

std::vector<double> within_sums(const CentredGram& centred, const Gram& gram,
                                const RowSubsets& subsets, const Context& context) {
  if (centred.factor()) return sums_by_factor(*centred.factor(), subsets, context);
  if (std::string_view(centred.engine()) == "tiles")
    return sums_by_tiles(gram, centred.diagonal(), subsets, context);
  std::vector<double> sums(subsets.count);
  parallel_for(context, subsets.count, [&](std::size_t s) {
    Matrix indicator(centred.size(), 1);
    fill_indicators(subsets, s, 0, indicator);
    const CentredGram subset(std::move(indicator), Detail::products, context);
    sums[s] = centred.inner_products(subset, std::array{Pairing()}, context)[0];
  });
  return sums;
}

}  // namespace causant
#endif
