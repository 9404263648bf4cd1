// Networks that weigh the evidence of the classical methods and of the margins.
#include <cmath>

#include "base/parallel.hpp"
#include "causal/direction/learned/evidence.hpp"
#include "causal/direction/learned/learner.hpp"
#include "causal/direction/learned/twin_outputs.hpp"
#include "learn/descent.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

constexpr std::size_t kInputs = 2 * kEvidenceCount;

// Brings each piece of evidence near the range that training saw.
struct Scaling {
  std::vector<double> means;
  std::vector<double> deviations;

  // One column for each example.
  explicit Scaling(ConstView evidence) : means(kEvidenceCount), deviations(kEvidenceCount) {
    const double count = 2.0 * evidence.columns;
    for (std::size_t example = 0; example < evidence.columns; ++example) {
      for (std::size_t j = 0; j < kInputs; ++j) {
        means[j % kEvidenceCount] += evidence(j, example) / count;
        deviations[j % kEvidenceCount] += evidence(j, example) * evidence(j, example) / count;
      }
    }
    for (std::size_t j = 0; j < kEvidenceCount; ++j) {
      deviations[j] = std::sqrt(std::max(deviations[j] - means[j] * means[j], 1e-4));
    }
  }
  explicit Scaling(const Fields& saved)
      : means(saved.numbers<double>("means", kEvidenceCount)),
        deviations(saved.numbers<double>("deviations", kEvidenceCount)) {
    if (std::ranges::min(deviations) <= 0) fail_damaged("a deviation is not positive");
  }

  void apply(std::span<double> both) const {
    constexpr double kFarthest = 4;
    for (std::size_t j = 0; j < kInputs; ++j) {
      const std::size_t k = j % kEvidenceCount;
      both[j] = std::clamp((both[j] - means[k]) / deviations[k], -kFarthest, kFarthest);
    }
  }
};

// A hypothesis's own evidence, then its rival's.
void write_inputs(std::span<const double> both, std::size_t side, Matrix& inputs, std::size_t row) {
  for (std::size_t j = 0; j < kInputs; ++j) {
    inputs(row, j) = both[(j + side * kEvidenceCount) % kInputs];
  }
}

class EvidenceNetworks : public Learned {
 public:
  EvidenceNetworks(Scaling scaling, std::vector<Network> networks)
      : scaling_(std::move(scaling)), networks_(std::move(networks)) {}

  std::vector<double> probabilities(const Pair& pair, const Context& context) const override {
    std::vector<double> both = evidence_of(pair, context);
    scaling_.apply(both);
    std::array<Matrix, 2> outputs;
    for (const std::size_t side : {0, 1}) {
      Matrix inputs(1, kInputs);
      write_inputs(both, side, inputs, 0);
      outputs[side] = Matrix(1, networks_.front().outputs(), 0.0);
      for (const Network& network : networks_) {
        add_scaled(network.apply(inputs).cells(), 1.0 / networks_.size(), outputs[side].cells());
      }
    }
    return softmax(twin_logits(outputs[0], outputs[1]));
  }

  std::vector<double> features(const Pair& pair, const Context& context) const override {
    return evidence_of(pair, context);
  }

  Fields save() const override {
    std::vector<Fields> networks;
    networks.reserve(networks_.size());
    for (const Network& network : networks_) networks.push_back(network.save());
    Fields saved;
    saved.set("means", scaling_.means);
    saved.set("deviations", scaling_.deviations);
    saved.set("networks", std::move(networks));
    return saved;
  }

 private:
  Scaling scaling_;
  std::vector<Network> networks_;
};

Network train_one(std::size_t number, ConstView evidence, const Examples& examples,
                  const Settings& settings, const Context& context) {
  constexpr std::size_t kBatch = 128;
  const int width = settings.integer("width");
  const int outputs = output_count(examples.label_count());
  const double jitter = settings.real("jitter") * std::sqrt(12.0);
  const double doubt = settings.real("doubt");
  Network network({kInputs, width, (width + 1) / 2, outputs}, Network::Output::linear,
                  RandomStream(context.seed(), "evidence network", number));
  const auto add_gradient = [&](RandomStream& random, std::span<Array<double>> gradients) {
    Matrix inputs(2 * kBatch, kInputs);
    std::array<Relation, kBatch> labels{};
    std::array<double, kInputs> both{};
    for (std::size_t k = 0; k < kBatch; ++k) {
      const std::size_t index = random.below(examples.size());
      labels[k] = examples.labels[index];
      for (std::size_t j = 0; j < kInputs; ++j) {
        both[j] = evidence(j, index) + jitter * (random.bits() * 0x1p-32 - 0.5);
      }
      for (const std::size_t side : {0, 1}) write_inputs(both, side, inputs, 2 * k + side);
    }
    const Network::Activations pass = network.forward(std::move(inputs));
    network.backward(pass, twin_gradient(pass.back(), labels, 1.0 / kBatch, doubt), gradients[0]);
  };
  const Descent descent{static_cast<std::size_t>(settings.integer("steps")), 1, 3e-3, 0.1};
  descend(std::array{&network}, descent, concat("evidence batches ", number), add_gradient,
          context);
  return network;
}

std::unique_ptr<Learned> train(const Examples& examples, const Settings& settings,
                               const Context& context) {
  context.require_memory(8.0 * kInputs * examples.size(), "training evidence", "use fewer pairs");
  Matrix evidence(kInputs, examples.size());
  const auto gather = [&](std::size_t index) {
    std::ranges::copy(evidence_of(examples.pair(index), context), evidence.column(index).begin());
  };
  parallel_for(context, examples.size(), gather, "gathering evidence");
  Scaling scaling(evidence);
  for (std::size_t index = 0; index < examples.size(); ++index)
    scaling.apply(evidence.column(index));
  std::vector<Network> networks(settings.integer("networks"));
  parallel_for(context, networks.size(), [&](std::size_t number) {
    networks[number] = train_one(number, evidence, examples, settings, context);
  });
  return std::make_unique<EvidenceNetworks>(std::move(scaling), std::move(networks));
}

std::unique_ptr<Learned> load(const Fields& saved, std::size_t labels) {
  std::vector<Network> networks;
  for (const Fields& network : saved.parts("networks")) {
    if (networks.emplace_back(network, Network::Output::linear, kInputs).outputs() !=
        output_count(labels)) {
      fail_damaged("a network does not suit its labels");
    }
  }
  if (networks.empty()) fail_damaged("it has no networks");
  return std::make_unique<EvidenceNetworks>(Scaling(saved), std::move(networks));
}

}  // namespace

Learner evidence_learner() {
  return {
      {"evidence", "Networks that weigh the evidence of the classical methods and of the margins.",
       OptionSpecs{
           {"networks", OptionType::integer, "4", "How many networks are averaged.", 1, 100},
           {"width", OptionType::integer, "64", "Units in the first layer.", 1, 1024},
           {"steps", OptionType::integer, "4000", "Steps of descent, on 128 pairs each.", 1},
           {"jitter", OptionType::real, "0.25",
            "Noise added to the evidence in training, so that no fine detail is relied on.", 0, 4},
           doubt_option()} +
           synthetic_options("wide,natural,process,wide,natural,process,rcc", "84000")},
      true,
      train,
      load};
}

}  // namespace causant::direction
