#include "causal/direction/learned/triple_classifier.hpp"

#include "base/parallel.hpp"
#include "causal/direction/generator/triples.hpp"

namespace causant::direction {
namespace {

constexpr std::size_t kTripleInputs = 2 * TripleFeatures::kCount;

std::vector<double> triple_features(const std::array<Draws, 3>& triple, const TripleWaves& waves,
                                    const Context& context) {
  Matrix columns(triple[0].size(), 3);
  for (std::size_t j = 0; j < 3; ++j) std::ranges::copy(triple[j], columns.column(j).begin());
  return TripleFeatures(columns, waves, context).of(0, 1, 2);
}

// Each hypothesis from its own sample, so that swapping the variables swaps them exactly.
std::vector<double> pair_features(const Pair& pair, const TripleWaves& waves,
                                  const Context& context) {
  std::vector<double> both;
  for (const Sample* sample : {&pair.forward, &pair.backward}) {
    const std::vector<double> own =
        triple_features({sample->cause, sample->effect, Draws(pair.size(), 0.0)}, waves, context);
    both.insert(both.end(), own.begin(), own.begin() + TripleFeatures::kCount);
  }
  return both;
}

Examples synthetic_triples(const Settings& settings, const Context& context) {
  const std::uint64_t seed = context.seed();
  const std::vector<const Recipe*> chosen = chosen_recipes(settings);
  for (const Recipe* recipe : chosen) {
    if (recipe->effect) continue;
    fail(Status::invalid_argument, "option 'recipes': ", recipe->name, " cannot make triples");
  }
  Examples examples;
  examples.labels.resize(settings.integer("pairs"));
  for (std::size_t index = 0; index < examples.size(); ++index) {
    context.check_cancel();
    examples.labels[index] = TripleDesign(seed, index).relation();
  }
  examples.triple = [=, rows = synthetic_rows(settings, seed)](std::size_t index) {
    return TripleDesign(seed, index).draw(*chosen[index % chosen.size()], rows(index));
  };
  return examples;
}

std::unique_ptr<Learned> train_triple(const Examples& examples, const Settings& settings,
                                      const Context& context) {
  context.require_memory(8.0 * kTripleInputs * examples.size(), "training rcc_graph",
                         "use fewer pairs");
  TripleWaves waves(RandomStream(context.seed(), "waves of triples"));
  Matrix features(kTripleInputs, examples.size());
  const auto embed = [&](std::size_t index) {
    std::ranges::copy(examples.triple ? triple_features(examples.triple(index), waves, context)
                                      : pair_features(examples.pair(index), waves, context),
                      features.column(index).begin());
  };
  parallel_for(context, examples.size(), embed, "embedding triples");
  return std::make_unique<TripleClassifier>(
      std::move(waves), TwinNetworks(std::move(features), examples, "triple", settings, context));
}

std::unique_ptr<Learned> load_triple(const Fields& saved, std::size_t labels) {
  return std::make_unique<TripleClassifier>(TripleWaves(saved),
                                            TwinNetworks(saved, TripleFeatures::kCount, labels));
}

}  // namespace

std::vector<double> TripleClassifier::probabilities(const Pair& pair,
                                                    const Context& context) const {
  return networks_.probabilities(features(pair, context));
}

std::vector<double> TripleClassifier::features(const Pair& pair, const Context& context) const {
  return pair_features(pair, waves_, context);
}

Fields TripleClassifier::save() const {
  Fields saved = networks_.save();
  saved.set("waves", waves_.numbers());
  return saved;
}

Learner rcc_graph_learner() {
  OptionSpecs synthetic = synthetic_options("wide,natural,process,rcc", "40000");
  std::erase_if(synthetic, [](const OptionSpec& spec) { return spec.key == "labels"; });
  return {{"rcc_graph", "For the search rcc: networks that label a pair beside a third variable.",
           TwinNetworks::options("4000", "0.1") + synthetic},
          true,
          train_triple,
          load_triple,
          synthetic_triples};
}

}  // namespace causant::direction
