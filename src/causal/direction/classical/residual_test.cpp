#include "causal/direction/classical/residual_test.hpp"

#include <cmath>

namespace causant::direction {

OptionSpec ResidualTest::option() {
  return {"test", OptionType::method, "hsic",
          "The measure that tests the noise against the cause."};
}

ResidualTest::ResidualTest(const Settings& settings)
    : method_(&method_named(measures(), settings.text("test"), "measure")),
      settings_(settings.inner("test"), method_->options + null_options(), method_->name),
      measure_(method_->make(settings_)) {}

Tail ResidualTest::operator()(const Sample& sample, Array<double> noise,
                              const Context& context) const {
  if (is_rounding_error(noise)) return {};
  const Table cause({numeric_column("cause", sample.cause)});
  const Table residual({numeric_column("noise", std::move(noise))});
  if (residual.is_constant()) return {};
  const auto x = measure_->prepare(cause, Side::x, Purpose::test, context);
  const auto y = measure_->prepare(residual, Side::y, Purpose::test, context);
  const auto pair = measure_->pair(*x, *y, nullptr, context);
  return NullChoice(settings_).judge(*pair, cause, residual, context).tail;
}

Finding contrast_of_tails(Tail forward, Tail backward) {
  // A perfect dependence may have a logarithm of minus infinity.
  const auto loss = [](Tail tail) { return std::min(1 - tail.log_p, 1e300); };
  Finding finding = contrast_of_losses(loss(forward), loss(backward));
  finding.details.set("forward_p_value", forward.p);
  finding.details.set("log_forward_p_value", forward.log_p);
  finding.details.set("backward_p_value", backward.p);
  finding.details.set("log_backward_p_value", backward.log_p);
  return finding;
}

}  // namespace causant::direction
