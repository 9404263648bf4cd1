#include "learn/inputs.hpp"

#include <numeric>

#include "base/model/checks.hpp"
#include "base/parallel.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// Shorter names first, so that columns numbered from 0 keep their order.
std::vector<std::size_t> order_of_names(const std::vector<std::string>& names) {
  std::vector<std::size_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t j) {
    return std::pair(names[j].size(), std::string_view(names[j]));
  });
  return order;
}

// Works near 1, where no square overflows.
void fit_moments(Array<double> values, bool scales, InputColumn& column) {
  const double n = values.size();
  const double unit = exact_scale_for(largest_magnitude(values));
  shift_and_scale(values, 0, unit);
  const double rough = sum(values) / n;
  shift_and_scale(values, -rough, 1);
  const double rest = sum(values) / n;
  shift_and_scale(values, -rest, 1);
  column.centre = (rough + rest) / unit;
  if (scales) column.scale = std::min(unit / std::sqrt(dot(values, values) / n), 1e300);
}

void fit_ranks(std::span<const double> values, InputColumn& column) {
  Array<double> sorted(values.begin(), values.end());
  sort_values(sorted);
  for_each_run(sorted, [&](std::size_t begin, std::size_t end) {
    column.knots.push_back(sorted[begin]);
    column.levels.push_back(0.5 * static_cast<double>(begin + end) / sorted.size());
  });
}

double level_of(double value, const InputColumn& column) {
  const std::vector<double>& knots = column.knots;
  const std::size_t above = std::ranges::upper_bound(knots, value) - knots.begin();
  if (above == 0) return column.levels.front();
  if (above == knots.size()) return column.levels.back();
  const double share = (value - knots[above - 1]) / (knots[above] - knots[above - 1]);
  return std::lerp(column.levels[above - 1], column.levels[above], share);
}

InputColumn load_column(const Fields& saved) {
  InputColumn column{saved.get<std::string>("name"),
                     static_cast<Kind>(saved.integer("kind", 0, 2))};
  column.labels.assign(saved.texts("labels").begin(), saved.texts("labels").end());
  const std::vector<double>& scaling = saved.numbers<double>("scaling", 2);
  column.centre = scaling[0];
  column.scale = scaling[1];
  if (saved.has("knots")) {
    column.knots = saved.numbers<double>("knots");
    column.levels = saved.numbers<double>("levels", column.knots.size());
    require_between(column.levels, 0, 1, "levels");
  }
  if (column.scale <= 0 || column.width() == 0 || !std::ranges::is_sorted(column.knots) ||
      !std::ranges::is_sorted(column.levels) ||
      (column.kind == Kind::continuous && !column.labels.empty())) {
    fail_damaged("the scale or the labels of column ", in_quotes(column.name), " are impossible");
  }
  require_distinct(column.labels, "labels");
  return column;
}

}  // namespace

Inputs::Inputs(const Table& table, Scaling scaling, Layout layout) : layout_(layout) {
  for (const ColumnPtr& given : table.columns()) {
    InputColumn& column = columns_.emplace_back(InputColumn{given->name, given->kind});
    column.labels = given->labels;
    if (column.is_categorical() || scaling == Scaling::none || table.rows() == 0) continue;
    if (scaling == Scaling::ranks) {
      fit_ranks(given->values, column);
    } else if (given->constant) {
      column.centre = given->values[0];
    } else {
      fit_moments(given->values, scaling == Scaling::standardise, column);
    }
  }
  lay_out();
}

Inputs::Inputs(const Fields& saved) : layout_(static_cast<Layout>(saved.integer("layout", 0, 1))) {
  for (const Fields& column : saved.parts("columns")) columns_.push_back(load_column(column));
  if (columns_.empty()) fail_damaged("it has no columns");
  require_distinct(names(), "columns");
  lay_out();
}

void Inputs::lay_out() {
  std::vector<std::size_t> order = order_of_names(names());
  if (layout_ == Layout::as_given) std::iota(order.begin(), order.end(), 0);
  for (const std::size_t j : order) {
    columns_[j].first = width_;
    width_ += columns_[j].width();
  }
}

Fields Inputs::save() const {
  std::vector<Fields> parts;
  for (const InputColumn& column : columns_) {
    Fields& part = parts.emplace_back();
    part.set("name", column.name);
    part.set("kind", static_cast<std::int64_t>(column.kind));
    part.set("labels", column.labels);
    part.set("scaling", std::vector{column.centre, column.scale});
    if (column.knots.empty()) continue;
    part.set("knots", column.knots);
    part.set("levels", column.levels);
  }
  Fields saved;
  saved.set("layout", static_cast<std::int64_t>(layout_));
  saved.set("columns", std::move(parts));
  return saved;
}

std::vector<std::string> Inputs::names() const {
  std::vector<std::string> names;
  names.reserve(columns_.size());
  for (const InputColumn& column : columns_) names.push_back(column.name);
  return names;
}

std::vector<std::string> Inputs::number_names() const {
  std::vector<std::string> names(width_);
  for (const InputColumn& column : columns_) {
    for (std::size_t k = 0; k < column.width(); ++k) {
      names[column.first + k] =
          column.is_categorical() ? concat(column.name, "=", column.labels[k]) : column.name;
    }
  }
  return names;
}

void Inputs::fill(const Table& matched, std::size_t begin, View block) const {
  for (std::size_t j = 0; j < columns_.size(); ++j) {
    const InputColumn& column = columns_[j];
    const std::span<const double> values = std::span(matched[j].values).subspan(begin, block.rows);
    if (column.is_categorical()) {
      for (std::size_t k = 0; k < column.width(); ++k)
        std::ranges::fill(block.column(column.first + k), 0.0);
      for (std::size_t i = 0; i < block.rows; ++i)
        block(i, column.first + static_cast<std::size_t>(values[i])) = 1;
    } else if (column.knots.empty()) {
      std::ranges::copy(values, block.column(column.first).begin());
      shift_and_scale(block.column(column.first), -column.centre, column.scale);
    } else {
      for (std::size_t i = 0; i < block.rows; ++i)
        block(i, column.first) = level_of(values[i], column);
    }
  }
}

Matrix Inputs::numbers(const Table& matched, const Context& context) const {
  constexpr std::size_t kBlockRows = 16384;
  context.require_memory(8.0 * matched.rows() * width_, "the table as numbers",
                         "leave out columns with many labels");
  Matrix numbers(matched.rows(), width_);
  parallel_blocks(context, matched.rows(), kBlockRows, [&](std::size_t begin, std::size_t end) {
    fill(matched, begin, numbers.view().row_range(begin, end));
  });
  return numbers;
}

Table sorted_by_name(const Table& table) { return table.select(order_of_names(table.names())); }

}  // namespace causant
