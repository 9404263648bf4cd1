#include "dependence/conditional/chi_square.hpp"

#include "base/parallel.hpp"
#include "base/result.hpp"
#include "dependence/conditional/contingency.hpp"

namespace causant {
namespace {

using Statistic = double Contingency::*;

class CountingTest final : public ConditionalTest {
 public:
  CountingTest(const Table& table, const Settings& settings, Statistic statistic,
               const Context& context)
      : rows_(table.rows()), statistic_(statistic), columns_(table.width()) {
    context.require_memory(4.0 * rows_ * (table.width() + 16), "counting categories",
                           "use fewer rows or columns");
    const std::size_t most_values = settings.integer("max_values");
    parallel_for(context, table.width(), [&](std::size_t j) {
      auto& [groups, warning] = columns_[j];
      groups = group_by_value(table[j].values);
      if (table[j].is_categorical() || groups.count <= most_values) return;
      groups = group_by_quantile(groups, settings.integer("bins"));
      warning =
          concat("column ", in_quotes(table[j].name), " has over ", most_values,
                 " values, so it was cut into ", groups.count,
                 " bins; conditioning on bins leaves some dependence behind, which kci avoids");
    });
  }

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    const Contingency table = contingency(joint(x, context, details), joint(y, context, details),
                                          joint(z, context, details));
    const bool is_sparse = table.observations < kRowsPerCell * table.cells;
    if (details) {
      details->set("degrees_of_freedom", table.degrees);
      if (table.degrees == 0) {
        details->warn("x or y is constant in every stratum of given, so nothing is left to test");
      } else if (is_sparse) {
        details->warn(concat("the table has under ", kRowsPerCell,
                             " rows a cell, so the p-value is only rough"));
      }
    }
    const double statistic = table.*statistic_;
    return {.statistic = statistic,
            .tail = chi_square_tail(statistic, table.degrees),
            .rows = rows_,
            .deterministic = table.degrees == 0,
            .is_rough = is_sparse};
  }

  void add_caveats(Caveats& caveats) const override {
    for (const Coded& column : columns_) {
      if (!column.warning.empty()) caveats.warnings.insert(column.warning);
    }
  }

 private:
  struct Coded {
    Grouping groups;
    std::string warning;
  };

  Grouping joint(Columns columns, const Context& context, Result* details) const {
    if (columns.empty()) return {Array<std::uint32_t>(rows_, 0), 1};
    Grouping grouping = columns_[columns.front()].groups;
    for (const std::size_t j : columns.subspan(1)) {
      context.check_cancel();
      refine(grouping, columns_[j].groups);
    }
    for (const std::size_t j : columns) {
      if (details && !columns_[j].warning.empty()) details->warn(columns_[j].warning);
    }
    return grouping;
  }

  std::size_t rows_;
  Statistic statistic_;
  std::vector<Coded> columns_;
};

template <Statistic kStatistic>
ConditionalMethod counting_method(std::string name, std::string summary) {
  return {{std::move(name), std::move(summary), binning_options()},
          [](const Table& table, const Settings& settings, double /*cache_bytes*/,
             const Context& context) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<CountingTest>(table, settings, kStatistic, context);
          }};
}

}  // namespace

OptionSpecs binning_options() {
  return {
      {"max_values", OptionType::integer, "10",
       "A numeric column with more distinct values than this is cut into bins.", 2},
      {"bins", OptionType::integer, "5", "How many bins of equal count it is cut into.", 2, 1e6},
  };
}

ConditionalMethod chi_square_method() {
  return counting_method<&Contingency::pearson>("chi_square",
                                                "Pearson's chi-square test for categories.");
}

ConditionalMethod g_test_method() {
  return counting_method<&Contingency::likelihood_ratio>(
      "g_test", "The likelihood-ratio test for categories.");
}

}  // namespace causant
