// The maximum mean discrepancy between the rows of two sketches.
#include "jobs/sketch/calls.hpp"
#include "jobs/sketch/description.hpp"
#include "numeric/lapack.hpp"
#include "numeric/weighted_chi_square.hpp"

namespace causant::sketches {
namespace {

// With fewer, the means of the features are not yet Gaussian.
constexpr std::int64_t kRowsOfSoundNull = 20;

// If rows fall into the samples at random, the gap between the means of their features has the
// pooled covariance times 1/m + 1/n.
Tail tail_of(double discrepancy, const Moments& x, const Moments& y, std::size_t features) {
  Moments pooled = x;
  pooled.merge(y);
  std::vector<double> weights = symmetric_eigenvalues(
      Matrix(pooled.products.view().row_range(0, features).column_range(0, features)));
  const double least = 1e-12 * weights[0];
  std::erase_if(weights, [=](double weight) { return weight <= least; });
  return weighted_chi_square_tail(discrepancy * (pooled.count - 1) / (1 / x.count + 1 / y.count),
                                  weights);
}

bool are_one_point(const Sketch& x, const Sketch& y) {
  return std::ranges::all_of(all_columns(x), [&](std::size_t j) {
    return x.tally(j).lowest == y.tally(j).highest && x.tally(j).highest == y.tally(j).lowest;
  });
}

}  // namespace

const std::vector<MethodInfo>& two_sample_methods() {
  static const std::vector<MethodInfo> table = {
      {"mmd", "The squared maximum mean discrepancy, under the plan's features of rows.", {}}};
  return table;
}

Result two_sample(const Sketch& x, const Sketch& y, std::string_view method,
                  const Options& options) {
  const MethodInfo& row =
      sketch_method(two_sample_methods(), method.empty() ? "mmd" : method, "two-sample test");
  const Settings settings(options, {}, "mmd from sketches");
  const Context context(x.plan().with_missing(options));
  require_one_plan(x, y, "compare");
  const RowPlan& plan = x.plan().rows();
  const std::size_t features = plan.feature_count();
  if (features == 0) {
    fail(Status::invalid_argument,
         "mmd needs features that this sketch's plan left out with row_features=0");
  }
  for (const Sketch* sample : {&x, &y}) require_rows(*sample, 2, row.name);
  context.require_memory(24.0 * plan.width() * plan.width(), "the null", "plan fewer row_features");

  const bool is_void = are_one_point(x, y);
  double discrepancy = 0;
  for (std::size_t k = 0; k < features && !is_void; ++k)
    discrepancy += std::pow(x.of_rows().means[k] - y.of_rows().means[k], 2);
  const Tail tail = is_void ? Tail() : tail_of(discrepancy, x.of_rows(), y.of_rows(), features);
  Result result;
  result.set("method", row.name);
  result.set("statistic", discrepancy);
  result.set("p_value", tail.p);
  result.set("log_p_value", tail.log_p);
  result.set("n", x.count() + y.count());
  result.set("samples", Names{"0", "1"});
  result.set("sizes", std::vector{x.count(), y.count()});
  result.set("null", std::string(is_void ? "none" : "analytic"));
  result.set("permutations", 0);
  plan.maps()[0].describe(result);
  result.set("engine", std::string("sketch"));
  result.set("rank", features);
  if (is_void) result.warn("every column is constant over both samples");
  if (std::min(x.count(), y.count()) < kRowsOfSoundNull)
    result.warn("the analytic null may miss its level on so few rows, and a sketch cannot permute");
  const std::string approximation =
      concat("The kernel is that of the plan's ", features, " features of rows",
             plan.maps().size() > 1 ? ": the sum of one on the target and one on the rest" : "",
             ". The null is always analytic.");
  for (const Sketch* sample : {&x, &y})
    mark_as_sketched(*sample, all_columns(x), approximation, result);
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant::sketches
