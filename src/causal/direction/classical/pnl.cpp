#include "causal/direction/classical/pnl.hpp"

#include "causal/direction/classical/residual_test.hpp"
#include "learn/spline_models.hpp"

namespace causant::direction {
namespace {

Finder pnl_finder(const Settings& settings) {
  return [test = ResidualTest(settings)](const Pair& pair, const Context& context) {
    const auto tail = [&](const Sample& sample) {
      const Spline spline(sample.cause, Spline::intervals_for(sample.size()));
      if (fits_exactly(spline, sample)) return Tail();
      return test(sample, fit_warped(spline, sample.effect, context).noise, context);
    };
    return contrast_of_tails(tail(pair.forward), tail(pair.backward));
  };
}

}  // namespace

DirectionMethod pnl_method() {
  return {{"pnl",
           "Post-nonlinear: additive noise, seen through an unknown monotone distortion.",
           {ResidualTest::option()}},
          pnl_finder};
}

}  // namespace causant::direction
