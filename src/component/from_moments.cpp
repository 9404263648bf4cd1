#include "component/from_moments.hpp"

#include "component/side.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {

OptionSpec components_option(std::string meaning) {
  return {"components", OptionType::integer, "", std::move(meaning), 1, 1e5};
}

OptionSpec canonical_regulariser_option() {
  return {"regulariser", OptionType::real, "",
          "Added to the variance of each feature. Unless set, 0 for a linear kernel and 1e-4 for "
          "another.",
          0};
}

std::size_t wanted_components(const Settings& settings) {
  return settings.has("components") ? settings.integer("components") : 0;
}

std::optional<double> given_regulariser(const Settings& settings) {
  return settings.has("regulariser") ? std::optional(settings.real("regulariser")) : std::nullopt;
}

void require_components(std::size_t count, std::size_t found) {
  if (found == 0) {
    fail(Status::bad_data, "there is no component to find: at this scale and under this kernel, ",
         "x does not vary, or does not vary with y");
  }
  if (count > found) {
    fail(Status::invalid_argument, "option 'components' is ", count,
         ", but these rows and features hold at most ", found);
  }
}

Eigensystem required_axes(ConstView products, std::size_t count, std::size_t usual,
                          const Context& context) {
  Eigensystem axes = principal_axes(products, count ? count : usual, context);
  const std::size_t found = axes.values.size();
  for (std::size_t j = 0; j < products.rows && found > 0 && found < count; ++j) {
    if (!(products(j, j) > 0) || products(j, j) > 1e-13 * axes.values[0]) continue;
    fail(Status::invalid_argument, "option 'components' is ", count, ", but at most ", found,
         " can be told from rounding, since some columns vary over a million times as much as "
         "others; set 'standardise'");
  }
  require_components(count, found);
  return axes;
}

Result new_report(std::string_view method, double rows, std::size_t components) {
  Result report;
  report.set("method", std::string(method));
  report.set("n", std::llround(rows));
  report.set("components", components);
  return report;
}

void report_variance(std::vector<double> squares, double total, double rows, Result& report) {
  std::vector<double> ratios = squares;
  for (double& ratio : ratios) ratio = std::min(ratio / total, 1.0);
  shift_and_scale(squares, 0, 1 / (rows - 1));
  report.set("explained_variance", std::move(squares));
  report.set("explained_variance_ratio", std::move(ratios));
}

Projection linear_decoder(Matrix loadings, std::span<const double> means, const Context& context) {
  const Table components = component_table(Matrix(1, loadings.rows(), 0.0));
  std::vector<double> offsets(means.begin(), means.end());
  shift_and_scale(offsets, 0, -1);
  return {linear_features(components, Scaling::none, context), std::move(loadings),
          std::move(offsets)};
}

double regulariser_of(const RowFeatures& features, std::optional<double> given) {
  if (features.map() == RowFeatures::Map::linear) return given.value_or(0);
  if (given && *given < 1e-12) {
    fail(Status::invalid_argument, "option 'regulariser' must be at least 1e-12 with a kernel, ",
         "or every correlation would be 1");
  }
  return given.value_or(1e-4);
}

CanonicalFit canonical_fit(const RowFeatures& x, const RowFeatures& y, const Moments& moments,
                           std::size_t split, std::size_t count, std::optional<double> regulariser,
                           const Context& context) {
  const std::size_t width = moments.means.size();
  const double of_x = regulariser_of(x, regulariser);
  const double of_y = regulariser_of(y, regulariser);
  context.require_memory(24.0 * width * width, "the canonical correlations", "use fewer features");
  const WhitenedPart left = WhitenedPart::of(moments, 0, split, of_x, context);
  const WhitenedPart right = WhitenedPart::of(moments, split, width, of_y, context);
  CanonicalAxes axes = canonical_axes(moments, left, right, or_usual(count), context);
  require_components(count, axes.x.columns());
  Result report = new_report("cca", moments.count, axes.x.columns());
  report.set("correlations", axes.correlations);
  report.set("regularised_correlations", axes.regularised);
  report.set("regulariser", std::max(of_x, of_y));
  x.describe(report, "_x");
  y.describe(report, "_y");
  if (of_x + of_y == 0 && left.whitener.columns() + right.whitener.columns() >= moments.count) {
    report.warn(
        "x and y have as many columns as there are rows, so a correlation is 1 whatever "
        "the data; set 'regulariser'");
  }
  return {std::move(axes), std::move(report)};
}

Transform principal_transform(RowFeatures features, Eigensystem axes, std::span<const double> means,
                              double total, double rows, const Context& context) {
  Transform fitted{Projection::centred(std::move(features), std::move(axes.vectors), means)};
  if (fitted.x.is_linear())
    fitted.decoder = linear_decoder(transposed(fitted.x.weights), means, context);
  fitted.report = new_report("pca", rows, axes.values.size());
  report_variance(std::move(axes.values), total, rows, fitted.report);
  fitted.x.features.describe(fitted.report);
  return fitted;
}

Transform pca_of_moments(RowFeatures features, const Moments& moments, std::size_t count,
                         const Context& context) {
  Eigensystem axes = required_axes(moments.products, count, or_usual(0), context);
  return principal_transform(std::move(features), std::move(axes), moments.means,
                             trace(moments.products), moments.count, context);
}

Transform cca_of_moments(RowFeatures x, RowFeatures y, const Moments& moments, std::size_t count,
                         std::optional<double> regulariser, const Context& context) {
  const std::size_t split = x.count();
  CanonicalFit fit = canonical_fit(x, y, moments, split, count, regulariser, context);
  const std::span<const double> means = moments.means;
  return {Projection::centred(std::move(x), std::move(fit.axes.x), means.first(split)),
          Projection::centred(std::move(y), std::move(fit.axes.y), means.subspan(split)),
          {},
          std::move(fit.report)};
}

}  // namespace causant::component
