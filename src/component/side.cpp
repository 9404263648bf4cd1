#include "component/side.hpp"

#include "numeric/vector_math.hpp"

namespace causant::component {

RowFeatures linear_features(const Table& table, Scaling scaling, const Context& context) {
  const Settings settings({}, row_feature_options("linear"), "linear features");
  return {table, KernelChoice(settings), "", scaling, context};
}

Side::Side(const Table& table, const KernelChoice& choice, std::string_view name,
           const Settings& settings, bool is_scale_free, const Context& context)
    : features_(table, choice, name, settings, context), rows_(table) {
  if (!is_linear()) return;
  const bool standardises = is_scale_free || settings.flag("standardise");
  make_linear(table,
              choice.reading() == Reading::ranks ? Scaling::ranks
              : standardises                     ? Scaling::standardise
                                                 : Scaling::centre,
              context);
}

Side::Side(const Table& table, Scaling scaling, const Context& context) {
  make_linear(table, scaling, context);
}

Side Side::with_options(const Table& table, std::string_view name, const Options& options,
                        const Context& context) {
  const Settings settings(options, row_feature_options("gaussian", {name}), name);
  return {table, KernelChoice(settings, {name}), name, settings, false, context};
}

void Side::make_linear(const Table& table, Scaling scaling, const Context& context) {
  rows_ = sorted_by_name(table);
  features_ = linear_features(rows_, scaling, context);
  if (rows_.columns() == table.columns()) return;
  as_given_ = linear_features(table, scaling, context);
  const Inputs by_name(table, Scaling::none, Layout::by_name);
  for (const InputColumn& column : by_name.columns()) {
    for (std::size_t k = 0; k < column.width(); ++k) places_.push_back(column.first + k);
  }
}

void Side::restore_order(Projection& projection, std::optional<Projection>* decoder) const {
  if (!as_given_) return;
  projection.features = *as_given_;
  projection.weights = gather_rows(projection.weights, places_);
  if (!decoder || !*decoder) return;
  Projection& back = **decoder;
  back.weights = transposed(gather_rows(transposed(back.weights), places_));
  const std::vector<double> offsets = back.offsets;
  for (std::size_t j = 0; j < offsets.size(); ++j) back.offsets[j] = offsets[places_[j]];
}

Gram Side::gram(const Context& context) const {
  const RowKernel& kernel = features_.kernel();
  if (!kernel.profile()) {
    const Table numbers = component_table(features_.anchors());
    return BoundKernel(kernel.settled(), numbers, Reading::values, true, context).gram(context);
  }
  Matrix scaled = features_.anchors();
  for (std::size_t j = 0; j < scaled.columns(); ++j)
    shift_and_scale(scaled.column(j), 0, kernel.sharpness()[j]);
  refuse_huge(scaled);
  return {std::move(scaled), *kernel.profile(), 1};
}

Projection Side::projection(Expansion expansion) const {
  Matrix weights(rows_.rows(), expansion.weights.columns(), 0.0);
  for (std::size_t j = 0; j < weights.columns(); ++j) {
    for (std::size_t i = 0; i < expansion.rows.size(); ++i)
      weights(expansion.rows[i], j) = expansion.weights(i, j);
  }
  return {features_, std::move(weights), std::move(expansion.offsets)};
}

void Side::factorise(const Context& context) {
  if (is_exact()) factor_ = exact_factor(gram(context), context);
}

void Side::fill(std::size_t begin, View block, const Context& context) const {
  if (!is_exact()) return features_.fill(rows_, begin, block, context);
  copy(factor_.view().row_range(begin, begin + block.rows), block);
}

Matrix Side::matrix(const Context& context) const {
  return is_exact() ? factor_ : features_.features(rows_, context);
}

Projection Side::projection(Matrix weights, std::span<const double> means,
                            const Context& context) const {
  if (is_exact()) return projection(expansion_of(gram(context), factor_, weights));
  return Projection::centred(features_, std::move(weights), means);
}

Moments moments_of(const std::vector<const Side*>& sides, Precision precision,
                   const Context& context, std::size_t extra, const Moments::Fill& fill_extra) {
  std::vector<std::size_t> starts = {0};
  for (const Side* side : sides) starts.push_back(starts.back() + side->width());
  const auto fill = [&](std::size_t begin, View block) {
    for (std::size_t k = 0; k < sides.size(); ++k)
      sides[k]->fill(begin, block.column_range(starts[k], starts[k + 1]), context);
    if (extra > 0) fill_extra(begin, block.column_range(starts.back(), block.columns));
  };
  return wide_moments(sides[0]->rows().rows(), starts.back() + extra, fill, precision, context);
}

Precision precision_of(const std::vector<const Side*>& sides, const Settings& settings,
                       double regulariser, Result& notes) {
  if (regulariser < kSingleRounding) {
    if (settings.text("precision") == "single") {
      fail(Status::invalid_argument, "precision=single needs a regulariser of at least ",
           kSingleRounding);
    }
    notes.set("precision", std::string("double"));
    return Precision::full;
  }
  std::vector<MappedRows> parts;
  parts.reserve(sides.size());
  for (const Side* side : sides) parts.push_back({side->features(), side->rows()});
  return choose_precision(settings, parts, notes);
}

}  // namespace causant::component
