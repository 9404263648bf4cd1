#include "dependence/two_sample/pooled_kernel.hpp"

#include <algorithm>
#include <array>

#include "dependence/measures/kernel_variable.hpp"
#include "kernel/precomputed.hpp"
#include "numeric/ranks.hpp"

namespace causant::two_samples {
namespace {

ScaledGram distance_gram(const Table& rows) {
  const Points points(rows, Reading::values);
  return {Gram(points, Profile::distance), points.exponent};
}

// Each ranked column becomes its uniform scores among the first `pooled` rows.
Table with_pooled_ranks(const Table& table, std::size_t pooled, Reading reading) {
  std::vector<ColumnPtr> columns = table.columns();
  for (ColumnPtr& column : columns) {
    if (column->is_categorical() || (reading != Reading::ranks && column->kind != Kind::ordinal))
      continue;
    Array<double> scores = column->values;
    Array<double> sorted(scores.begin(), scores.begin() + pooled);
    sort_values(sorted);
    for (double& score : scores) {
      const auto [low, high] = std::equal_range(sorted.begin(), sorted.end(), score);
      score = 0.5 * ((low - sorted.begin()) + (high - sorted.begin())) / pooled;
    }
    column = numeric_column(column->name, std::move(scores));
  }
  return Table(std::move(columns));
}

}  // namespace

PooledKernelChoice::PooledKernelChoice(const Settings& settings, bool is_energy)
    : tiles_only_(settings.has("engine") && settings.text("engine") == "tiles") {
  if (!is_energy) choice_.emplace(settings);
  if (tiles_only_ && settings.has("features"))
    fail(Status::invalid_argument, "engine=tiles has no use with features");
}

bool PooledKernelChoice::is_precomputed() const { return choice_ && reads_gram(choice_->kernel()); }

// The columns of a precomputed Gram matrix must follow its rows.
Table PooledKernelChoice::kernel_rows(const Samples& samples) const {
  if (!is_precomputed()) return samples.rows;
  if (samples.rows.width() != samples.size()) {
    fail(Status::bad_data, "the precomputed Gram matrix is not square: the samples have ",
         samples.size(), " complete rows in all, but ", samples.rows.width(), " columns");
  }
  std::vector<std::size_t> columns(samples.size());
  const Array<double> sources(samples.sources.begin(), samples.sources.end());
  const Array<Row> order = sort_column(sources).order;
  for (std::size_t j = 0; j < order.size(); ++j) columns[order[j]] = j;
  return samples.rows.select(columns);
}

ScaledGram PooledKernelChoice::gram(const Samples& samples, const Context& context) const {
  if (!choice_) return distance_gram(samples.rows);
  const BoundKernel bound = choice_->bind(kernel_rows(samples), "", context);
  ScaledGram made{bound.gram(context)};
  bound.describe(made.notes);
  return made;
}

ScaledGram PooledKernelChoice::gram_with(const Samples& samples, const Table& others,
                                         const Context& context) const {
  if (is_precomputed())
    fail(Status::invalid_argument, "kernel: a precomputed Gram matrix has no witness function");
  const Table rows = with_pooled_ranks(stacked(std::array{samples.rows, others}), samples.size(),
                                       choice_ ? choice_->reading() : Reading::values);
  if (!choice_) return distance_gram(rows);
  const BoundKernel pooled = choice_->bind(samples.rows, "", context);
  ScaledGram made{
      BoundKernel(pooled.settled(), rows, Reading::values, false, context).gram(context)};
  pooled.describe(made.notes);
  return made;
}

PooledKernel PooledKernelChoice::centred(const BoundKernel& kernel, const Table& rows,
                                         Detail detail, const Context& context) const {
  PooledKernel made{
      kernel_variable(*choice_, kernel.settled(), rows, tiles_only_, detail, context)};
  kernel.describe(made.variable->notes);
  if (!made.variable->gram.factor()) made.gram = kernel.gram(context);
  return made;
}

PooledKernel PooledKernelChoice::centred(const Samples& samples, Detail detail,
                                         const Context& context) const {
  const Table rows = kernel_rows(samples);
  if (choice_) return centred(choice_->bind(rows, "", context), rows, detail, context);
  const Points points(rows, Reading::values);
  auto variable = std::make_unique<GramVariable>(
      CentredGram(points, Profile::distance, 1, false, detail, context), rows);
  variable->exponent = points.exponent;
  return {std::move(variable), Gram(points, Profile::distance)};
}

std::vector<PooledKernel> PooledKernelChoice::centred(const Samples& samples,
                                                      std::span<const double> scales,
                                                      const Context& context) const {
  const Table rows = kernel_rows(samples);
  const BoundKernel usual = choice_->bind(rows, "", context);
  Result notes;
  usual.describe(notes);
  if (!notes.find("bandwidth_rule")) {
    fail(Status::invalid_argument,
         "option 'aggregate' needs a kernel with a bandwidth, and a numeric column");
  }
  std::vector<PooledKernel> kernels;
  for (const double scale : scales) {
    Kernel kernel = usual.settled();
    kernel.offer("scale", scale);
    const BoundKernel bound(std::move(kernel), rows, choice_->reading(), false, context);
    kernels.push_back(centred(bound, rows, Detail::diagonal, context));
    kernels.back().variable->notes.set(
        "bandwidth_rule", concat(scale, " times: ", notes.get<std::string>("bandwidth_rule")));
  }
  return kernels;
}

}  // namespace causant::two_samples
