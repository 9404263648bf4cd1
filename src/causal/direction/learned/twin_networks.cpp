#include "causal/direction/learned/twin_networks.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "causal/direction/learned/twin_outputs.hpp"
#include "learn/descent.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

// A hypothesis's own features, then its rival's, in a row for each hypothesis.
void write_inputs(std::span<const double> both, View rows) {
  const std::size_t half = both.size() / 2;
  for (std::size_t j = 0; j < half; ++j) {
    rows(0, j) = rows(1, half + j) = both[j];
    rows(1, j) = rows(0, half + j) = both[half + j];
  }
}

Network train_one(std::size_t number, ConstView features, const Examples& examples,
                  std::string_view name, const Settings& settings, const Context& context) {
  constexpr std::size_t kBatch = 128;
  const int size = features.rows;
  const int width = settings.integer("width");
  const int outputs = output_count(examples.label_count());
  const double jitter = settings.real("jitter") * std::sqrt(12.0);
  const double doubt = settings.real("doubt");
  Network network({size, width, (width + 1) / 2, outputs}, Network::Output::linear,
                  RandomStream(context.seed(), concat(name, " network"), number));
  const auto add_gradient = [&](RandomStream& random, std::span<Array<double>> gradients) {
    Matrix inputs(2 * kBatch, size);
    std::array<Relation, kBatch> labels{};
    std::vector<double> both(size);
    for (std::size_t k = 0; k < kBatch; ++k) {
      const std::size_t index = random.below(examples.size());
      labels[k] = examples.labels[index];
      for (std::size_t j = 0; j < both.size(); ++j) {
        both[j] = features(j, index) + jitter * (random.bits() * 0x1p-32 - 0.5);
      }
      write_inputs(both, inputs.view().row_range(2 * k, 2 * k + 2));
    }
    const Network::Activations pass = network.forward(std::move(inputs));
    network.backward(pass, twin_gradient(pass.back(), labels, 1.0 / kBatch, doubt), gradients[0]);
  };
  const Descent descent{static_cast<std::size_t>(settings.integer("steps")), 1, 3e-3, 0.1};
  descend(std::array{&network}, descent, concat(name, " batches ", number), add_gradient, context);
  return network;
}

}  // namespace

OptionSpecs TwinNetworks::options(const char* default_steps, const char* default_jitter) {
  return {{"networks", OptionType::integer, "4", "How many networks are averaged.", 1, 100},
          {"width", OptionType::integer, "64", "Units in the first layer.", 1, 1024},
          {"steps", OptionType::integer, default_steps, "Steps of descent, on 128 pairs each.", 1},
          {"jitter", OptionType::real, default_jitter,
           "Noise added to the evidence in training, so that no fine detail is relied on.", 0, 4},
          doubt_option()};
}

TwinNetworks::TwinNetworks(Matrix features, const Examples& examples, std::string_view name,
                           const Settings& settings, const Context& context)
    : means_(features.rows() / 2),
      deviations_(means_.size()),
      networks_(settings.integer("networks")) {
  const std::size_t half = means_.size();
  const double count = 2.0 * features.columns();
  for (std::size_t example = 0; example < features.columns(); ++example) {
    for (std::size_t j = 0; j < features.rows(); ++j) {
      means_[j % half] += features(j, example) / count;
      deviations_[j % half] += features(j, example) * features(j, example) / count;
    }
  }
  for (std::size_t j = 0; j < half; ++j) {
    deviations_[j] = std::sqrt(std::max(deviations_[j] - means_[j] * means_[j], 1e-4));
  }
  for (std::size_t index = 0; index < examples.size(); ++index) scale(features.column(index));
  parallel_for(context, networks_.size(), [&](std::size_t number) {
    networks_[number] = train_one(number, features, examples, name, settings, context);
  });
}

TwinNetworks::TwinNetworks(const Fields& saved, std::size_t features, std::size_t labels)
    : means_(saved.numbers<double>("means", features)),
      deviations_(saved.numbers<double>("deviations", features)) {
  if (std::ranges::min(deviations_) <= 0) fail_damaged("a deviation is not positive");
  for (const Fields& network : saved.parts("networks")) {
    if (networks_.emplace_back(network, Network::Output::linear, 2 * features).outputs() !=
        output_count(labels)) {
      fail_damaged("a network does not suit its labels");
    }
  }
  if (networks_.empty()) fail_damaged("it has no networks");
}

void TwinNetworks::scale(std::span<double> both) const {
  constexpr double kFarthest = 4;
  for (std::size_t j = 0; j < both.size(); ++j) {
    const std::size_t k = j < means_.size() ? j : j - means_.size();
    both[j] = std::clamp((both[j] - means_[k]) / deviations_[k], -kFarthest, kFarthest);
  }
}

std::vector<double> TwinNetworks::probabilities(std::vector<double> both) const {
  scale(both);
  Matrix inputs(2, both.size());
  write_inputs(both, inputs);
  // A row at a time, so that swapping the hypotheses swaps the answers exactly.
  std::array<Matrix, 2> outputs;
  for (const std::size_t side : {0, 1}) {
    const Matrix row(inputs.view().row_range(side, side + 1));
    outputs[side] = Matrix(1, networks_.front().outputs(), 0.0);
    for (const Network& network : networks_) {
      add_scaled(network.apply(row).cells(), 1.0 / networks_.size(), outputs[side].cells());
    }
  }
  return softmax(twin_logits(outputs[0], outputs[1]));
}

Fields TwinNetworks::save() const {
  std::vector<Fields> networks;
  networks.reserve(networks_.size());
  for (const Network& network : networks_) networks.push_back(network.save());
  Fields saved;
  saved.set("means", means_);
  saved.set("deviations", deviations_);
  saved.set("networks", std::move(networks));
  return saved;
}

}  // namespace causant::direction
