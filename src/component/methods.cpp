#include "component/methods.hpp"

#include <array>

namespace causant::component {
namespace {

// A linear kernel has no use for these.
Options with_implied_kernel(Options options, const TransformMethod& method) {
  constexpr std::array kNonlinear = {"features",    "feature_map", "bandwidth", "bandwidth_x",
                                     "bandwidth_y", "per_column",  "scale"};
  const auto kernel = std::ranges::find(method.options, "kernel", &OptionSpec::key);
  const auto is_given = [&](const char* key) { return options.values.contains(key); };
  if (kernel != method.options.end() && std::ranges::any_of(kNonlinear, is_given))
    options.values.try_emplace("kernel", std::string("gaussian"));
  return options;
}

Table column_range(const Table& table, std::size_t begin, std::size_t end) {
  return Table({table.columns().begin() + begin, table.columns().begin() + end});
}

std::pair<Table, Table> usable_pair(const Table& x, const Table& y, const Context& context) {
  if (x.width() == 0 || y.width() == 0)
    fail(Status::bad_data, x.width() ? "y" : "x", " has no columns");
  if (x.rows() != y.rows())
    fail(Status::bad_data, "x has ", x.rows(), " rows, but y has ", y.rows());
  if (!context.drops_missing()) {
    x.refuse_missing("x");
    y.refuse_missing("y");
  }
  const Table both = usable_rows(side_by_side(x, y), "x", 2, context);
  return {column_range(both, 0, x.width()), column_range(both, x.width(), both.width())};
}

}  // namespace

const std::vector<TransformMethod>& transform_methods() {
  static const std::vector<TransformMethod> table = [] {
    std::vector<TransformMethod> rows;
    for (const auto part :
         {principal_methods, canonical_methods, independent_methods, supervised_methods}) {
      std::ranges::move(part(), std::back_inserter(rows));
    }
    return rows;
  }();
  return table;
}

TransformPtr fit(const Table& x, const Table* y, std::string_view name, const Options& options) {
  const TransformMethod& method =
      method_named(transform_methods(), name.empty() ? "pca" : name, "transform");
  const Settings settings(with_implied_kernel(options, method), method.options, method.name);
  const Context context(options);
  if (method.takes_y != (y != nullptr))
    fail(Status::invalid_argument, method.name, y ? " takes no y" : " needs y");
  const auto [left, right] =
      y ? usable_pair(x, *y, context) : std::pair(usable_rows(x, "x", 2, context), Table());
  if (left.is_constant()) fail(Status::bad_data, "x is constant, so it has no components");
  if (y && right.is_constant())
    fail(Status::bad_data, "y is constant: it has one class or value only, and ", method.name,
         " needs two");
  if (const std::size_t count = wanted_components(settings); count >= left.rows()) {
    fail(Status::invalid_argument, "option 'components' is ", count, ", but ", left.rows(),
         " rows hold at most ", left.rows() - 1);
  }
  Transform fitted = method.fit({left, right, settings, context});
  fitted.report.set("method", method.name);
  record_settings(settings, context, fitted.report);
  return std::make_shared<const Transform>(std::move(fitted));
}

OptionSpecs linear_or_kernel_options(std::initializer_list<std::string_view> sides) {
  OptionSpecs specs = row_feature_options("linear", sides);
  std::ranges::find(specs, "kernel", &OptionSpec::key)->meaning +=
      " Setting features or a bandwidth makes the default gaussian.";
  return specs;
}

OptionSpec standardise_option(const char* fallback) {
  return {"standardise", OptionType::flag, fallback,
          "Gives each numeric column a mean of 0 and a variance of 1 first."};
}

OptionSpec steps_option(const char* fallback) {
  return {"steps", OptionType::integer, fallback, "The most steps of a descent or an iteration.",
          1};
}

Scaling chosen_scaling(const Settings& settings) {
  return settings.flag("standardise") ? Scaling::standardise : Scaling::centre;
}

void report_descent(const FrameFit& fit, std::string_view hint, Result& report) {
  report.set("steps", fit.steps);
  report.set("converged", fit.converged);
  if (!fit.converged) report.warn(concat("the fit did not converge: raise 'steps'", hint));
}

void add_notes(const Result& notes, Result& report) {
  for (const auto& [key, value] : notes.entries()) report.set(key, value);
}

}  // namespace causant::component
