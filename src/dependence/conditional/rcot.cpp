#include "dependence/conditional/rcot.hpp"

#include "dependence/conditional/kernel/residual_method.hpp"

namespace causant {
namespace {

std::unique_ptr<ConditionalTest> bind_rcot(const Table& table, const Settings& settings,
                                           double cache_bytes, const Context& /*context*/) {
  const std::size_t features = settings.integer("features");
  // Unlike kci's, the basis does not grow with the rows.
  constexpr std::size_t kMostTerms = 160;
  const std::size_t most_terms = std::min(2 * table.rows(), kMostTerms);
  const auto basis_size = [=](std::size_t width) {
    return BasisSize{std::min(30 + 14 * width, most_terms), features};
  };
  const std::string bound =
      concat("rcot regresses on up to about ", kMostTerms, " fixed and ", features,
             " random functions of each conditioning set (rcot's option features)");
  return bind_residual_test(table, {"rcot", basis_size, false, bound}, cache_bytes);
}

}  // namespace

ConditionalMethod rcot_method() {
  return {{"rcot",
           "Randomised conditional correlation test: a cheaper kci, for many rows.",
           {{"features", OptionType::integer, "12",
             "How many random Fourier features of the conditioning columns join the regression.", 0,
             2000}}},
          bind_rcot};
}

}  // namespace causant
