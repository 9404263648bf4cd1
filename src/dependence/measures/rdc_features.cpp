#include "dependence/measures/rdc_features.hpp"

#include <cmath>

#include "kernel/principal_features.hpp"

namespace causant {

OptionSpecs rdc_feature_options() {
  return {
      {"features", OptionType::integer, "",
       "How many random features of the ranks. Unless set, 20 for each column, up to 100.", 1,
       2000},
      {"components", OptionType::integer, "",
       "How many of their principal components are correlated. Unless set, 5 for each column, up "
       "to 30 and to a sixth of the rows.",
       1, 2000},
      {"bandwidth", OptionType::real, "",
       "The features' length scale, on ranks over n. Unless set, the root of the number of "
       "columns, over 6.",
       1e-6, 1e3},
      {"published", OptionType::flag, "false",
       "Starts from the thesis's settings: 20 features, all their components, and gamma = 1 / (6 "
       "columns)."},
  };
}

Matrix rdc_features(const Table& variable, const Settings& settings, Flexibility flexibility,
                    Result& notes, const Context& context) {
  const Points points(variable, Reading::ranks);
  const std::size_t columns = points.numbers.columns();
  if (columns == 0) return group_contrasts(points, context);
  const auto chosen = [&](std::string_view key, std::size_t fallback) {
    return settings.has(key) ? static_cast<std::size_t>(settings.integer(key)) : fallback;
  };
  const bool is_published = settings.flag("published");
  const std::size_t wanted = flexibility.components_per_column *
                             std::min<std::size_t>(columns + (points.group_count > 0), 6);
  const std::size_t count = chosen(
      "features",
      is_published ? 20 : std::clamp<std::size_t>(4 * wanted, 20, std::max(100UL, 2 * wanted)));
  const std::size_t most =
      chosen("components", is_published ? count : std::clamp(points.rows() / 6, 1UL, wanted));
  // The thesis has exp(-γ d²) with γ = 1 / (6 columns).
  const double usual =
      is_published ? std::sqrt(3 * columns) : std::sqrt(columns) / 6 * flexibility.bandwidth_scale;
  const double bandwidth = settings.has("bandwidth") ? settings.real("bandwidth") : usual;
  notes.set("bandwidth", bandwidth);
  notes.set("features", count);
  context.require_memory(32.0 * count * (count + 1024), "the features' covariance",
                         "ask for fewer features");
  const FourierMap map(points, Profile::gaussian, std::ldexp(bandwidth, -points.exponent), count,
                       context.seed());
  return principal_features(points, map, most, is_published ? 1e-14 : 1e-6, context);
}

}  // namespace causant
