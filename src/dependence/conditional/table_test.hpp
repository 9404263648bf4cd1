// A conditional test on any table: the one place that deals with missing cells, constant columns
// and too few rows.
#pragma once

#include "base/cache.hpp"
#include "base/result.hpp"
#include "dependence/conditional/conditional_test.hpp"

namespace causant {

class TableTest {
 public:
  // Caches stay within `cache_bytes`: by default, half of the call's budget.
  TableTest(Table table, const ConditionalMethod& method, Settings settings, const Context& context,
            std::optional<double> cache_bytes = {});

  // As ConditionalTest::run, on the rows that are complete in X, Y and Z. A constant X or Y gives
  // p = 1, and a constant column of Z is left out.
  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details = nullptr) const {
    if (is_clean_) return complete_.test->run(x, y, z, context, details);
    return run_with_care(x, y, z, context, details);
  }

  // As ConditionalTest::value, on a table with no missing cell.
  Verdict value(Columns x, Columns y, Columns z, const Context& context, Result* details) const {
    return run_bound(complete_, x, y, z, context, details, &ConditionalTest::value);
  }

  bool shares_work_by_set() const { return shares_work_by_set_; }
  const Caveats& caveats() const { return caveats_; }

 private:
  using Positions = std::vector<std::size_t>;

  // The method on some columns' complete rows, less the columns that are constant there.
  struct Bound {
    std::unique_ptr<ConditionalTest> test;  // Null when there is nothing to test.
    Positions columns;                      // In the whole table, increasing.
    std::size_t rows = 0;
    double charge = 0;
    double bytes() const { return charge; }
  };

  Bound bind(const Positions& columns, double cache_bytes, const Context& context) const;
  Verdict run_with_care(Columns x, Columns y, Columns z, const Context& context,
                        Result* details) const;
  Verdict run_bound(const Bound& bound, Columns x, Columns y, Columns z, const Context& context,
                    Result* details,
                    decltype(&ConditionalTest::run) ask = &ConditionalTest::run) const;

  Table table_;
  const ConditionalMethod& method_;
  Settings settings_;
  double cache_bytes_;
  Positions complete_columns_;
  Bound complete_;
  // By the incomplete columns in use, which fix the rows.
  Cache<Positions, Bound> by_pattern_;
  Caveats caveats_;
  bool is_clean_ = false;
  bool shares_work_by_set_ = false;
};

// One test of `x` against `y` given `z`, which may have no columns. An empty method is kci. Keys:
// method, statistic, p_value, log_p_value, n, deterministic, the method's own, and settings.
Result test_conditionally(const Table& x, const Table& y, const Table& z, std::string_view method,
                          const Options& options);

// Its statistic alone, under the key value.
Result measure_conditionally(const Table& x, const Table& y, const Table& z,
                             const ConditionalMethod& method, const Options& options);

}  // namespace causant
