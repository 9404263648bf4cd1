#include "learn/predictors/kernel_ridge.hpp"

#include <array>

#include "learn/predictors/least_squares.hpp"

namespace causant::predictors {
namespace {

// Below this share of the trace, single precision's rounding would show in the fit.
constexpr double kLeastSinglePenalty = 1e-8;

std::vector<double> candidate_penalties(const LeastSquares& problem, const Settings& settings,
                                        Precision precision) {
  std::vector<double> penalties = settings.reals("penalty");
  if (!penalties.empty()) return penalties;
  const double least = precision == Precision::single ? kLeastSinglePenalty : 1e-10;
  for (int step = -8; std::pow(10, -step / 4.0) > 0.9 * least; ++step)
    penalties.push_back(problem.trace() * std::pow(10, -step / 4.0));
  return penalties;
}

// `tuning` is loo, gcv or, for one penalty, none.
Coefficients tuned_solution(const LeastSquares& problem, std::span<const double> penalties,
                            const std::string& tuning, const Targets& targets,
                            const Context& context, Result& description) {
  std::size_t best = 0;
  description.set("tuning", tuning);
  if (tuning != "none") {
    const Spectrum spectrum = problem.spectrum(context);
    const Matrix errors = tuning == "loo" ? problem.leave_one_out(spectrum, penalties, context)
                                          : problem.generalised_validation(spectrum, penalties);
    std::vector<double> sums(penalties.size());
    for (std::size_t k = 0; k < errors.columns(); ++k) {
      for (std::size_t p = 0; p < sums.size(); ++p) sums[p] += errors(p, k);
    }
    best = std::ranges::min_element(sums) - sums.begin();
    std::vector<double> roots = targets.units;
    for (std::size_t k = 0; k < roots.size(); ++k) roots[k] *= std::sqrt(errors(best, k));
    description.set("validation_errors", std::move(roots));
  }
  description.set("penalty", penalties[best]);
  context.check_cancel();
  return problem.solve(problem.factor(penalties[best]));
}

Precision precision_for(const RowFeatures& map, const Table& x, const Settings& settings,
                        Result& description) {
  const std::vector<double> given = settings.reals("penalty");
  // The trace of Fourier features is at most the number of rows.
  if (settings.text("precision") == "auto" && !given.empty() &&
      std::ranges::min(given) < kLeastSinglePenalty * x.rows()) {
    description.set("precision", std::string("double"));
    return Precision::full;
  }
  return choose_precision(settings, std::array{MappedRows{map, x}}, description);
}

std::string tuning_for(const RowFeatures& map, double rows, const Settings& settings) {
  constexpr double kMostProducts = 2e10;
  if (settings.text("tuning") != "auto") return settings.text("tuning");
  if (settings.reals("penalty").size() == 1) return "none";
  const double count = map.count();
  const bool is_costly = rows * count * count > kMostProducts && rows >= 20 * count;
  return is_costly ? "gcv" : "loo";
}

// The default penalties follow the largest column, so all of them may flatten a small one.
void warn_of_small_columns(const Inputs& inputs, const Table& x, double least_penalty,
                           Result& description) {
  const Inputs standard(x, Scaling::standardise);
  for (std::size_t j = 0; j < x.width(); ++j) {
    const InputColumn& column = inputs.columns()[j];
    if (x[j].constant || column.is_categorical() || !column.knots.empty()) continue;
    const double deviation = column.scale / standard.columns()[j].scale;
    if (least_penalty < 0.01 * x.rows() * deviation * deviation) continue;
    description.warn(concat("column ", in_quotes(column.name),
                            " is so small beside the others that every penalty tried shrinks it; "
                            "set standardise=true, or the penalty"));
  }
}

LearnerPtr fit_kernel_ridge(const Examples& examples, const Settings& settings,
                            const Context& context, Result& description) {
  RowFeatures map = fit_map(examples.x, settings, context, description);
  const Precision precision = precision_for(map, examples.x, settings, description);
  const LeastSquares problem(map, examples, settings.flag("intercept"), precision, context);
  const std::vector<double> penalties = candidate_penalties(problem, settings, precision);
  if (map.map() == RowFeatures::Map::linear && settings.reals("penalty").empty())
    warn_of_small_columns(map.inputs(), examples.x, penalties.back(), description);
  Coefficients fitted =
      tuned_solution(problem, penalties, tuning_for(map, problem.rows(), settings),
                     examples.targets, context, description);
  auto model = std::make_unique<const FeatureModel>(std::move(map), std::move(fitted));
  model->describe(examples.targets, description);
  return model;
}

}  // namespace

OptionSpecs moment_ridge_options() {
  return {{"penalty", OptionType::reals, "",
           "Multiplies the function's squared norm, beside the sum of squared errors. A list is "
           "chosen from; unless set, the list is wide.",
           0},
          intercept_option()};
}

PredictorPtr ridge_from_moments(RowFeatures map, const Moments& moments, Targets targets,
                                const Settings& settings, const Context& context, Result notes) {
  if (map.map() == RowFeatures::Map::exact ||
      moments.means.size() != map.count() + targets.outputs())
    fail(Status::internal, "the moments are not those of the map and the targets");
  if (moments.count < 2) fail(Status::bad_data, "a regression needs 2 rows, not ", moments.count);
  targets.centres.assign(targets.outputs(), 0);
  targets.units.assign(targets.outputs(), 1);
  const LeastSquares problem(moments, map.count(), settings.flag("intercept"));
  const std::vector<double> penalties = candidate_penalties(problem, settings, Precision::full);
  notes.set("n", static_cast<std::int64_t>(moments.count));
  Coefficients fitted = tuned_solution(problem, penalties, penalties.size() > 1 ? "gcv" : "none",
                                       targets, context, notes);
  auto model = std::make_unique<const FeatureModel>(std::move(map), std::move(fitted));
  model->describe(targets, notes);
  record_settings(settings, context, notes);
  return std::make_shared<const Predictor>(method_of_name("ridge"), std::move(targets),
                                           std::move(model), notes);
}

PredictorMethod ridge_method() {
  const OptionSpecs own = {
      choice_option("tuning", {"auto", "loo", "gcv"},
                    "How penalties are judged: by leaving out each row, or by generalised "
                    "cross-validation, which needs no second pass. auto is loo, unless rows times "
                    "features^2 is over 2e10 and there are 20 rows for each feature."),
      row_feature_options().back()};
  return {{"ridge", "Kernel ridge regression, exact or on features, tuned by leave-one-out.",
           moment_ridge_options() + own + feature_model_options("gaussian")},
          Tasks::both,
          Link::nearest,
          fit_kernel_ridge,
          FeatureModel::load};
}

}  // namespace causant::predictors
