#include "causal/discovery/dependence_ratios.hpp"

#include <algorithm>
#include <cmath>

#include "dependence/conditional/conditional_test.hpp"
#include "dependence/measures/operators.hpp"
#include "kernel/choice.hpp"
#include "kernel/tiles.hpp"
#include "numeric/row_sample.hpp"
#include "numeric/vector_math.hpp"

namespace causant {

OptionSpecs ratio_options() {
  return {{"max_rows", OptionType::integer, "1000",
           "A triple's ratios use at most this many rows, drawn at random.", 10},
          regulariser_option()};
}

DependenceRatios dependence_ratios(const Table& three, const Settings& settings,
                                   const Context& context) {
  const Table complete = three.take_rows(three.complete_rows());
  const Table table =
      sample_rows(complete, settings.integer("max_rows"), {context.seed(), "rows of kcl's votes"});
  DependenceRatios ratios{{NAN, NAN, NAN}, table.rows(), table.rows() < complete.rows()};
  constexpr std::size_t kFewestRows = 4;
  if (table.rows() < kFewestRows ||
      std::ranges::any_of(table.columns(), [](auto& column) { return column->constant; })) {
    return ratios;
  }
  const ConditionalMethod& method = method_named(conditional_methods(), "hscic", "measure");
  const Settings of_hscic(Options{{{"regulariser", settings.real("regulariser")}}}, method.options,
                          method.name);
  const auto hscic = method.bind(table, of_hscic, 0, context);
  const KernelChoice kernels(of_hscic, {"x", "y", "given"});
  for (std::size_t z = 0; z < 3; ++z) {
    const std::size_t x = z == 0 ? 1 : 0;
    const std::size_t y = z == 2 ? 1 : 2;
    const auto dependence = [&](Columns given) {
      return hscic->value({&x, 1}, {&y, 1}, given, context, &ratios.notes).statistic;
    };
    const Gram gram = kernels.bind(table.select({&z, 1}), "given", context).gram(context);
    const double beta = std::pow(table.rows(), 2) / sum(row_sums(product(gram, gram), context));
    // Counts in exact proportion have no dependence at all, and rounding must not give it a sign.
    constexpr double kLeast = 1e-15;
    ratios.given[z] =
        std::max(beta * dependence({&z, 1}), kLeast) / std::max(dependence({}), kLeast);
  }
  return ratios;
}

}  // namespace causant
