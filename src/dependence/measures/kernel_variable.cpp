#include "dependence/measures/kernel_variable.hpp"

#include <cmath>

#include "kernel/factor.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

CentredGram centred_gram(const KernelChoice& choice, const BoundKernel& kernel, const Table& table,
                         bool tiles_only, Detail detail, const Context& context) {
  const RadialKernel* radial = kernel.radial();
  const bool has_labels_only = radial && radial->points.numbers.columns() == 0;
  if (choice.feature_count() > 0 && !has_labels_only)
    return {choice.features(kernel, table, context), detail, context};
  if (radial)
    return {radial->points, radial->profile, radial->bandwidth, tiles_only, detail, context};
  Gram gram = kernel.gram(context);
  // A user's own values may be a little short of positive semidefinite, which a factor would hide.
  const KernelTerm* term = kernel.settled().single();
  if (!tiles_only && !(term && (term->callback || term->name == "precomputed"))) {
    const double rank =
        std::min(2 * std::sqrt(table.rows()), context.memory_budget() / 32 / table.rows());
    if (std::optional<Matrix> factor =
            cholesky_factor(gram, static_cast<std::size_t>(rank), context))
      return {*std::move(factor), detail, context};
  }
  return {std::move(gram), row_order(table), detail, context};
}

}  // namespace

std::unique_ptr<GramVariable> kernel_variable(const KernelChoice& choice, const Kernel& kernel,
                                              const Table& table, bool tiles_only, Detail detail,
                                              const Context& context) {
  if (kernel.single() && kernel.single()->name == "linear" && !tiles_only &&
      choice.feature_count() == 0) {
    const Points points(table, choice.reading());
    auto linear = std::make_unique<GramVariable>(
        CentredGram(linear_factor(points, context), detail, context), table);
    linear->exponent = 2 * points.exponent;
    return linear;
  }
  const BoundKernel bound = choice.bind(kernel, table, context);
  auto made = std::make_unique<GramVariable>(
      centred_gram(choice, bound, table, tiles_only, detail, context), table);
  bound.describe(made->notes);
  return made;
}

}  // namespace causant
