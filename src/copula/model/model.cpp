#include "copula/model/model.hpp"

namespace causant::copula {

Cell ModelColumn::cell_of(const Batch& values, const Batch* censored) const {
  Cell cell = {values, values};
  for (std::size_t lane = 0; margin && lane < Batch::kSize; ++lane) {
    const double x = values[lane];
    cell.high[lane] = is_discrete() ? margin->cdf(x) : margin->score(x);
    cell.low[lane] = is_discrete() ? margin->cdf_before(x) : cell.high[lane];
  }
  if (censored) {
    cell.low = if_below(*censored, 1, cell.low, cell.high);
    cell.high = if_below(*censored, 1, cell.high, 1);
  }
  cell.is_wide = any_below(cell.low - cell.high, 0);
  if (!cell.is_wide) cell.high = interior(cell.high);
  return cell;
}

Batch ModelColumn::value_at(const Batch& levels) const {
  Batch values = levels;
  if (!margin) return values;
  for (double& value : values.lanes) value = std::isnan(value) ? value : margin->quantile(value);
  return values;
}

Batch ModelColumn::is_beyond_data(const Batch& levels) const {
  if (!margin) return 0;
  const Bounds informed = margin->informed();
  return if_below(levels, informed.low, 1, if_below(informed.high - levels, 0, 1, 0));
}

std::string ModelColumn::beyond_data_warning() const {
  return concat(
      "the empirical margin of ", in_quotes(name), " reaches only the quantiles from ",
      rounded_text(margin->informed().low), " to ", rounded_text(margin->informed().high, 6),
      ", and beyond them repeats its extremes; the margins 'tails' and 'parametric' extrapolate");
}

std::vector<std::string> Model::names() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const ModelColumn& column : columns) names.push_back(column.name);
  return names;
}

std::size_t Model::position(std::string_view name, std::string_view option) const {
  const auto found = std::ranges::find(columns, name, &ModelColumn::name);
  if (found != columns.end()) return found - columns.begin();
  const auto number = static_cast<std::size_t>(parse_integer(name).value_or(-1));
  if (number < columns.size()) return number;
  fail(Status::invalid_argument, "option ", in_quotes(option), ": there is no column ",
       in_quotes(name), "; the nearest is ", in_quotes(nearest_name(name, names())));
}

std::vector<ModelColumn> numbered_columns(std::size_t count) {
  std::vector<ModelColumn> columns;
  while (columns.size() < count) columns.push_back({to_text(columns.size())});
  return columns;
}

}  // namespace causant::copula
