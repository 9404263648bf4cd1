#include "learn/predictors/feature_model.hpp"

#include "learn/saved_matrix.hpp"
#include "numeric/vector_math.hpp"

namespace causant::predictors {

OptionSpecs feature_model_options(std::string default_kernel) {
  OptionSpecs specs = row_feature_options(std::move(default_kernel));
  std::erase_if(specs, [](const OptionSpec& spec) { return spec.key == "precision"; });
  OptionSpec& standardise = *std::ranges::find(specs, "standardise", &OptionSpec::key);
  standardise.fallback.clear();
  standardise.meaning += " Unless set, it does when no bandwidth is given.";
  return specs;
}

OptionSpec intercept_option() {
  return {"intercept", OptionType::flag, "true", "Adds a constant, which has no penalty."};
}

bool kernel_is_given(const Settings& settings, std::string_view parameter) {
  const KernelChoice choice(settings);
  for (const Kernel::Product& product : choice.kernel().products) {
    for (const KernelTerm& term : product.terms) {
      if (term.parameters.values.contains(parameter)) return true;
    }
  }
  return false;
}

RowFeatures fit_map(const Table& x, const Settings& settings, const Context& context,
                    Result& description) {
  constexpr std::size_t kMostExactRows = 20000;
  const KernelChoice choice(settings);
  const bool by_default = !settings.has("standardise") && !settings.flag("copula") &&
                          !kernel_is_given(settings, "bandwidth");
  description.set("standardised",
                  by_default || (settings.has("standardise") && settings.flag("standardise")));
  RowFeatures map = by_default ? RowFeatures(x, choice, {}, Scaling::standardise, context)
                               : RowFeatures(x, choice, {}, settings, context);
  if (map.map() != RowFeatures::Map::exact) return map;
  const double bytes = 40.0 * x.rows() * x.rows();
  context.require_memory(bytes, "an exact kernel method", "features=1000 needs far less");
  if (x.rows() > kMostExactRows) {
    fail(Status::memory_limit, "an exact kernel method on ", x.rows(), " rows needs ", bytes,
         " bytes, and takes at most ", kMostExactRows, " rows; features=1000 takes any number");
  }
  return map;
}

FeatureModel::FeatureModel(const Fields& saved, std::size_t outputs)
    : map_(saved.part("map")),
      coefficients_{load_matrix(saved, "weights", map_.count(), outputs),
                    saved.numbers<double>("intercepts", outputs)} {}

LearnerPtr FeatureModel::load(const Fields& saved, std::size_t outputs) {
  return std::make_unique<const FeatureModel>(saved, outputs);
}

Fields FeatureModel::save() const {
  Fields saved;
  saved.set("map", std::vector{map_.save()});
  saved.set("weights", saved_cells(coefficients_.weights));
  saved.set("intercepts", coefficients_.intercepts);
  return saved;
}

Matrix FeatureModel::scores(const Table& matched, const Context& context) const {
  Matrix scores = map_.project(matched, coefficients_.weights, context);
  for (std::size_t k = 0; k < scores.columns(); ++k)
    shift_and_scale(scores.column(k), coefficients_.intercepts[k], 1);
  return scores;
}

void FeatureModel::describe(const Targets& targets, Result& description) const {
  map_.describe(description);
  if (map_.map() != RowFeatures::Map::linear) return;
  Grid<double> slopes{{}, map_.count()};
  std::vector<double> intercepts = coefficients_.intercepts;
  for (std::size_t k = 0; k < intercepts.size(); ++k) {
    for (const InputColumn& column : inputs().columns()) {
      for (std::size_t j = column.first; j < column.first + column.width(); ++j) {
        const double slope = coefficients_.weights(j, k) * column.scale;
        slopes.cells.push_back(slope * targets.units[k]);
        intercepts[k] -= slope * column.centre;
      }
    }
    intercepts[k] = targets.centres[k] + targets.units[k] * intercepts[k];
  }
  description.set("terms", inputs().number_names());
  description.set("coefficients", Result::Value(std::move(slopes)));
  description.set("intercepts", std::move(intercepts));
}

}  // namespace causant::predictors
