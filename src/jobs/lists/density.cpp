#include "copula/model/as_density.hpp"
#include "copula/model/fitting.hpp"
#include "copula/model/operations.hpp"
#include "density/multivariate/operations.hpp"
#include "jobs/densities.hpp"
#include "jobs/lists/entries.hpp"
#include "jobs/lists/loaders.hpp"

namespace causant {

void list_density_methods(MethodEntries& entries) {
  entries.add("density", density::estimators());
  for (const MethodInfo& operation : density::operations()) {
    if (!find_method(copula::operations(), operation.name))
      entries.rows.push_back({"operation", operation});
  }
  entries.add_call({"condition", "The distribution of some columns, given others.",
                    density::conditioning_options()});
}

density::DensityPtr fit_density(const Table& data, std::string_view method,
                                const Options& options) {
  if (const density::Estimator* row = find_method(density::estimators(), method))
    return density::estimate(data, *row, options);
  if (method.empty() || find_method(copula::fit_methods(), method))
    return copula::as_density(copula::fit(data, method, options));
  std::vector<std::string> known = method_names(copula::fit_methods());
  for (const MethodInfo& row : density::estimators()) known.push_back(row.name);
  fail_unknown_method("density", method, known);
}

std::shared_ptr<const void> load_density(const SavedModel& saved) {
  return saved.body.has("distribution") ? density::load_estimate(saved)
                                        : copula::as_density(copula::load(saved));
}

}  // namespace causant
