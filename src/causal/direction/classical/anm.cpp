#include "causal/direction/classical/anm.hpp"

#include "causal/direction/classical/discrete_anm.hpp"
#include "causal/direction/classical/residual_test.hpp"
#include "learn/spline_models.hpp"

namespace causant::direction {
namespace {

Finder anm_finder(const Settings& settings) {
  return [test = ResidualTest(settings), kind = settings.text("variables")](
             const Pair& pair, const Context& context) {
    const bool is_discrete = kind == "discrete" || (kind == "auto" && looks_discrete(pair));
    const auto tail = [&](const Sample& sample, const Sample& opposite) {
      if (is_discrete) return discrete_noise_tail(sample, opposite, context);
      if (is_nominal(sample)) {
        fail(Status::bad_data,
             "anm takes unordered categories only when both variables are discrete");
      }
      const Spline spline(sample.cause, Spline::intervals_for(sample.size()));
      return test(sample, residuals_of(sample.effect, spline.smooth(sample.effect).values),
                  context);
    };
    const Tail forward = tail(pair.forward, pair.backward);
    Finding finding = contrast_of_tails(forward, tail(pair.backward, pair.forward));
    finding.details.set("variables", is_discrete ? "discrete" : "continuous");
    return finding;
  };
}

}  // namespace

DirectionMethod anm_method() {
  return {{"anm",
           "Additive noise: a regression, then a test of its residuals against the cause.",
           {ResidualTest::option(),
            choice_option("variables", {"auto", "continuous", "discrete"},
                          "auto is discrete if each variable has labels, or at most 20 equally "
                          "spaced values. Discrete noise is tested by chi-square.")}},
          anm_finder,
          Scores::contrasts,
          true};
}

}  // namespace causant::direction
