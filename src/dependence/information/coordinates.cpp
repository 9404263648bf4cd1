#include "dependence/information/coordinates.hpp"

#include <algorithm>

#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// A box that straddles a spike counts all its rows in that margin, a bias that falls only slowly
// with the rows. Moving a value elsewhere changes no information.
void set_spikes_apart(const SortedColumn& sorted, std::span<double> coordinates) {
  constexpr std::size_t kSpikeRatio = 10;
  std::vector<Row> edges = {0};
  for_each_run(sorted.values, [&](Row /*begin*/, Row end) { edges.push_back(end); });
  const auto size = [&](std::size_t run) {
    return run < edges.size() - 1 ? edges[run + 1] - edges[run] : 0;
  };
  double place = 0;
  for (std::size_t run = 0; run + 1 < edges.size(); ++run) {
    if (size(run) < kSpikeRatio * std::max(run ? size(run - 1) : 0, size(run + 1))) continue;
    place += 2 * kLabelDistance;
    for (Row k = edges[run]; k < edges[run + 1]; ++k) coordinates[sorted.order[k]] = place;
  }
}

}  // namespace

Matrix neighbour_coordinates(const Table& variable, bool copula) {
  Matrix coordinates(variable.rows(), variable.width());
  for (std::size_t j = 0; j < variable.width(); ++j) {
    const Column& column = variable[j];
    const std::span<double> values = coordinates.column(j);
    std::ranges::copy(column.values, values.begin());
    if (column.is_categorical()) {
      shift_and_scale(values, 0, kLabelDistance);
      continue;
    }
    const SortedColumn sorted = sort_column(column.values);
    if (copula || column.kind == Kind::ordinal)
      std::ranges::copy(uniform_scores(sorted), values.begin());
    if (!copula) standardise(values);
    set_spikes_apart(sorted, values);
  }
  return coordinates;
}

}  // namespace causant
