#include "dependence/conditional/kci.hpp"

#include <cmath>

#include "dependence/conditional/kernel/published_kci.hpp"
#include "dependence/conditional/kernel/residual_method.hpp"

namespace causant {
namespace {

// The regressions' bias must fall faster than 1/√n, so the basis grows with the rows.
std::size_t default_rank(double rows) {
  const double grown = 130 * std::pow(std::max(rows / 1000, 1.0), 0.4);
  return static_cast<std::size_t>(std::min({rows * 0.5, grown, 400.0}));
}

std::unique_ptr<ConditionalTest> bind(const Table& table, const Settings& settings,
                                      double cache_bytes, const Context& /*context*/) {
  if (settings.text("variant") == "published") {
    if (settings.has("rank")) {
      fail(Status::invalid_argument, "rank: the published variant of kci has no cap on its rank");
    }
    return bind_published_kci(table);
  }
  const std::size_t rank =
      settings.has("rank") ? settings.integer("rank") : default_rank(table.rows());
  const auto basis_size = [rank](std::size_t /*width*/) { return BasisSize{rank, 0}; };
  return bind_residual_test(table, {"kci", basis_size, true}, cache_bytes);
}

}  // namespace

ConditionalMethod kci_method() {
  return {{"kci",
           "Kernel conditional independence test: finds any kind of dependence.",
           {choice_option("variant", {"calibrated", "published"},
                          "published is the test of Zhang et al. (2011): cubic in the rows, and "
                          "apt to reject too often."),
            {"rank", OptionType::integer, "",
             "About how many functions of the conditioning columns to regress on. Unset, it grows "
             "with the rows, up to 400.",
             8, 2000}}},
          bind};
}

}  // namespace causant
