// The second half of every noise model: is the fitted noise independent of the cause?
#pragma once

#include "causal/direction/finder.hpp"
#include "dependence/null/choice.hpp"

namespace causant::direction {

class ResidualTest {
 public:
  static OptionSpec option();
  explicit ResidualTest(const Settings& settings);

  // Noise that is zero but for rounding is independent of anything.
  Tail operator()(const Sample& sample, Array<double> noise, const Context& context) const;

 private:
  const MeasureMethod* method_;
  Settings settings_;
  std::shared_ptr<const Measure> measure_;
};

// Each loss is 1 - log p. The keys forward_p_value and backward_p_value come with their logarithms.
Finding contrast_of_tails(Tail forward, Tail backward);

}  // namespace causant::direction
