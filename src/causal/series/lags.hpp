// The past of each row, as columns beside it.
#pragma once

#include "causal/series/timeline.hpp"

namespace causant::series {

// "x[t]", "x[t-1]".
std::string lagged_name(std::string_view name, std::size_t lag);

// Every series at the lag `first`, then all at the next, up to `last`. The rows have such a past.
Table lagged(const Table& series, std::span<const Row> rows, std::size_t first, std::size_t last,
             const Context& context);

// Those of the rows in which lagged() would have no missing cell.
Array<Row> complete_among(Array<Row> rows, const Table& series, std::size_t first,
                          std::size_t last);

// Fails unless `needed` of the rows are `usable`, each with `reach` rows before it.
void require_rows(std::string_view user, std::size_t needed, std::size_t usable, std::size_t reach,
                  const Timeline& timeline);

// Writes n and dropped_rows, and warns if missing cells cost any of the `rows` that have a past.
void describe_rows(std::size_t used, std::size_t rows, Result& result);

}  // namespace causant::series
