// Scores that are linear in the features of a row: ridge, Gaussian processes and logistic.
#pragma once

#include "learn/predictors/learner.hpp"
#include "learn/row_features.hpp"

namespace causant::predictors {

// row_feature_options() less `precision`, and with `standardise` unset.
OptionSpecs feature_model_options(std::string default_kernel);
OptionSpec intercept_option();

// Whether some term of the options' kernel has this parameter.
bool kernel_is_given(const Settings& settings, std::string_view parameter);
// The map that those options ask for. Sets `standardised`.
RowFeatures fit_map(const Table& x, const Settings& settings, const Context& context,
                    Result& description);

struct Coefficients {
  Matrix weights;  // Features by outputs.
  std::vector<double> intercepts;
};

class FeatureModel : public Learner {
 public:
  FeatureModel(RowFeatures map, Coefficients coefficients)
      : map_(std::move(map)), coefficients_(std::move(coefficients)) {}
  FeatureModel(const Fields& saved, std::size_t outputs);
  static LearnerPtr load(const Fields& saved, std::size_t outputs);

  const Inputs& inputs() const override { return map_.inputs(); }
  Matrix scores(const Table& matched, const Context& context) const override;
  Fields save() const override;

  // The map and, if that is linear, `terms`, `coefficients` and `intercepts` in the data's units.
  void describe(const Targets& targets, Result& description) const;

 protected:
  const RowFeatures& map() const { return map_; }

 private:
  RowFeatures map_;
  Coefficients coefficients_;
};

}  // namespace causant::predictors
