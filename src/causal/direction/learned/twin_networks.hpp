// Networks that label an example from the features of its two hypotheses, forward and backward.
#pragma once

#include "base/context.hpp"
#include "base/settings.hpp"
#include "causal/direction/learned/examples.hpp"
#include "learn/network.hpp"

namespace causant::direction {

class TwinNetworks {
 public:
  // networks, width, steps, jitter and doubt.
  static OptionSpecs options(const char* default_steps, const char* default_jitter);

  // One column of `features` for each example. `name` keys the random streams.
  TwinNetworks(Matrix features, const Examples& examples, std::string_view name,
               const Settings& settings, const Context& context);
  // Checks it against the numbers of features of one hypothesis, and of labels.
  TwinNetworks(const Fields& saved, std::size_t features, std::size_t labels);

  // From the features of both hypotheses.
  std::vector<double> probabilities(std::vector<double> both) const;
  Fields save() const;

 private:
  // Brings each feature near the range that training saw.
  void scale(std::span<double> both) const;

  std::vector<double> means_;
  std::vector<double> deviations_;
  std::vector<Network> networks_;
};

}  // namespace causant::direction
