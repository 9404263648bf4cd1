#include "dependence/conditional/kernel/column_basis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dependence/conditional/kernel/waves.hpp"
#include "numeric/chebyshev.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {

ColumnBasis::ColumnBasis(ColumnPtr column, const Context& context) : column_(std::move(column)) {
  SortedColumn sorted = sort_column(column_->values);
  context.check_cancel();
  double tied_pairs = 0;
  for_each_run(sorted.values, [&](std::size_t begin, std::size_t end) {
    ++distinct_;
    tied_pairs += (end - begin) * (end - begin - 1.0);
  });
  tie_chance_ = tied_pairs / rows() / (rows() - 1);
  order_ = std::move(sorted.order);
  if (is_categorical()) {
    set_contrasts();
  } else {
    set_waves(sorted.values);
  }
}

void ColumnBasis::set_waves(std::span<const double> sorted) {
  standardised_ = column_->values;
  standardise(standardised_);
  coordinates_ = warped_wave_coordinates(column_->values, sorted);
  constexpr std::size_t kMostWaves = 64;
  const std::size_t count = std::min({kMostWaves, distinct_ - 1, 6 + rows() / 8});
  // Only the prior depends on the centring and scaling, so evenly spaced quantiles will do.
  constexpr std::size_t kMostQuantiles = 256;
  Array<double> quantiles(std::min(kMostQuantiles, rows()));
  const std::size_t size = quantiles.size();
  for (std::size_t k = 0; k < size; ++k) {
    quantiles[k] = coordinates_[order_[k * (rows() - 1) / (size - 1)]];
  }
  Matrix waves(size, count);
  chebyshev_polynomials(quantiles, waves);
  for (std::size_t k = 0; k < count; ++k) {
    const double mean = sum(waves.column(k)) / size;
    const double variance = dot(waves.column(k), waves.column(k)) / size - mean * mean;
    means_.push_back(mean);
    // A polynomial can be constant on a few values.
    scales_.push_back(1 / std::sqrt(std::max(variance, 1e-4)));
  }
}

// Helmert's: function k sets the k-th commonest label against the rarer ones. They are orthonormal
// over the rows, so any order of the labels gives a rotation of the same functions.
void ColumnBasis::set_contrasts() {
  std::vector<double> counts(column_->labels.size());
  for (const double code : column_->values) ++counts[static_cast<Row>(code)];
  std::vector<Row> by_frequency(counts.size());
  std::iota(by_frequency.begin(), by_frequency.end(), 0);
  std::ranges::sort(by_frequency, {}, [&](Row label) { return std::pair(-counts[label], label); });
  std::vector<Row> places(counts.size());
  for (Row place = 0; place < places.size(); ++place) places[by_frequency[place]] = place;
  coordinates_.reserve(rows());
  for (const double code : column_->values) coordinates_.push_back(places[static_cast<Row>(code)]);
  double left = rows();
  for (std::size_t k = 0; k < std::min(kMostContrasts, distinct_ - 1); ++k) {
    const double own = counts[by_frequency[k]];
    means_.push_back(own / left);
    scales_.push_back(std::sqrt(rows() * left / (own * (left - own))));
    left -= own;
  }
}

double ColumnBasis::signature() const {
  return std::abs(means_.front()) + means_[std::min<std::size_t>(1, size() - 1)] + distinct_;
}

bool ColumnBasis::determines(const ColumnBasis& other) const {
  // A few rows that differ from the rest can fall in place by chance.
  constexpr double kFewestTelling = 16;
  if (rows() * (1 - other.tie_chance_) < kFewestTelling) return false;
  const Array<double>& own = column_->values;
  const Array<double>& values = other.column_->values;
  const bool has_few_values = distinct_ <= rows() / 4;
  std::size_t rises = 0;
  std::size_t falls = 0;
  for (std::size_t k = 1; k < rows(); ++k) {
    const Row row = order_[k];
    const Row before = order_[k - 1];
    if (values[row] == values[before]) continue;
    if (own[row] == own[before]) return false;
    ++(values[row] > values[before] ? rises : falls);
    if (!has_few_values && !other.is_categorical() && rises && falls) return false;
  }
  if (has_few_values) return true;
  if (is_categorical()) return false;
  // Labels have no order, but each may fill one interval.
  return !other.is_categorical() ||
         (rises + falls + 1 == other.distinct_ && other.distinct_ <= rows() / 4);
}

void ColumnBasis::fill(std::size_t begin, View block) const {
  const auto coordinates = std::span(coordinates_).subspan(begin);
  if (!is_categorical()) return chebyshev_polynomials(coordinates, block, means_, scales_);
  for (std::size_t k = 0; k < block.columns; ++k) {
    const double place = k;
    const double own = (1 - means_[k]) * scales_[k];
    const double rarer = -means_[k] * scales_[k];
    const std::span<double> out = block.column(k);
    for (std::size_t i = 0; i < out.size(); ++i) {
      out[i] = (coordinates[i] == place ? own : 0) + (coordinates[i] > place ? rarer : 0);
    }
  }
}

std::size_t ColumnBasis::bytes() const {
  return order_.size() * sizeof(Row) +
         (standardised_.size() + coordinates_.size() + 2 * size()) * sizeof(double);
}

}  // namespace causant
