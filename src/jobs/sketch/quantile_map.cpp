#include "jobs/sketch/quantile_map.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <functional>

namespace causant::sketches {
namespace {

constexpr std::size_t kMostKnots = 255;

}  // namespace

std::vector<double> evenly_ranked(std::span<const double> sorted, std::size_t count) {
  if (sorted.size() <= count) return {sorted.begin(), sorted.end()};
  std::vector<double> chosen(count);
  for (std::size_t k = 0; k < count; ++k) chosen[k] = sorted[k * (sorted.size() - 1) / (count - 1)];
  return chosen;
}

QuantileMap::QuantileMap(std::span<const double> sorted)
    : knots_(evenly_ranked(sorted, kMostKnots)) {
  knots_.erase(std::unique(knots_.begin(), knots_.end()), knots_.end());
  const double rows = sorted.size();
  for (const double knot : knots_) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), knot);
    below_.push_back((first - sorted.begin()) / rows);
    through_.push_back((last - sorted.begin()) / rows);
  }
  prepare();
}

QuantileMap::QuantileMap(const Fields& saved)
    : knots_(saved.numbers<double>("knots")),
      below_(saved.numbers<double>("below", knots_.size())),
      through_(saved.numbers<double>("through", knots_.size())) {
  if (knots_.empty() || std::ranges::adjacent_find(knots_, std::greater_equal()) != knots_.end()) {
    fail_damaged("the knots of a quantile map do not increase");
  }
  for (std::size_t k = 0; k < knots_.size(); ++k) {
    if (below_[k] < (k > 0 ? through_[k - 1] : 0) || through_[k] < below_[k] || through_[k] > 1)
      fail_damaged("a quantile map does not rise from 0 to 1");
  }
  prepare();
}

Fields QuantileMap::save() const {
  Fields saved;
  saved.set("knots", knots_);
  saved.set("below", below_);
  saved.set("through", through_);
  return saved;
}

void QuantileMap::prepare() {
  pieces_.push_back({knots_.front(), 0, 0, 0});
  for (std::size_t k = 0; k < knots_.size(); ++k) {
    const bool is_last = k + 1 == knots_.size();
    const double slope = is_last ? 0 : (below_[k + 1] - through_[k]) / (knots_[k + 1] - knots_[k]);
    pieces_.push_back(
        {knots_[k], (below_[k] + through_[k]) / 2, through_[k], std::min(slope, 1e300)});
  }
  // No value reaches the padding, not even one that has overflowed.
  starts_.assign(std::bit_ceil(pieces_.size()), std::nan(""));
  std::ranges::copy(knots_, starts_.begin() + 1);
}

void QuantileMap::fill(std::span<const double> values, std::span<double> scores) const {
  // Several searches advance together and without branches, so that their loads overlap.
  constexpr std::size_t kTogether = 8;
  const double* starts = starts_.data();
  for (std::size_t begin = 0; begin < values.size(); begin += kTogether) {
    const std::size_t count = std::min(kTogether, values.size() - begin);
    std::array<double, kTogether> sought{};
    std::copy_n(&values[begin], count, sought.begin());
    std::array<std::size_t, kTogether> found{};
    for (std::size_t step = starts_.size() / 2; step > 0; step /= 2) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kTogether; ++i)
        found[i] = starts[found[i] + step] <= sought[i] ? found[i] + step : found[i];
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Piece& piece = pieces_[found[i]];
      const double gap = sought[i] - piece.start;
      scores[begin + i] = gap == 0 ? piece.at_start : piece.after_start + gap * piece.slope;
    }
  }
}

}  // namespace causant::sketches
