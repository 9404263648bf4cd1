#include "causal/trust/blocks.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/ranks.hpp"

namespace causant {
namespace {

constexpr std::size_t kFewestBlocks = 10;

// The lag-one autocorrelation of the ranks or, for categories, Cohen's kappa of neighbours.
double persistence(const Column& column, std::span<const Row> later_rows) {
  Array<double> before, after;
  for (const Row row : later_rows) {
    if (!std::isfinite(column.values[row]) || !std::isfinite(column.values[row - 1])) continue;
    before.push_back(column.values[row - 1]);
    after.push_back(column.values[row]);
  }
  const std::size_t n = after.size();
  if (n < 2) return 0;
  double agreement = 0;
  double most = 0;
  if (column.is_categorical()) {
    std::vector<double> shares(column.labels.size());
    for (const double code : after) shares[code] += 1.0 / n;
    for (std::size_t i = 0; i < n; ++i) {
      agreement += (before[i] == after[i]) - shares[before[i]];
      most += 1 - shares[before[i]];
    }
  } else {
    before = uniform_scores(before);
    after = uniform_scores(after);
    for (std::size_t i = 0; i < n; ++i) {
      agreement += (before[i] - 0.5) * (after[i] - 0.5);
      most += (std::pow(before[i] - 0.5, 2) + std::pow(after[i] - 0.5, 2)) / 2;
    }
  }
  return most > 1e-9 ? std::min(std::abs(agreement / most), 0.999) : 0;
}

}  // namespace

OptionSpecs block_options() {
  return timeline_options() +
         OptionSpecs{
             {"block", OptionType::integer, "",
              "How many consecutive rows stay together. Unset, their autocorrelation decides.", 1}};
}

std::size_t block_length(const Timeline& timeline, const Settings& settings, std::size_t least) {
  if (settings.has("block")) return settings.integer("block");
  const Table& table = timeline.table();
  const Array<Row> later_rows = timeline.rows_with_past(1);
  double r = 0;
  for (const ColumnPtr& column : table.columns()) r = std::max(r, persistence(*column, later_rows));
  // Twice Carlstein's length for the variance of an AR(1) series' mean, (2r / (1 − r²))^⅔ n^⅓: he
  // trades bias against variance, and a test's level suffers from the bias alone.
  const auto length = static_cast<std::size_t>(
      std::ceil(2 * std::cbrt(std::pow(2 * r / (1 - r * r), 2) * table.rows())));
  return std::max<std::size_t>(1, std::min(std::max(length, least), table.rows() / kFewestBlocks));
}

}  // namespace causant
