#include "dependence/conditional/automatic.hpp"

#include <algorithm>
#include <utility>

#include "dependence/conditional/contingency.hpp"
#include "dependence/conditional/table_test.hpp"
#include "numeric/grouping.hpp"
#include "numeric/row_sample.hpp"

namespace causant {
namespace {

// From this many values, a column's order is worth more to a test than its separate cells.
constexpr std::size_t kValuesOfScale = 5;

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
                const Context& context)
      : rows_(table.rows()) {
    const std::int64_t most_values = settings.integer("max_values");
    for (const ColumnPtr& column : table.columns()) {
      context.check_cancel();
      const std::size_t values = group_by_value(column->values).count;
      const bool is_number = !column->is_categorical();
      shapes_.push_back({values, is_number && std::cmp_greater(values, most_values),
                         is_number && values >= kValuesOfScale});
    }
    if (!std::ranges::all_of(shapes_, &Shape::is_many_valued)) {
      counting_.emplace(table, "chi_square", Options{{{"max_values", most_values}}}, 0, context);
    }
    const auto may_need_kernel = [](Shape shape) { return shape.is_many_valued || shape.is_scale; };
    if (std::ranges::none_of(shapes_, may_need_kernel)) return;

    const std::size_t most_rows = settings.integer("max_rows");
    const bool is_cut = table.rows() > most_rows;
    const Table rows =
        is_cut ? sample_rows(table, most_rows, {context.seed(), "rows of kernel tests"}) : table;
    kernel_.emplace(rows, "kci", Options(), cache_bytes, context);
    if (is_cut) {
      bound_ = concat("each kernel test uses ", most_rows,
                      " rows drawn at random (the test's option max_rows)");
    }
  }

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    const bool counts = suits_counting(x, y, z);
    const Delegate& chosen = counts ? *counting_ : *kernel_;
    if (details) {
      details->set("chosen", chosen.method.name);
      if (!counts && !bound_.empty()) details->warn(bound_);
    }
    Verdict verdict = chosen.test.run(x, y, z, context, details);
    verdict.is_under_bounds = !counts;
    return verdict;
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
  struct Shape {
    std::size_t values;
    bool is_many_valued;
    bool is_scale;
  };

  // In a sparse table, counting has next to no power and a search would lose most of its edges.
  // The kernel test does better there only if it has an order to use.
  bool suits_counting(Columns x, Columns y, Columns z) const {
    double cells = 1;
    bool has_scale = false;
    for (const Columns columns : {x, y, z}) {
      for (const std::size_t j : columns) {
        if (shapes_[j].is_many_valued) return false;
        cells *= shapes_[j].values;
        has_scale |= shapes_[j].is_scale;
      }
    }
    return !has_scale || rows_ >= kRowsPerCell * cells;
  }

  std::size_t rows_;
  std::vector<Shape> shapes_;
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
  return {{"auto", "chi_square where X, Y and Z are few-valued enough to count, and otherwise kci.",
           std::move(options)},
          [](const Table& table, const Settings& settings, double cache_bytes,
             const Context& context) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<AutomaticTest>(table, settings, cache_bytes, context);
          }};
}

}  // namespace causant
