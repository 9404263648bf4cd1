#include "causal/direction/classical/loci.hpp"

#include <cmath>

#include "causal/direction/classical/residual_test.hpp"
#include "causal/direction/shape.hpp"
#include "learn/spline_models.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

Finder loci_finder(const Settings& settings) {
  const double degrees = settings.text("noise") == "student" ? settings.real("degrees") : HUGE_VAL;
  return [degrees, criterion = settings.text("criterion"), test = ResidualTest(settings)](
             const Pair& pair, const Context& context) {
    const auto spline_of = [](const Sample& sample) {
      return Spline(sample.cause, Spline::intervals_for(sample.size()));
    };
    const auto tail = [&](const Sample& sample) {
      const Spline spline = spline_of(sample);
      if (fits_exactly(spline, sample)) return Tail();
      return test(sample, fit_location_scale(spline, sample.effect, degrees, context).noise,
                  context);
    };
    const auto loss = [&](const Sample& sample) {
      const LocationScaleFit fit =
          fit_location_scale(spline_of(sample), sample.effect, degrees, context);
      if (criterion == "likelihood") return fit.log_loss;
      return entropy_of(sample.cause) + entropy_of(fit.noise) + sum(fit.log_scales) / sample.size();
    };
    return criterion == "independence"
               ? contrast_of_tails(tail(pair.forward), tail(pair.backward))
               : difference_of_losses(loss(pair.forward), loss(pair.backward));
  };
}

}  // namespace

DirectionMethod loci_method() {
  return {{"loci",
           "Location-scale noise: the cause sets both the effect's centre and its spread.",
           {choice_option("criterion", {"entropy", "independence", "likelihood"},
                          "Compare the entropies of cause and noise, the p-values of their "
                          "independence, or the likelihoods of the effect given the cause."),
            choice_option("noise", {"student", "gaussian"}, "The likelihood that is fitted."),
            {"degrees", OptionType::real, "5", "The degrees of freedom of Student's t.", 1, 200},
            ResidualTest::option()}},
          loci_finder};
}

}  // namespace causant::direction
