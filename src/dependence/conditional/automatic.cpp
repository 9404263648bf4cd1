#include "dependence/conditional/automatic.hpp"

#include <algorithm>
#include <utility>

#include "dependence/conditional/table_test.hpp"
#include "numeric/grouping.hpp"
#include "numeric/row_sample.hpp"

namespace causant {
namespace {

// One of the tests chosen between, with its default options but for those given.
struct Delegate {
  Delegate(const Table& table, std::string_view name, const Options& options, double cache_bytes,
           const Context& context)
      : method(method_named(conditional_methods(), name, "conditional test")),
        test(table, method, Settings(options, method.options, name), context, cache_bytes) {}

  const ConditionalMethod& method;
  TableTest test;
};

class AutomaticTest final : public ConditionalTest {
 public:
  AutomaticTest(const Table& table, const Settings& settings, double cache_bytes,
                const Context& context) {
    const std::int64_t most_values = settings.integer("max_values");
    for (const ColumnPtr& column : table.columns()) {
      context.check_cancel();
      is_counted_.push_back(column->is_categorical() ||
                            std::cmp_less_equal(group_by_value(column->values).count, most_values));
    }
    const std::size_t counted = std::count(is_counted_.begin(), is_counted_.end(), true);
    if (counted > 0) {
      counting_.emplace(table, "chi_square", Options{{{"max_values", most_values}}}, 0, context);
    }
    if (counted == table.width()) return;

    const std::size_t most_rows = settings.integer("max_rows");
    const bool is_cut = table.rows() > most_rows;
    const Table rows =
        is_cut ? sample_rows(table, most_rows, {context.seed(), "rows of kernel tests"}) : table;
    kernel_.emplace(rows, "kci", Options(), cache_bytes, context);
    if (is_cut) {
      bound_ = concat("a test with a many-valued column uses ", most_rows,
                      " rows drawn at random (the test's option max_rows)");
    }
  }

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    const auto are_counted = [&](Columns columns) {
      return std::all_of(columns.begin(), columns.end(), [&](auto j) { return is_counted_[j]; });
    };
    const bool counts = are_counted(x) && are_counted(y) && are_counted(z);
    const Delegate& chosen = counts ? *counting_ : *kernel_;
    if (details) {
      details->set("chosen", chosen.method.name);
      if (!counts && !bound_.empty()) details->warn(bound_);
    }
    return chosen.test.run(x, y, z, context, details);
  }

  bool shares_work_by_set() const override { return kernel_ && kernel_->test.shares_work_by_set(); }

  void add_caveats(Caveats& caveats) const override {
    if (!kernel_) return;
    Caveats inner = kernel_->test.caveats();
    caveats.warnings.merge(inner.warnings);
    caveats.bounds.merge(inner.bounds);
    if (!bound_.empty()) caveats.bounds.insert(bound_);
  }

 private:
  std::vector<bool> is_counted_;
  std::optional<Delegate> counting_;
  std::optional<Delegate> kernel_;
  std::string bound_;
};

}  // namespace

ConditionalMethod automatic_method() {
  OptionSpecs options = {
      {"max_values", OptionType::integer, "10",
       "A numeric column with at most this many distinct values counts as categories.", 2},
      {"max_rows", OptionType::integer, "2000",
       "A kernel test uses at most this many rows, drawn at random.", 100},
  };
  return {{"auto", "chi_square where X, Y and Z are all few-valued, and otherwise kci.",
           std::move(options)},
          [](const Table& table, const Settings& settings, double cache_bytes,
             const Context& context) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<AutomaticTest>(table, settings, cache_bytes, context);
          }};
}

}  // namespace causant
