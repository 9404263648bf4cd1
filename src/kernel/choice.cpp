#include "kernel/choice.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "kernel/feature_map.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// Each parameter of any kernel, unset: its default is the kernel's own.
OptionSpecs parameter_options() {
  OptionSpecs specs;
  for (const MethodInfo& kernel : kernels()) {
    for (OptionSpec spec : kernel.options) {
      const auto known = std::ranges::find(specs, spec.key, &OptionSpec::key);
      if (known != specs.end()) {
        known->lowest = std::min(known->lowest, spec.lowest);
        continue;
      }
      spec.fallback.clear();
      if (spec.key != "bandwidth") spec.meaning = "A parameter of the kernel.";
      specs.push_back(std::move(spec));
    }
  }
  return specs;
}

}  // namespace

OptionSpecs kernel_options(std::initializer_list<std::string_view> sides) {
  OptionSpecs specs = {{"kernel", OptionType::kernel, "gaussian",
                        "A kernel's name, or a formula such as gaussian+0.5*matern(nu=2.5)."}};
  specs = specs + parameter_options();
  for (const std::string_view side : sides) {
    specs.push_back({concat("kernel_", side), OptionType::kernel, "",
                     concat("The kernel of ", side, " alone.")});
    specs.push_back({concat("bandwidth_", side), OptionType::reals, "",
                     concat("The bandwidth of ", side, " alone."), 1e-300});
  }
  specs.push_back(
      {"copula", OptionType::flag, "false", "Replaces each column by its ranks over n."});
  return specs;
}

OptionSpecs feature_options() {
  return {
      {"features", OptionType::integer, "",
       "Approximates the kernel with this many random features. Unless set, it is exact.", 1, 1e5},
      choice_option("feature_map", {"fourier", "orthogonal", "fastfood", "nystrom"},
                    "Which random features. fourier is also the plain kind of a polynomial or "
                    "arccos kernel.")};
}

KernelChoice::KernelChoice(const Settings& settings, std::initializer_list<std::string_view> sides)
    : reading_(settings.flag("copula") ? Reading::ranks : Reading::values),
      feature_count_(settings.has("features") ? settings.integer("features") : 0) {
  bool is_one_for_all = true;
  for (const std::string_view side : sides) {
    const std::string own = concat("kernel_", side);
    const std::string bandwidth = concat("bandwidth_", side);
    Kernel& kernel = kernels_[std::string(side)] =
        Kernel::of_option(settings.at(settings.has(own) ? own : "kernel"));
    if (settings.has(bandwidth) && !kernel.offer("bandwidth", settings.at(bandwidth))) {
      fail(Status::invalid_argument, "option ", in_quotes(bandwidth),
           " has no use with the kernel ", kernel.formula());
    }
    is_one_for_all &= !settings.has(own) && !settings.has(bandwidth);
  }
  if (is_one_for_all) kernels_[""] = Kernel::of_option(settings.at("kernel"));
  static const OptionSpecs parameters = parameter_options();
  for (const OptionSpec& spec : parameters) {
    if (!settings.has(spec.key)) continue;
    bool is_taken = false;
    for (auto& [side, kernel] : kernels_) is_taken |= kernel.offer(spec.key, settings.at(spec.key));
    if (is_taken) continue;
    fail(Status::invalid_argument, "option ", in_quotes(spec.key), " has no use with the kernel ",
         kernels_.begin()->second.formula());
  }
  if (!settings.has("feature_map") || settings.text("feature_map") == "fourier") return;
  if (feature_count_ == 0)
    fail(Status::invalid_argument, "option 'feature_map' needs 'features', their number");
  directions_ =
      settings.text("feature_map") == "fastfood" ? Directions::fastfood : Directions::orthogonal;
  if (settings.text("feature_map") == "nystrom") directions_.reset();
}

const Kernel& KernelChoice::kernel(std::string_view side) const {
  const auto found = kernels_.find(side);
  if (found != kernels_.end()) return found->second;
  fail(Status::invalid_argument,
       "there is no x or y here: set 'kernel' and 'bandwidth', with no suffix");
}

BoundKernel KernelChoice::bind(const Table& table, std::string_view side,
                               const Context& context) const {
  return bind(kernel(side), table, context);
}

BoundKernel KernelChoice::bind(const Kernel& kernel, const Table& table,
                               const Context& context) const {
  BoundKernel bound(kernel, table, reading_, false, context);
  const RadialKernel* radial = bound.radial();
  if (!radial || radial->points.group_count > 1 || table.is_constant()) return bound;
  if (largest_magnitude(radial->points.numbers.cells()) < 1e-6 * radial->bandwidth) {
    fail(Status::bad_data, "the bandwidth is over a million times the spread of column ",
         in_quotes(table[0].name), ", so the kernel rounds to a constant");
  }
  return bound;
}

Matrix KernelChoice::features(const BoundKernel& kernel, const Table& table,
                              const Context& context) const {
  context.require_memory(16.0 * feature_count_ * (table.rows() + 2 * feature_count_),
                         "the random features",
                         "ask for fewer, or for none, which is exact and needs little memory");
  if (!directions_)
    return nystrom_features(kernel.gram(context), row_order(table), feature_count_, context);
  const BoundKernel::Fill fill = kernel.random_features(feature_count_, *directions_, context);
  Matrix features(table.rows(), feature_count_);
  parallel_blocks(context, table.rows(), 512, [&](std::size_t begin, std::size_t end) {
    fill(begin, features.view().row_range(begin, end));
  });
  return features;
}

}  // namespace causant
