// The table of methods that fit a transform.
#pragma once

#include "component/frames.hpp"
#include "component/from_moments.hpp"
#include "component/side.hpp"

namespace causant::component {

// The tables have the same rows, and no missing cell. y is empty unless the method takes one.
struct FitInput {
  const Table& x;
  const Table& y;
  const Settings& settings;
  const Context& context;
};

struct TransformMethod : MethodInfo {
  bool takes_y;
  Transform (*fit)(const FitInput& input);
};

const std::vector<TransformMethod>& transform_methods();
// Its parts.
std::vector<TransformMethod> principal_methods();
std::vector<TransformMethod> canonical_methods();
std::vector<TransformMethod> independent_methods();
std::vector<TransformMethod> supervised_methods();

// `y` may be null, and an empty method is pca.
TransformPtr fit(const Table& x, const Table* y, std::string_view method, const Options& options);

// row_feature_options(), with a kernel that is linear unless another option needs one that is not.
OptionSpecs linear_or_kernel_options(std::initializer_list<std::string_view> sides = {});
OptionSpec standardise_option(const char* fallback);
OptionSpec steps_option(const char* fallback);
Scaling chosen_scaling(const Settings& settings);

// Sets `steps` and `converged`, and warns unless it did. `hint` ends the warning.
void report_descent(const FrameFit& fit, std::string_view hint, Result& report);
// Copies every value into the report.
void add_notes(const Result& notes, Result& report);

}  // namespace causant::component
