// What one conditional independence test implements. Callers go through TableTest, which deals
// with missing cells and constant columns.
#pragma once

#include <set>

#include "base/context.hpp"
#include "base/method.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "numeric/distributions.hpp"

namespace causant {

struct Verdict {
  double statistic = 0;
  Tail tail;
  std::size_t rows = 0;  // How many were used.
  // Z fixes X or Y exactly, so the test has nothing left to compare.
  bool deterministic = false;
  // With too few rows, a test sets this and nothing else: a search goes on, a lone test is refused.
  std::size_t rows_needed = 0;
  // False when the bounds among the method's caveats concern its other tests only.
  bool is_under_bounds = true;
  // The null is only rough, for want of rows.
  bool is_rough = false;

  bool lacks_rows() const { return rows < rows_needed; }
};

// Sentences that hold for every test on a table, which a search reports once.
struct Caveats {
  std::set<std::string> warnings;
  std::set<std::string> bounds;  // Subsets and caps.
};

// Bound to one table, in which no column is constant or has a missing cell.
class ConditionalTest {
 public:
  virtual ~ConditionalTest() = default;

  // Tests X ⊥ Y given Z, which may be empty. Safe to call from many threads, and the same bits
  // whatever was asked before. With `details` it also writes there the method's own keys (degrees
  // of freedom, ranks, caps) and warnings.
  virtual Verdict run(Columns x, Columns y, Columns z, const Context& context,
                      Result* details) const = 0;
  // The same where only the statistic is wanted, as a measure.
  virtual Verdict value(Columns x, Columns y, Columns z, const Context& context,
                        Result* details) const {
    return run(x, y, z, context, details);
  }

  // True when most of the cost belongs to Z, so that a search should ask set by set.
  virtual bool shares_work_by_set() const { return false; }

  virtual void add_caveats(Caveats& /*caveats*/) const {}
};

struct ConditionalMethod : MethodInfo {
  // Binding must be cheap where the work per column is not. Caches stay within `cache_bytes`.
  std::unique_ptr<ConditionalTest> (*bind)(const Table& table, const Settings& settings,
                                           double cache_bytes, const Context& context);
};

// The table of conditional tests.
const std::vector<ConditionalMethod>& conditional_methods();

// By its own name, or by that of the measure whose conditional form it is. Null if there is none.
const ConditionalMethod* find_conditional(std::string_view name);

}  // namespace causant
