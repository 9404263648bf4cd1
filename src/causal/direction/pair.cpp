#include "causal/direction/pair.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "learn/spline_models.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

Array<double> gathered(std::span<const double> values, std::span<const Row> rows) {
  Array<double> taken(rows.size());
  for (std::size_t k = 0; k < rows.size(); ++k) taken[k] = values[rows[k]];
  return taken;
}

// Standardising after the sort makes the sums independent of the order of the rows.
SortedColumn sorted_by_both(std::span<const double> first, const SortedColumn& second) {
  SortedColumn sorted = sort_column(gathered(first, second.order));
  for (Row& row : sorted.order) row = second.order[row];
  standardise(sorted.values);
  return sorted;
}

Array<Row> places_in(std::span<const Row> order, std::span<const Row> other_order) {
  Array<Row> place_of_row(order.size());
  for (std::size_t k = 0; k < order.size(); ++k) place_of_row[other_order[k]] = k;
  Array<Row> places(order.size());
  for (std::size_t k = 0; k < order.size(); ++k) places[k] = place_of_row[order[k]];
  return places;
}

}  // namespace

Pair::Pair(std::span<const double> x, std::span<const double> y) {
  SortedColumn by_x = sorted_by_both(x, sort_column(y));
  SortedColumn by_y = sorted_by_both(y, by_x);
  forward.mirrored = places_in(by_x.order, by_y.order);
  backward.mirrored = places_in(by_y.order, by_x.order);
  forward.effect = gathered(by_y.values, forward.mirrored);
  backward.effect = gathered(by_x.values, backward.mirrored);
  forward.cause = std::move(by_x.values);
  backward.cause = std::move(by_y.values);
}

bool Pair::has_constant() const {
  return size() == 0 || forward.cause.front() == forward.cause.back() ||
         backward.cause.front() == backward.cause.back();
}

std::vector<Array<Row>> random_blocks(const Pair& pair, std::size_t rows, std::uint64_t seed) {
  RandomStream random(seed, "blocks of a pair");
  Array<std::uint32_t> keys(pair.size());
  for (std::uint32_t& key : keys) key = random.bits();
  std::vector<Array<Row>> blocks(block_count(pair.size(), rows));
  for (std::size_t row = 0; row < pair.size(); ++row) {
    const std::uint32_t key = keys[row] + keys[pair.forward.mirrored[row]];
    blocks[key * blocks.size() >> 32].push_back(row);
  }
  return blocks;
}

Pair take_rows(const Pair& pair, std::span<const Row> rows) {
  return {gathered(pair.forward.cause, rows), gathered(pair.forward.effect, rows)};
}

Pair with_normal_margins(const Pair& pair) {
  return {normal_scores(pair.forward.cause), normal_scores(pair.forward.effect)};
}

Array<double> linear_residuals(const Sample& sample) {
  Array<double> residuals = sample.effect;
  add_scaled(sample.cause, -dot(sample.cause, sample.effect) / sample.size(), residuals);
  return residuals;
}

bool is_rounding_error(std::span<const double> residuals) {
  return dot(residuals, residuals) < 1e-10 * residuals.size();
}

bool fits_exactly(const Spline& spline, const Sample& sample) {
  return is_rounding_error(residuals_of(sample.effect, spline.smooth(sample.effect).values));
}

bool is_nominal(const Sample& sample) {
  const Array<double>& codes = sample.cause;
  return sample.has_labels && codes.front() < codes.back() &&
         *std::ranges::upper_bound(codes, codes.front()) < codes.back();
}

double contrast(double forward_loss, double backward_loss) {
  const double total = forward_loss + backward_loss;
  return total > 0 ? (backward_loss - forward_loss) / total : 0;
}

}  // namespace causant::direction
