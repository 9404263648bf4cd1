#include "dependence/conditional/table_test.hpp"

#include <algorithm>
#include <numeric>

#include "dependence/arguments.hpp"

namespace causant {
namespace {

constexpr std::size_t kFewestRows = 4;
constexpr double kPatternsKept = 16;

void sort_unique(std::vector<std::size_t>& positions) {
  std::sort(positions.begin(), positions.end());
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
}

}  // namespace

TableTest::TableTest(Table table, const ConditionalMethod& method, Settings settings,
                     const Context& context, std::optional<double> cache_bytes)
    : table_(std::move(table)),
      method_(method),
      settings_(std::move(settings)),
      cache_bytes_(cache_bytes.value_or(context.memory_budget() / 2) /
                   (table_.has_missing() ? 2 : 1)),
      by_pattern_(cache_bytes_) {
  for (std::size_t j = 0; j < table_.width(); ++j) {
    if (table_[j].missing == 0) complete_columns_.push_back(j);
  }
  complete_ = bind(complete_columns_, cache_bytes_, context);
  is_clean_ = complete_.test && complete_.columns.size() == table_.width();

  const auto learn_from = [&](const Bound& bound) {
    if (!bound.test) return;
    shares_work_by_set_ |= bound.test->shares_work_by_set();
    bound.test->add_caveats(caveats_);
  };
  learn_from(complete_);
  for (std::size_t j = 0; j < table_.width(); ++j) {
    if (table_[j].missing > 0) learn_from(bind({j}, 0, context));
  }
}

TableTest::Bound TableTest::bind(const Positions& columns, double cache_bytes,
                                 const Context& context) const {
  Table part = table_.select(columns);
  if (part.has_missing()) part = part.take_rows(part.complete_rows());
  Bound bound;
  bound.rows = part.rows();
  bound.charge = cache_bytes + 16.0 * part.rows() * part.width();
  Positions varying;
  for (std::size_t j = 0; j < part.width(); ++j) {
    if (part[j].constant) continue;
    varying.push_back(j);
    bound.columns.push_back(columns[j]);
  }
  if (bound.rows >= kFewestRows && !varying.empty()) {
    bound.test = method_.bind(part.select(varying), settings_, cache_bytes, context);
  }
  return bound;
}

Verdict TableTest::run_with_care(Columns x, Columns y, Columns z, const Context& context,
                                 Result* details) const {
  Positions used;
  for (const Columns part : {x, y, z}) used.insert(used.end(), part.begin(), part.end());
  sort_unique(used);
  Positions pattern = used;
  std::erase_if(pattern, [&](std::size_t j) { return table_[j].missing == 0; });
  if (pattern.empty()) return run_bound(complete_, x, y, z, context, details);

  const double cache_bytes = cache_bytes_ / kPatternsKept;
  if (!shares_work_by_set_) {
    return run_bound(bind(used, cache_bytes, context), x, y, z, context, details);
  }
  const auto bound = by_pattern_.get(pattern, [&] {
    Positions columns = complete_columns_;
    columns.insert(columns.end(), pattern.begin(), pattern.end());
    sort_unique(columns);
    return bind(columns, cache_bytes, context);
  });
  return run_bound(*bound, x, y, z, context, details);
}

Verdict TableTest::run_bound(const Bound& bound, Columns x, Columns y, Columns z,
                             const Context& context, Result* details,
                             decltype(&ConditionalTest::run) ask) const {
  if (bound.rows < kFewestRows) return {.rows = bound.rows, .rows_needed = kFewestRows};
  const auto varying = [&](Columns columns, std::string_view role) {
    Positions positions;
    for (const std::size_t j : columns) {
      const auto found = std::lower_bound(bound.columns.begin(), bound.columns.end(), j);
      if (found != bound.columns.end() && *found == j) {
        positions.push_back(found - bound.columns.begin());
      } else if (details) {
        details->warn(concat("column ", in_quotes(table_[j].name), " of ", role, " is constant",
                             table_[j].constant ? "" : " in the complete rows",
                             ", so it carries no information"));
      }
    }
    return positions;
  };
  const Positions bound_x = varying(x, "x");
  const Positions bound_y = varying(y, "y");
  const Positions bound_z = varying(z, "given");
  if (bound_x.empty() || bound_y.empty()) return {.rows = bound.rows};
  return (*bound.test.*ask)(bound_x, bound_y, bound_z, context, details);
}

namespace {

Result ask_once(const Table& x, const Table& y, const Table& z, const ConditionalMethod& row,
                bool is_test, const Options& options) {
  const Settings settings(options, row.options, row.name);
  const Context context(options);
  const Table table = joined_arguments(x, y, z, context);
  std::vector<std::size_t> positions(table.width());
  std::iota(positions.begin(), positions.end(), 0);
  const Columns all = positions;

  Result details;
  const TableTest test(table, row, settings, context);
  const Verdict verdict = (test.*(is_test ? &TableTest::run : &TableTest::value))(
      all.first(x.width()), all.subspan(x.width(), y.width()), all.last(z.width()), context,
      &details);
  if (verdict.lacks_rows()) {
    fail(Status::bad_data, row.name, " needs at least ", verdict.rows_needed,
         " complete rows here, but there are ", verdict.rows);
  }
  Result result;
  result.set("method", row.name);
  result.set(is_test ? "statistic" : "value", verdict.statistic);
  if (is_test) {
    result.set("p_value", verdict.tail.p);
    result.set("log_p_value", verdict.tail.log_p);
  }
  result.set("n", verdict.rows);
  result.set("deterministic", verdict.deterministic);
  for (const auto& [key, value] : details.entries()) result.set(key, value);
  for (const std::string& warning : details.warnings()) result.warn(warning);
  record_settings(settings, context, result);
  return result;
}

}  // namespace

Result test_conditionally(const Table& x, const Table& y, const Table& z, std::string_view method,
                          const Options& options) {
  return ask_once(
      x, y, z,
      method_named(conditional_methods(), method.empty() ? "kci" : method, "conditional test"),
      true, options);
}

Result measure_conditionally(const Table& x, const Table& y, const Table& z,
                             const ConditionalMethod& method, const Options& options) {
  return ask_once(x, y, z, method, false, options);
}

}  // namespace causant
