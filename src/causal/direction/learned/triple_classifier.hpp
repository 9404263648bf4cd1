// The classifier behind the search rcc: it labels two variables in the context of a third.
#pragma once

#include "causal/direction/learned/learner.hpp"
#include "causal/direction/learned/triple_features.hpp"
#include "causal/direction/learned/twin_networks.hpp"

namespace causant::direction {

// A plain pair is read with no context.
class TripleClassifier final : public Learned {
 public:
  TripleClassifier(TripleWaves waves, TwinNetworks networks)
      : waves_(std::move(waves)), networks_(std::move(networks)) {}

  const TripleWaves& waves() const { return waves_; }
  const TwinNetworks& networks() const { return networks_; }

  std::vector<double> probabilities(const Pair& pair, const Context& context) const override;
  std::vector<double> features(const Pair& pair, const Context& context) const override;
  Fields save() const override;

 private:
  TripleWaves waves_;
  TwinNetworks networks_;
};

}  // namespace causant::direction
