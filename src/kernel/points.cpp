#include "kernel/points.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

bool is_ranked(const Column& column, Reading reading) {
  return reading == Reading::ranks || column.kind == Kind::ordinal;
}

void number_groups(const Table& labels, Points& points) {
  points.groups.resize(labels.rows());
  Row previous = 0;
  for (const Row row : row_order(labels)) {
    const auto differs = [&](const ColumnPtr& column) {
      return column->values[row] != column->values[previous];
    };
    if (points.group_count == 0 || std::ranges::any_of(labels.columns(), differs))
      ++points.group_count;
    points.groups[row] = points.group_count - 1;
    previous = row;
  }
}

void read_scalar(const Column& column, Reading reading, Points& points) {
  SortedColumn sorted = sort_column(column.values);
  const std::size_t n = sorted.order.size();
  if (is_ranked(column, reading)) {
    Array<double> scores(n);
    for_each_run(sorted.values, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = begin; k < end; ++k) {
        scores[sorted.order[k]] = sorted.values[k] = 0.5 * static_cast<double>(begin + end) / n;
      }
    });
    points.numbers = Matrix(std::move(scores));
  } else {
    points.numbers = Matrix(column.values);
  }
  points.order = std::move(sorted.order);
  points.sorted = std::move(sorted.values);
}

double middle_value(std::span<const double> values) {
  Array<double> copy(values.begin(), values.end());
  const auto middle = copy.begin() + copy.size() / 2;
  std::nth_element(copy.begin(), middle, copy.end());
  return *middle;
}

// Scaling by a power of two is exact, and so is subtracting a nearby number.
void centre_and_scale(Points& points) {
  const auto rescale = [&](double scale) {
    shift_and_scale(points.numbers.cells(), 0, scale);
    shift_and_scale(points.sorted, 0, scale);
    points.exponent -= std::ilogb(scale);
  };
  const auto magnitude = [&] {
    if (points.is_scalar()) return std::max(-points.sorted.front(), points.sorted.back());
    // Labels count as lying 1 apart.
    return std::max(largest_magnitude(points.numbers.cells()), points.group_count ? 1.0 : 0.0);
  };
  if (magnitude() > 0x1p1020) rescale(0.25);  // A difference could overflow.
  for (std::size_t j = 0; j < points.numbers.columns(); ++j) {
    const std::span<double> column = points.numbers.column(j);
    const double middle =
        points.is_scalar() ? points.sorted[points.rows() / 2] : middle_value(column);
    shift_and_scale(column, -middle, 1);
    shift_and_scale(points.sorted, -middle, 1);
  }
  rescale(exact_scale_for(magnitude()));
}

}  // namespace

Points::Points(const Table& table, Reading reading, bool as_given) {
  std::vector<std::size_t> numeric;
  std::vector<std::size_t> labelled;
  for (std::size_t j = 0; j < table.width(); ++j) {
    if (table[j].constant && !as_given) continue;
    (table[j].is_categorical() || reading == Reading::labels ? labelled : numeric).push_back(j);
  }
  if (numeric.size() == 1 && labelled.empty()) {
    read_scalar(table[numeric[0]], reading, *this);
  } else {
    order = row_order(table);
    if (!labelled.empty()) number_groups(table.select(labelled), *this);
    numbers = Matrix(table.rows(), numeric.size());
    for (std::size_t j = 0; j < numeric.size(); ++j) {
      const Column& column = table[numeric[j]];
      std::ranges::copy(is_ranked(column, reading) ? uniform_scores(column.values) : column.values,
                        numbers.column(j).begin());
    }
  }
  if (!numeric.empty() && !as_given) centre_and_scale(*this);
}

}  // namespace causant
