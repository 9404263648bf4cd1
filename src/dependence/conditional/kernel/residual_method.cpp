#include "dependence/conditional/kernel/residual_method.hpp"

#include <algorithm>

#include "base/cache.hpp"
#include "base/result.hpp"
#include "dependence/conditional/kernel/product_statistic.hpp"
#include "numeric/grouping.hpp"

namespace causant {
namespace {

using Positions = std::vector<std::size_t>;

constexpr std::size_t kFewestRows = 10;

Positions as_set(Columns columns) {
  Positions positions(columns.begin(), columns.end());
  std::ranges::sort(positions);
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

class ResidualTest final : public ConditionalTest {
 public:
  ResidualTest(Table table, ResidualTestPlan plan, double cache_bytes)
      : table_(std::move(table)),
        plan_(std::move(plan)),
        columns_(cache_bytes / 8),
        targets_(cache_bytes / 8),
        sets_(std::min(cache_bytes / 4, kMostCachedBytes / 4)),
        residuals_(std::min(cache_bytes / 2, kMostCachedBytes)) {}

  bool shares_work_by_set() const override { return true; }

  void add_caveats(Caveats& caveats) const override {
    caveats.bounds.insert(plan_.bound);
    for (const ColumnPtr& column : table_.columns()) {
      if (!is_pooled(*column, kMostFeatures)) continue;
      caveats.warnings.insert(pooling_warning(*column, kMostFeatures) + " where it is tested");
    }
  }

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    const std::size_t n = table_.rows();
    const Positions given = as_set(z);
    if (n < kFewestRows) return {.rows = n, .rows_needed = kFewestRows};
    context.require_memory(working_bytes(x, y, given), plan_.name,
                           "raise the limit, or test fewer rows or columns");
    const auto set = given.empty() ? nullptr : set_basis(given, context);
    const Positions x_columns = as_set(x);
    const Positions y_columns = as_set(y);
    const auto x_left = residuals(x_columns, given, set.get(), context);
    const auto y_left = residuals(y_columns, given, set.get(), context);
    if (details) describe(x, y, set.get(), *x_left, *y_left, *details);
    if (x_left->is_determined() || y_left->is_determined()) {
      return {.rows = n, .deterministic = true};
    }
    const ColumnBases none;
    const ColumnBases& weighting = set && plan_.weights_by_set ? set->columns() : none;
    return x_columns < y_columns ? test_products(*x_left, *y_left, weighting, context)
                                 : test_products(*y_left, *x_left, weighting, context);
  }

 private:
  // A search finishes with one set before it starts the next, so more would only fill memory.
  static constexpr double kMostCachedBytes = 256e6;

  std::shared_ptr<const ColumnBasis> column(std::size_t j, const Context& context) const {
    return columns_.get(j, [&] { return ColumnBasis(table_.columns()[j], context); });
  }

  std::shared_ptr<const SetBasis> set_basis(const Positions& given, const Context& context) const {
    return sets_.get(given, [&] {
      ColumnBases bases;
      for (const std::size_t j : given) bases.push_back(column(j, context));
      return SetBasis(std::move(bases), plan_.basis_size(given.size()), context);
    });
  }

  std::shared_ptr<const Residuals> residuals(const Positions& variable, const Positions& given,
                                             const SetBasis* set, const Context& context) const {
    return residuals_.get({variable, given}, [&] {
      TargetColumns targets;
      for (const std::size_t j : variable) {
        targets.push_back(
            targets_.get(j, [&] { return TargetColumn(column(j, context), context); }));
      }
      return residuals_of(targets, set, context);
    });
  }

  // An upper bound on what one test holds at a time.
  double working_bytes(Columns x, Columns y, const Positions& given) const {
    const auto features = [&](Columns variable) {
      double total = kBands + (variable.size() > 1 ? kMostFeatures : 0);
      for (const std::size_t j : variable) {
        total +=
            table_[j].is_categorical() ? 2 * std::min(table_[j].labels.size(), kMostFeatures) : 9;
      }
      return total;
    };
    constexpr double kMostAddedTerms = 400;
    const BasisSize size = plan_.basis_size(given.size());
    double terms = std::max(size.terms, 7 * given.size()) + size.random_features + kMostAddedTerms;
    for (const std::size_t j : given) terms += std::min(table_[j].labels.size(), kMostContrasts);
    const double per_row =
        3.5 * (x.size() + y.size() + given.size()) + 8 + features(x) + features(y);
    return sizeof(double) * (per_row * table_.rows() + 6 * terms * terms);
  }

  void describe(Columns x, Columns y, const SetBasis* set, const Residuals& x_left,
                const Residuals& y_left, Result& details) const {
    details.set("x_rank", x_left.weights.size());
    details.set("y_rank", y_left.weights.size());
    details.set("given_rank", set ? set->size() : 0);
    details.set("given_capped", set && !set->is_complete());
    if (x_left.is_determined() || y_left.is_determined()) {
      details.warn(concat("given fixes ", x_left.is_determined() ? "x" : "y",
                          " exactly, so nothing is left to test"));
    }
    const auto warn_of_pooling = [&](const Column& column, std::size_t most) {
      if (is_pooled(column, most)) details.warn(pooling_warning(column, most));
    };
    for (const Columns variable : {x, y}) {
      if (variable.size() > kMostFeatures) {
        details.warn(concat("a variable of ", variable.size(), " columns is tested through its ",
                            kMostFeatures, " principal features alone"));
      }
      for (const std::size_t j : variable) warn_of_pooling(table_[j], kMostFeatures);
    }
    if (!set) return;
    for (const auto& basis : set->columns()) warn_of_pooling(basis->column(), kMostContrasts);
  }

  Table table_;
  ResidualTestPlan plan_;
  Cache<std::size_t, ColumnBasis> columns_;
  Cache<std::size_t, TargetColumn> targets_;
  Cache<Positions, SetBasis> sets_;
  Cache<std::pair<Positions, Positions>, Residuals> residuals_;
};

}  // namespace

std::string pooling_warning(const Column& column, std::size_t most) {
  return concat("column ", in_quotes(column.name), " has ", group_by_value(column.values).count,
                " labels; all but the ", most, " commonest are treated as one");
}

bool is_pooled(const Column& column, std::size_t most) {
  return column.is_categorical() && column.labels.size() > most + 1 &&
         group_by_value(column.values).count > most + 1;
}

std::unique_ptr<ConditionalTest> bind_residual_test(const Table& table, ResidualTestPlan plan,
                                                    double cache_bytes) {
  return std::make_unique<ResidualTest>(table, std::move(plan), cache_bytes);
}

}  // namespace causant
