#include "dependence/conditional/gcm.hpp"

#include <cmath>

#include "base/result.hpp"
#include "dependence/conditional/column_residuals.hpp"
#include "dependence/conditional/kernel/residual_method.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// The strongest of the covariances between a residual of X and one of Y.
struct Strongest {
  double statistic = 0;
  double deviate = 0;  // What the normal tail is taken of.
  std::size_t pairs = 0;

  void add(std::span<const double> x, std::span<const double> y, double inflation) {
    const double n = x.size();
    Array<double> products(x.size());
    multiply_elements(x, y, products);
    const double mean = sum(products) / n;
    shift_and_scale(products, -mean, 1);
    const double own_variance = dot(products, products) / n;
    // That is too small when the large products are rare and none was drawn; this is not.
    const double plain_variance = dot(x, x) / n * dot(y, y) / n;
    const double published = mean * std::sqrt(n / std::max(own_variance, 1e-24 * plain_variance));
    if (std::abs(published) > std::abs(statistic)) statistic = published;
    const double variance = inflation * std::max(own_variance, plain_variance);
    deviate = std::max(deviate, std::abs(mean) * std::sqrt(n / variance));
    ++pairs;
  }

  // Šidák's bound, which holds for normal deviates however they are correlated.
  Tail tail() const {
    const Tail one = two_sided_normal_tail(deviate);
    if (one.p < 1e-300) return Tail::from_log(one.log_p + std::log(pairs));
    return Tail::from_p(-std::expm1(pairs * std::log1p(-one.p)));
  }
};

class CovarianceTest final : public ConditionalTest {
 public:
  CovarianceTest(const Table& table, double cache_bytes)
      : table_(table), regressions_(table, cache_bytes) {}

  bool shares_work_by_set() const override { return true; }

  void add_caveats(Caveats& caveats) const override {
    caveats.bounds.insert(ColumnRegressions::bound("gcm"));
    for (const ColumnPtr& column : table_.columns()) {
      if (is_pooled(*column, kMostContrasts))
        caveats.warnings.insert(pooling_warning(*column, kMostContrasts));
    }
  }

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    const std::size_t n = table_.rows();
    if (n < ColumnRegressions::kFewestRows)
      return {.rows = n, .rows_needed = ColumnRegressions::kFewestRows};
    const auto residuals = [&](Columns variable) {
      std::vector<std::shared_ptr<const ColumnResiduals>> found;
      for (const std::size_t j : variable) found.push_back(regressions_.residuals(j, z, context));
      return found;
    };
    Strongest strongest;
    const auto of_y = residuals(y);
    for (const auto& x_left : residuals(x)) {
      for (const auto& y_left : of_y) add_pairs(*x_left, *y_left, strongest, context);
    }
    if (details) describe({x, y, z}, strongest.pairs, *details);
    if (strongest.pairs == 0) return {.rows = n, .deterministic = true};
    return {.statistic = strongest.statistic, .tail = strongest.tail(), .rows = n};
  }

 private:
  void add_pairs(const ColumnResiduals& x, const ColumnResiduals& y, Strongest& strongest,
                 const Context& context) const {
    // Residuals are correlated across rows, which widens their sum: by this, were both regressions
    // the same projection.
    const double inflation = 1 / (1 - std::min(x.degrees, y.degrees) / table_.rows());
    for (std::size_t i = 0; i < x.values.columns(); ++i) {
      for (std::size_t j = 0; j < y.values.columns(); ++j) {
        context.check_cancel();
        strongest.add(x.values.column(i), y.values.column(j), inflation);
      }
    }
  }

  void describe(std::initializer_list<Columns> arguments, std::size_t pairs,
                Result& details) const {
    details.set("covariances", pairs);
    if (pairs == 0) details.warn("given fixes x or y exactly, so nothing is left to test");
    for (const Columns columns : arguments) {
      for (const std::size_t j : columns) {
        if (is_pooled(table_[j], kMostContrasts))
          details.warn(pooling_warning(table_[j], kMostContrasts));
      }
    }
  }

  Table table_;
  ColumnRegressions regressions_;
};

}  // namespace

ConditionalMethod gcm_method() {
  return {{"gcm",
           "Generalised covariance measure: whether x and y still covary after nonlinear "
           "regression on given. It misses dependence that has no covariance.",
           {}},
          [](const Table& table, const Settings& /*settings*/, double cache_bytes,
             const Context& /*context*/) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<CovarianceTest>(table, cache_bytes);
          }};
}

}  // namespace causant
