#include "jobs/lists/entries.hpp"

namespace causant {

const std::vector<MethodFamily>& method_families() {
  static const std::vector<MethodFamily> families = {
      {"measure", "Measures", "measure, test, interval, select, screen and analyze --measure"},
      {"conditional_test", "Conditional tests", "test --given and --test"},
      {"two_sample_test", "Two-sample tests", "two-sample"},
      {"joint_test", "Joint tests", "joint"},
      {"kernel", "Kernels", "--kernel"},
      {"search", "Graph searches", "discover, bootstrap and analyze --search"},
      {"granger_test", "Granger tests", "granger"},
      {"series_test", "Tests of two series", "series-test"},
      {"effect", "Estimators of an effect", "effect"},
      {"sem", "Ways to fit a structural equation model", "fit"},
      {"created_sem", "Structural equation models made without data", "sem"},
      {"direction", "Direction methods", "direction and analyze --direction"},
      {"time", "Methods for the arrow of time", "direction --series"},
      {"classifier", "Classifiers to train", "train"},
      {"recipe", "Recipes for synthetic pairs", "generate and train --recipes"},
      {"density", "Ways to fit a joint distribution", "fit"},
      {"margin", "Margins", "fit --margins"},
      {"pair_copula", "Families of pair copulas", "fit --families and create --family"},
      {"created_copula", "Copulas made from their parameters", "create"},
      {"operation", "Operations of a joint distribution", "apply"},
      {"transform", "Components", "fit"},
      {"transform_operation", "Operations of components", "apply"},
      {"predictor", "Predictors", "fit and distil"},
      {"prediction", "Operations of a predictor", "apply"},
      {"sketch_measure", "Measures from a sketch", "query and --stream"},
      {"sketch_conditional_test", "Conditional tests from a sketch", "query and --stream"},
      {"sketch_two_sample_test", "Two-sample tests from sketches", "query"},
      {"sketch_search", "Graph searches from a sketch", "query and --stream"},
      {"sketch_transform", "Components from a sketch", "query"},
      {"sketch_predictor", "Predictors from a sketch", "query"},
      {"monitor", "Drift monitors", "fit and monitor"},
      {"call", "Options that go with any method", ""},
  };
  return families;
}

}  // namespace causant
