// Principal components, and the autoencoder that maps them back.
#include "component/methods.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

Transform exact_pca(const Side& side, std::size_t count, const Context& context) {
  KernelAxes axes = kernel_principal_axes(side.gram(context), or_usual(count), context);
  require_components(count, axes.values.size());
  const std::size_t n = side.rows().rows();
  Transform fitted{side.projection(std::move(axes.expansion))};
  fitted.report = new_report("pca", n, axes.values.size());
  report_variance(std::move(axes.values), axes.trace, n, fitted.report);
  side.features().describe(fitted.report);
  fitted.report.set("engine", std::string(axes.engine));
  return fitted;
}

// With more features than rows, the rows' products are the smaller matrix.
Transform wide_pca(const Side& side, std::size_t count, const Context& context) {
  Matrix features = side.matrix(context);
  const std::size_t n = features.rows();
  std::vector<double> means(features.columns());
  for (std::size_t j = 0; j < means.size(); ++j) means[j] = sum(features.column(j)) / n;
  centre_columns(features);
  Matrix products(n, n);
  multiply_in_tiles(features, Op::plain, features, Op::transposed, products, context);
  Eigensystem axes = principal_axes(products, or_usual(count), context);
  require_components(count, axes.values.size());
  Matrix weights = cross_product(features, axes.vectors);
  for (std::size_t j = 0; j < weights.columns(); ++j)
    shift_and_scale(weights.column(j), 0, 1 / std::sqrt(axes.values[j]));
  orient(weights, weights);
  return principal_transform(side.features(), {std::move(axes.values), std::move(weights)}, means,
                             trace(products), n, context);
}

Transform principal_components(const Side& side, const FitInput& input) {
  const Context& context = input.context;
  const std::size_t count = wanted_components(input.settings);
  const bool is_wide =
      side.width() > input.x.rows() && input.settings.text("precision") != "single";
  Result notes;
  const Precision precision = precision_of({&side}, input.settings, is_wide ? 0 : 1, notes);
  if (!side.is_exact() && count > side.width()) require_components(count, side.width());
  Transform fitted = side.is_exact() ? exact_pca(side, count, context)
                     : is_wide
                         ? wide_pca(side, count, context)
                         : pca_of_moments(side.features(), moments_of({&side}, precision, context),
                                          count, context);
  add_notes(notes, fitted.report);
  return fitted;
}

Side side_of(const FitInput& input) {
  return {input.x, KernelChoice(input.settings), "", input.settings, false, input.context};
}

Transform fit_pca(const FitInput& input) {
  const Side side = side_of(input);
  Transform fitted = principal_components(side, input);
  side.restore_order(fitted.x, &fitted.decoder);
  return fitted;
}

// Ridge regression of x's numbers on Gaussian features of its components.
Transform fit_autoencoder(const FitInput& input) {
  const auto& [x, y, settings, context] = input;
  const Side side = side_of(input);
  Transform fitted = principal_components(side, input);
  Options options;
  for (const char* key : {"features", "feature_map"}) {
    if (settings.has("features")) options.values[key] = settings.at(key);
  }
  const Table components = component_table(fitted.x.apply(side.rows(), context));
  Side codes = Side::with_options(components, "decoder", options, context);
  codes.factorise(context);
  const Inputs& inputs = side.features().inputs();
  const std::size_t split = codes.width();
  const Moments moments =
      moments_of({&codes}, Precision::full, context, inputs.width(),
                 [&](std::size_t begin, View block) { inputs.fill(side.rows(), begin, block); });
  const std::size_t width = moments.means.size();
  const ConstView of_x = moments.products.view().column_range(split, width);
  const Matrix whitener =
      WhitenedPart::of(moments, 0, split, settings.real("regulariser"), context).whitener;
  Matrix half(split, inputs.width());
  Matrix weights(split, inputs.width());
  multiply_in_tiles(whitener, Op::transposed, of_x.row_range(0, split), Op::plain, half, context);
  multiply_in_tiles(whitener, Op::plain, half, Op::plain, weights, context);
  // The fit's sum of squares less its residuals' is that of `half` plus the penalty.
  const double explained =
      squared_norm(half) + moments.count * settings.real("regulariser") * squared_norm(weights);
  fitted.report.set("reconstruction_error",
                    std::max(0.0, 1 - explained / trace(of_x.row_range(split, width))));
  const std::span<const double> means = moments.means;
  fitted.decoder = codes.projection(std::move(weights), means.first(split), context);
  add_scaled(means.subspan(split), -1, fitted.decoder->offsets);
  side.restore_order(fitted.x, &fitted.decoder);
  return fitted;
}

}  // namespace

std::vector<TransformMethod> principal_methods() {
  const OptionSpec regulariser = {"regulariser", OptionType::real, "1e-5",
                                  "The decoder's ridge penalty, over the number of rows.", 1e-12};
  return {{{"pca", "Principal components: linear, of a kernel, or of its random features.",
            OptionSpecs{components_option()} + linear_or_kernel_options()},
           false,
           fit_pca},
          {{"autoencoder", "Kernel principal components, and a regression that maps them back.",
            OptionSpecs{components_option(), regulariser} + row_feature_options()},
           false,
           fit_autoencoder}};
}

}  // namespace causant::component
