#include "copula/model/model.hpp"

#include "density/option_text.hpp"

namespace causant::copula {

Cell ModelColumn::cell_of(const Batch& values, const Batch* censored) const {
  Cell cell = {values, values};
  for (std::size_t lane = 0; margin && lane < Batch::kSize; ++lane) {
    const double x = values[lane];
    cell.high[lane] = is_discrete() ? margin->cdf(x) : margin->score(x);
    cell.low[lane] = is_discrete() ? margin->cdf_before(x) : cell.high[lane];
  }
  if (censored) {
    // The margin piles what lies beyond a censored top on that value, but it is the censored rows'.
    const double top = margin ? margin->informed().high : 1;
    for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
      const double capped = std::min(cell.high[lane], top);
      if (!((*censored)[lane] < 1)) {
        cell.low[lane] = capped;
        cell.high[lane] = 1;
      } else if (cell.low[lane] < top - 1e-9) {
        cell.high[lane] = capped;
      }
    }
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
  if (margin->name() == "kernel") {
    return concat("the largest value of ", in_quotes(name),
                  " is censored, so its kernel margin knows nothing beyond the quantile ",
                  rounded_text(margin->informed().high, 6), "; a parametric margin extrapolates");
  }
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
  return density::column_position(names(), name, option);
}

std::vector<ModelColumn> numbered_columns(std::size_t count) {
  std::vector<ModelColumn> columns;
  while (columns.size() < count) columns.push_back({to_text(columns.size())});
  return columns;
}

}  // namespace causant::copula
