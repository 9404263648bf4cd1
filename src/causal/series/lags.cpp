#include "causal/series/lags.hpp"

#include <cmath>

#include "base/error.hpp"

namespace causant::series {

std::string lagged_name(std::string_view name, std::size_t lag) {
  return lag == 0 ? concat(name, "[t]") : concat(name, "[t-", lag, "]");
}

Table lagged(const Table& series, std::span<const Row> rows, std::size_t first, std::size_t last,
             const Context& context) {
  context.require_memory(8.0 * rows.size() * series.width() * (last + 1 - first),
                         "the lagged series", "use fewer lags or series");
  std::vector<ColumnPtr> columns;
  for (std::size_t lag = first; lag <= last; ++lag) {
    for (const ColumnPtr& column : series.columns()) {
      context.check_cancel();
      Array<double> values(rows.size());
      for (std::size_t i = 0; i < rows.size(); ++i) values[i] = column->values[rows[i] - lag];
      columns.push_back(finish_column({lagged_name(column->name, lag), column->kind,
                                       std::move(values), column->labels, nullptr}));
    }
  }
  return Table(std::move(columns));
}

Array<Row> complete_among(Array<Row> rows, const Table& series, std::size_t first,
                          std::size_t last) {
  for (const ColumnPtr& column : series.columns()) {
    if (column->missing == 0) continue;
    Array<Row> missing_before(series.rows() + 1, 0);
    for (std::size_t row = 0; row < series.rows(); ++row) {
      missing_before[row + 1] = missing_before[row] + !std::isfinite(column->values[row]);
    }
    std::erase_if(rows, [&](Row row) {
      return missing_before[row - first + 1] > missing_before[row - last];
    });
  }
  return rows;
}

void require_rows(std::string_view user, std::size_t needed, std::size_t usable, std::size_t reach,
                  const Timeline& timeline) {
  if (usable >= needed) return;
  const std::size_t rows = timeline.table().rows();
  const std::size_t runs = timeline.runs().size();
  if (runs <= 1 && !timeline.table().has_missing()) {
    fail(Status::bad_data, "the series are too short: ", user, " needs at least ", needed + reach,
         " rows here, but there are ", rows);
  }
  fail(Status::bad_data, "the series are too short: ", user, " needs at least ", needed,
       " rows that each follow ", reach, " complete ones, but ", usable, " of ", rows, " do",
       runs > 1 ? concat("; groups or gaps cut them into ", runs, " runs") : "",
       runs > timeline.group_count() ? " (gaps=ignore steps over gaps in the time)" : "");
}

void describe_rows(std::size_t used, std::size_t rows, Result& result) {
  result.set("n", used);
  result.set("dropped_rows", rows - used);
  if (used == rows) return;
  result.warn(concat("dropped ", rows - used, " of ", rows,
                     " rows, for a missing cell in the row or in its past"));
}

}  // namespace causant::series
