// The randomized causation coefficient (Lopez-Paz 2016, section 7.4.1): random kernel mean
// embeddings of both margins and of the joint distribution, then a random forest.
#include <cmath>
#include <numbers>

#include "base/parallel.hpp"
#include "causal/direction/learned/learner.hpp"
#include "learn/forest.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

// Means over the rows of cos(π (a cause + b effect + phase)). A margin's waves have no b.
class Embedding {
 public:
  Embedding(std::size_t count, std::span<const double> scales, RandomStream random) {
    for (const double scale : scales) {
      const auto frequency = [&] { return scale * random.normal() / std::numbers::pi; };
      const auto phase = [&] { return 2 * random.uniform(); };
      for (std::size_t k = 0; k < count; ++k) {
        waves_.insert(waves_.end(), {frequency(), phase(), frequency(), frequency(), phase()});
      }
    }
  }
  explicit Embedding(const Fields& saved) : waves_(saved.numbers<double>("waves")) {
    if (waves_.empty() || waves_.size() % kStride != 0 || largest_magnitude(waves_) > kLargest) {
      fail_damaged("the waves of an embedding are incomplete or too fast");
    }
  }

  std::size_t width() const { return waves_.size() / kStride * 3; }
  const std::vector<double>& waves() const { return waves_; }

  // The cause's margin, the effect's, and the joint: forward, then backward.
  std::vector<double> of(const Pair& pair, const Context& context) const {
    constexpr std::size_t kCosinesPerTask = 1 << 20;
    const std::size_t count = width() / 3;
    std::vector<double> features(2 * width());
    const auto fill = [&](std::size_t k, const Sample& sample, double* own, double* opposite) {
      const double* wave = &waves_[k * kStride];
      const auto mean = [&](double a, double b, double phase) {
        return sum_of_cosines(sample.cause, a, sample.effect, b, phase) / sample.size();
      };
      own[k] = opposite[count + k] = mean(wave[0], 0, wave[1]);
      own[2 * count + k] = mean(wave[2], wave[3], wave[4]);
    };
    parallel_blocks(context, count, block_count(kCosinesPerTask, pair.size()),
                    [&](std::size_t begin, std::size_t end) {
                      for (std::size_t k = begin; k < end; ++k) {
                        fill(k, pair.forward, &features[0], &features[width()]);
                        fill(k, pair.backward, &features[width()], &features[0]);
                      }
                    });
    return features;
  }

  static constexpr double kLargest = 1e6;

 private:
  // A margin's a and phase, then the joint's a, b and phase.
  static constexpr std::size_t kStride = 5;
  std::vector<double> waves_;
};

// Two labels need only the first one's indicator.
std::size_t target_count(std::size_t labels) { return labels == 2 ? 1 : labels; }

class Rcc : public Learned {
 public:
  Rcc(Embedding embedding, Forest forest)
      : embedding_(std::move(embedding)), forest_(std::move(forest)) {}

  std::vector<double> probabilities(const Pair& pair, const Context& context) const override {
    const std::vector<double> both = embedding_.of(pair, context);
    std::vector<double> forward = shares(std::span(both).first(embedding_.width()));
    std::vector<double> backward = shares(std::span(both).last(embedding_.width()));
    std::swap(backward[0], backward[1]);
    for (std::size_t k = 0; k < forward.size(); ++k) forward[k] = (forward[k] + backward[k]) / 2;
    return forward;
  }

  std::vector<double> features(const Pair& pair, const Context& context) const override {
    return embedding_.of(pair, context);
  }

  Fields save() const override {
    Fields saved = forest_.save();
    saved.set("waves", embedding_.waves());
    return saved;
  }

 private:
  std::vector<double> shares(std::span<const double> features) const {
    std::vector<double> found = forest_.predict(features);
    for (double& share : found) share = std::clamp(share, 0.0, 1.0);
    if (found.size() == 1) found.push_back(1 - found[0]);
    return found;
  }

  Embedding embedding_;
  Forest forest_;
};

std::vector<double> scales_of(const Settings& settings) {
  std::vector<double> scales;
  for (const std::string& text : settings.texts("scales")) {
    const double scale = parse_real(text).value_or(0);
    if (!(scale > 0 && scale <= Embedding::kLargest / 10)) {
      fail(Status::invalid_argument, "option 'scales' takes numbers above 0 and up to ",
           Embedding::kLargest / 10, ", not ", in_quotes(text));
    }
    scales.push_back(scale);
  }
  if (scales.empty()) fail(Status::invalid_argument, "option 'scales' is empty");
  return scales;
}

std::unique_ptr<Learned> train_rcc(const Examples& examples, const Settings& settings,
                                   const Context& context) {
  Embedding embedding(settings.integer("features"), scales_of(settings),
                      RandomStream(context.seed(), "rcc waves"));
  const std::size_t width = embedding.width();
  BinnedFeatures::require_width(width);
  context.require_memory(18.0 * examples.size() * width, "training rcc",
                         "use fewer pairs or features");
  Matrix features(2 * examples.size(), width);
  if (examples.size() < settings.real("least_leaf")) {
    fail(Status::invalid_argument, "with ", examples.size(),
         " pairs no tree can split; lower the option 'least_leaf'");
  }
  Matrix targets(features.rows(), target_count(examples.label_count()), 0.0);
  const auto embed = [&](std::size_t index) {
    const std::vector<double> both = embedding.of(examples.pair(index), context);
    const Relation label = examples.labels[index];
    for (const std::size_t side : {0, 1}) {
      for (std::size_t j = 0; j < width; ++j)
        features(2 * index + side, j) = both[side * width + j];
      const auto target = static_cast<std::size_t>(side == 0 ? label : mirror_of(label));
      if (target < targets.columns()) targets(2 * index + side, target) = 1;
    }
  };
  parallel_for(context, examples.size(), embed, "embedding pairs");
  const TreeShape shape{static_cast<std::size_t>(std::sqrt(width)), settings.real("least_leaf")};
  return std::make_unique<Rcc>(
      std::move(embedding), Forest(features, targets, settings.integer("trees"), shape, context));
}

std::unique_ptr<Learned> load_rcc(const Fields& saved, std::size_t labels) {
  Embedding embedding(saved);
  Forest forest(saved, embedding.width(), target_count(labels));
  return std::make_unique<Rcc>(std::move(embedding), std::move(forest));
}

}  // namespace

Learner rcc_learner() {
  return {
      {"rcc", "A random forest on random kernel mean embeddings.",
       OptionSpecs{{"features", OptionType::integer, "100",
                    "Random features at each scale, for each margin and for the joint.", 1, 10000},
                   {"scales", OptionType::texts, "0.15,1.5,15",
                    "The deviations of the random frequencies: one over each bandwidth."},
                   {"trees", OptionType::integer, "200", "The number of trees.", 1, 1e5},
                   {"least_leaf", OptionType::real, "15", "The fewest examples in a leaf.", 1}} +
           synthetic_options("natural,rcc,wide", "15000")},
      false,
      train_rcc,
      load_rcc};
}

}  // namespace causant::direction
