// The ways to get a model besides writing its equations: fitting, coefficients, and at random.
#pragma once

#include "base/method.hpp"
#include "causal/sem/model.hpp"

namespace causant::sem {

struct FitMethod : MethodInfo {
  bool is_curved;
};
const std::vector<FitMethod>& fit_methods();
Model fit(const Table& data, std::string_view method, const Options& options);

struct CreateMethod : MethodInfo {
  std::string (*equations)(const Settings& settings, const Context& context);
};
const std::vector<CreateMethod>& create_methods();
Model create(std::string_view method, const Options& options);

}  // namespace causant::sem
