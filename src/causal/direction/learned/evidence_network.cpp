// Networks that weigh the evidence of the classical methods and of the margins.
#include "base/parallel.hpp"
#include "causal/direction/learned/evidence.hpp"
#include "causal/direction/learned/learner.hpp"
#include "causal/direction/learned/twin_networks.hpp"

namespace causant::direction {
namespace {

constexpr std::size_t kInputs = 2 * kEvidenceCount;

class EvidenceNetworks : public Learned {
 public:
  explicit EvidenceNetworks(TwinNetworks networks) : networks_(std::move(networks)) {}

  std::vector<double> probabilities(const Pair& pair, const Context& context) const override {
    return networks_.probabilities(evidence_of(pair, context));
  }

  std::vector<double> features(const Pair& pair, const Context& context) const override {
    return evidence_of(pair, context);
  }

  Fields save() const override { return networks_.save(); }

 private:
  TwinNetworks networks_;
};

std::unique_ptr<Learned> train_evidence(const Examples& examples, const Settings& settings,
                                        const Context& context) {
  context.require_memory(8.0 * kInputs * examples.size(), "training evidence", "use fewer pairs");
  Matrix evidence(kInputs, examples.size());
  const auto gather = [&](std::size_t index) {
    std::ranges::copy(evidence_of(examples.pair(index), context), evidence.column(index).begin());
  };
  parallel_for(context, examples.size(), gather, "gathering evidence");
  return std::make_unique<EvidenceNetworks>(
      TwinNetworks(std::move(evidence), examples, "evidence", settings, context));
}

std::unique_ptr<Learned> load_evidence(const Fields& saved, std::size_t labels) {
  return std::make_unique<EvidenceNetworks>(TwinNetworks(saved, kEvidenceCount, labels));
}

}  // namespace

Learner evidence_learner() {
  return {
      {"evidence", "Networks that weigh the evidence of the classical methods and of the margins.",
       TwinNetworks::options("4000", "0.25") +
           synthetic_options("wide,natural,process,wide,natural,process,rcc", "84000")},
      true,
      train_evidence,
      load_evidence};
}

}  // namespace causant::direction
