#include "dependence/measures/kernel_choice.hpp"

#include <cmath>

#include "kernel/bandwidth.hpp"
#include "kernel/factor.hpp"
#include "kernel/feature_map.hpp"

namespace causant {

OptionSpecs kernel_options() {
  constexpr double kTiny = 1e-300;
  return {
      choice_option("kernel", {"gaussian", "laplacian", "linear", "delta"},
                    "The kernel of numeric columns. Categorical columns always get delta."),
      {"bandwidth", OptionType::real, "",
       "The kernel's length scale. Unless set, each variable's median distance.", kTiny},
      {"bandwidth_x", OptionType::real, "", "The bandwidth of x alone.", kTiny},
      {"bandwidth_y", OptionType::real, "", "The bandwidth of y alone.", kTiny},
      {"copula", OptionType::flag, "false", "Replaces each column by its ranks over n."},
      {"features", OptionType::integer, "",
       "Approximates the kernel with this many random features. Unless set, it is exact.", 1, 1e5},
      choice_option("feature_map", {"fourier", "nystrom"}, "Which random features."),
      choice_option("engine", {"auto", "tiles"},
                    "auto is the cheapest exact engine; tiles always visits every pair of rows."),
  };
}

KernelChoice::KernelChoice(Settings settings)
    : settings_(std::move(settings)), kernel_(settings_.text("kernel")) {
  const bool has_scale = kernel_ == "gaussian" || kernel_ == "laplacian";
  for (const char* key : {"bandwidth", "bandwidth_x", "bandwidth_y", "features"}) {
    if (has_scale || !settings_.has(key)) continue;
    fail(Status::invalid_argument, "option ", in_quotes(key), " has no use with kernel=", kernel_);
  }
  if (settings_.text("feature_map") != "fourier" && !settings_.has("features")) {
    fail(Status::invalid_argument, "option 'feature_map' needs 'features', their number");
  }
  if (settings_.text("engine") == "tiles" && (kernel_ == "linear" || settings_.has("features"))) {
    fail(Status::invalid_argument, "engine=tiles has no use with features or the linear kernel");
  }
}

double KernelChoice::bandwidth(const Points& points, Side side, Result& notes,
                               const Context& context) const {
  if (side == Side::either && (settings_.has("bandwidth_x") || settings_.has("bandwidth_y"))) {
    fail(Status::invalid_argument,
         "a screen has no x or y: set 'bandwidth' in place of 'bandwidth_x' and 'bandwidth_y'");
  }
  if (points.numbers.columns() == 0) return 1;
  for (const char* key : {side == Side::x ? "bandwidth_x" : "bandwidth_y", "bandwidth"}) {
    if (!settings_.has(key)) continue;
    notes.set("bandwidth", settings_.real(key));
    notes.set("bandwidth_rule", std::string("given"));
    return std::clamp(std::ldexp(settings_.real(key), -points.exponent), 1e-300, 1e300);
  }
  const MedianDistance median = median_distance(points, context);
  notes.set("bandwidth", std::ldexp(median.value, points.exponent));
  notes.set(
      "bandwidth_rule",
      concat(median.skips_zeros ? "median non-zero distance" : "median distance",
             median.rows < points.rows() ? concat(" of a subset of ", median.rows, " rows") : ""));
  return median.value;
}

Matrix KernelChoice::random_features(const Points& points, Profile profile, double bandwidth,
                                     const Context& context) const {
  const std::size_t count = settings_.integer("features");
  context.require_memory(16.0 * count * (points.rows() + 2 * count), "the random features",
                         "ask for fewer, or for none, which is exact and needs little memory");
  if (settings_.text("feature_map") == "fourier")
    return fourier_features(points, profile, bandwidth, count, context);
  return nystrom_features(Gram(points, profile, bandwidth), points.order, count, context);
}

std::unique_ptr<GramVariable> KernelChoice::variable(const Table& table, Side side, Detail detail,
                                                     const Context& context) const {
  const Reading of_numbers = settings_.flag("copula") ? Reading::ranks : Reading::values;
  const Points points(table, kernel_ == "delta" ? Reading::labels : of_numbers);
  if (kernel_ == "linear") {
    auto linear = std::make_unique<GramVariable>(
        CentredGram(linear_factor(points, context), detail, context), table);
    linear->exponent = 2 * points.exponent;
    return linear;
  }
  Result notes;
  const Profile profile = kernel_ == "laplacian" ? Profile::laplacian : Profile::gaussian;
  const double scale = bandwidth(points, side, notes, context);
  const bool is_random = settings_.has("features") && points.numbers.columns() > 0;
  auto made = std::make_unique<GramVariable>(
      is_random ? CentredGram(random_features(points, profile, scale, context), detail, context)
                : CentredGram(points, profile, scale, settings_.text("engine") == "tiles", detail,
                              context),
      table);
  made->notes = std::move(notes);
  return made;
}

}  // namespace causant
