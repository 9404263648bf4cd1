// Independent components: whiten, then rotate.
#include <numeric>

#include "component/fast_ica.hpp"
#include "component/kernel_ica.hpp"
#include "component/methods.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

using Rotate = FrameFit (*)(ConstView white, const FitInput& input, Result& notes);

Contrast contrast_of(const Settings& settings) {
  const std::string& name = settings.text("contrast");
  if (name == "log_cosh") return Contrast::log_cosh;
  return name == "gaussian" ? Contrast::gaussian : Contrast::kurtosis;
}

FrameFit by_fixed_point(ConstView white, const FitInput& input, Result& /*notes*/) {
  return fast_ica(white, contrast_of(input.settings), input.settings.integer("steps"),
                  input.context);
}

FrameFit by_hsic(ConstView white, const FitInput& input, Result& notes) {
  constexpr std::size_t kStartingSteps = 200;
  const Settings& settings = input.settings;
  Matrix start = fast_ica(white, contrast_of(settings), kStartingSteps, input.context).frame;
  FrameFit fit = kernel_ica(white, std::move(start), settings.real("bandwidth"),
                            settings.integer("steps"), input.context);
  notes.set("hsic", fit.value);
  return fit;
}

// The sources that explain most of the columns come first.
Matrix in_usual_order(ConstView weights, ConstView products) {
  const Matrix mixing = product(products, weights);
  const Array<double> squares = row_squared_norms(transposed(mixing));
  Array<Row> order(weights.columns);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Row j) { return squares[j]; });
  Matrix oriented(weights);
  orient(mixing, oriented);
  return transposed(gather_rows(transposed(oriented), order));
}

template <Rotate kRotate>
Transform fit_independent(const FitInput& input) {
  const auto& [x, y, settings, context] = input;
  const std::size_t count = wanted_components(settings);
  // Unless directions are dropped, units make no difference but to rounding.
  const bool keeps_all = count == 0 || count >= Inputs(x).width();
  const Side side(x, keeps_all ? Scaling::standardise : chosen_scaling(settings), context);
  const Moments moments = moments_of({&side}, Precision::full, context);
  Eigensystem axes = required_axes(moments.products, count, side.width(), context);
  for (std::size_t j = 0; j < axes.values.size(); ++j)
    shift_and_scale(axes.vectors.column(j), 0, std::sqrt(moments.count / axes.values[j]));
  const Matrix white =
      side.projection(axes.vectors, moments.means, context).apply(side.rows(), context);
  Result report = new_report("", moments.count, white.columns());
  const FrameFit rotation = kRotate(white, input, report);
  report_descent(rotation, "; Gaussian sources cannot be told apart", report);
  const Matrix weights = in_usual_order(product(axes.vectors, rotation.frame), moments.products);
  Transform fitted{side.projection(weights, moments.means, context),
                   {},
                   linear_decoder(loadings(moments.products, weights), moments.means, context),
                   std::move(report)};
  side.restore_order(fitted.x, &fitted.decoder);
  return fitted;
}

}  // namespace

std::vector<TransformMethod> independent_methods() {
  const OptionSpecs shared = {
      components_option("How many leading principal directions to unmix. Unless set, all."),
      standardise_option("false"),
      choice_option("contrast", {"log_cosh", "gaussian", "kurtosis"},
                    "FastICA's measure of non-Gaussianity.")};
  const OptionSpec bandwidth = {"bandwidth", OptionType::real,
                                "1",         "Of the Gaussian kernel on sources of variance 1.",
                                0.01,        100};
  return {{{"fast_ica", "Independent components by a fixed-point iteration.",
            shared + OptionSpecs{steps_option("500")}},
           false,
           fit_independent<by_fixed_point>},
          {{"kernel_ica", "Independent components that minimise HSIC, started from FastICA's.",
            shared + OptionSpecs{bandwidth, steps_option("200")}},
           false,
           fit_independent<by_hsic>}};
}

}  // namespace causant::component
