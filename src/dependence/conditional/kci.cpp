#include "dependence/conditional/kci.hpp"

#include <cmath>

#include "dependence/conditional/kernel/published_kci.hpp"
#include "dependence/conditional/kernel/residual_method.hpp"

namespace causant {

// The regressions' bias must fall faster than 1/√n, so the basis grows with the rows.
std::size_t kci_rank(double rows, double width) {
  const double for_rows = 150 * std::pow(std::max(rows / 1000, 1.0), 0.35);
  // Each column, its first waves, and its product with each other column.
  const double for_width = width * (7 + (width - 1) / 2);
  return std::min(static_cast<std::size_t>(std::min(std::max(for_rows, for_width), 2 * rows)),
                  kMostKciTerms);
}

namespace {

std::unique_ptr<ConditionalTest> bind_kci(const Table& table, const Settings& settings,
                                          double cache_bytes, const Context& /*context*/) {
  if (settings.text("variant") == "published") {
    if (settings.has("rank")) {
      fail(Status::invalid_argument, "rank: the published variant of kci has no cap on its rank");
    }
    return bind_published_kci(table);
  }
  const std::size_t rank = settings.has("rank") ? settings.integer("rank") : 0;
  const auto basis_size = [rank, rows = table.rows()](std::size_t width) {
    return BasisSize{rank > 0 ? rank : kci_rank(rows, width), 0, true};
  };
  const std::string bound = concat("kci regresses on up to about ", rank > 0 ? rank : kMostKciTerms,
                                   " functions of each conditioning set (kci's option rank)");
  return bind_residual_test(table, {"kci", basis_size, true, bound}, cache_bytes);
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
             "with the rows and columns, up to 400.",
             8, 2000}}},
          bind_kci};
}

}  // namespace causant
