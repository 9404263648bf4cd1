#include "dependence/measures/rdc.hpp"

#include <cmath>

#include "dependence/measures/canonical_pair.hpp"
#include "kernel/principal_features.hpp"

namespace causant {
namespace {

class Rdc final : public Measure {
 public:
  explicit Rdc(Settings settings) : settings_(std::move(settings)) {}

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose purpose,
                                    const Context& context) const override {
    const Points points(variable, Reading::ranks);
    Result notes;
    Matrix features = points.numbers.columns() == 0 ? group_contrasts(points, context)
                                                    : components(points, notes, context);
    auto made = std::make_unique<GramVariable>(
        CentredGram(std::move(features), detail_for(purpose, false), context), variable);
    made->notes = std::move(notes);
    return made;
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                             const Context& context) const override {
    return canonical_pair(x, y, cross, context);
  }

 private:
  Matrix components(const Points& points, Result& notes, const Context& context) const {
    const auto chosen = [&](std::string_view key, std::size_t fallback) {
      return settings_.has(key) ? static_cast<std::size_t>(settings_.integer(key)) : fallback;
    };
    const bool is_published = settings_.flag("published");
    const std::size_t columns = points.numbers.columns();
    const std::size_t width = columns + (points.group_count > 0);
    const std::size_t count = chosen("features", is_published ? 20 : std::min(20 * width, 100UL));
    const std::size_t most = chosen(
        "components",
        is_published ? count : std::clamp(points.rows() / 6, 1UL, std::min(5 * width, 30UL)));
    // The thesis has exp(-γ d²) with γ = 1 / (6 columns).
    const double usual = std::sqrt(columns * (is_published ? 3 : 1 / 36.0));
    const double bandwidth = settings_.has("bandwidth") ? settings_.real("bandwidth") : usual;
    notes.set("bandwidth", bandwidth);
    notes.set("features", count);
    context.require_memory(32.0 * count * (count + 1024), "the features' covariance",
                           "ask for fewer features");
    const FourierMap map(points, Profile::gaussian, std::ldexp(bandwidth, -points.exponent), count,
                         context.seed());
    return principal_features(points, map, most, is_published ? 1e-14 : 1e-6, context);
  }

  Settings settings_;
};

}  // namespace

MeasureMethod rdc_method() {
  OptionSpecs options = {
      {"features", OptionType::integer, "",
       "How many random features of the ranks. Unless set, 20 for each column, up to 100.", 1,
       2000},
      {"components", OptionType::integer, "",
       "How many of their principal components are correlated. Unless set, 5 for each column, up "
       "to 30 and to a sixth of the rows.",
       1, 2000},
      {"bandwidth", OptionType::real, "",
       "The features' length scale, on ranks over n. Unless set, √columns / 6.", 1e-6, 1e3},
      {"published", OptionType::flag, "false",
       "Starts from the thesis's settings: 20 features, all components, bandwidth √(3 columns)."},
  };
  return {{"rdc",
           "Randomised dependence coefficient, from 0 to 1: the largest correlation between "
           "smooth functions of the ranks.",
           std::move(options)},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<Rdc>(settings);
          }};
}

}  // namespace causant
