// The neural causation coefficient (Lopez-Paz 2016, section 7.6.1): one network embeds each point,
// and a second classifies the mean of the embeddings.
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "causal/direction/learned/learner.hpp"
#include "causal/direction/learned/twin_outputs.hpp"
#include "causal/direction/shape.hpp"
#include "learn/descent.hpp"
#include "learn/spline_models.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

// What the network is told of each variable at a point. The first three change sign with it.
enum Input { kValue, kRank, kResidual, kSpread, kCrowding, kAllInputs };

// Minus the log density of the effect's margin at each point, less the Gaussian's mean of it.
Array<double> log_gaps(const Sample& sample, const Sample& opposite) {
  const Array<double> spread = spread_ties(opposite.cause);
  const std::size_t n = spread.size();
  const auto span = static_cast<std::size_t>(1 + std::sqrt(n) / 2);
  Array<double> gaps(n);
  for (std::size_t row = 0; row < n; ++row) {
    gaps[row] = log_spacing(spread, sample.mirrored[row], span) - 1.4;
  }
  return gaps;
}

// One row for each point of `sample`: the first `depth` inputs of the cause, then of the effect.
// A variable's residual and spread are those of its regression on the other.
std::array<Matrix, 2> points_of(const Pair& pair, std::size_t depth, const Context& context) {
  constexpr double kDegrees = 5;
  constexpr double kFarthest = 5;
  const std::size_t n = pair.size();
  std::array points{Matrix(n, 2 * depth), Matrix(n, 2 * depth)};
  for (const std::size_t side : {0, 1}) {
    const Sample& sample = side == 0 ? pair.forward : pair.backward;
    const auto put = [&](Input input, std::span<const double> of_effect) {
      for (std::size_t row = 0; row < n; ++row) {
        points[side](row, depth + input) = points[1 - side](sample.mirrored[row], input) =
            std::clamp(of_effect[row], -kFarthest, kFarthest);
      }
    };
    put(kValue, sample.effect);
    if (depth > kRank) {
      Array<double> ranks = uniform_scores(sample.effect);
      standardise(ranks);
      put(kRank, ranks);
    }
    if (depth > kResidual) {
      const Spline spline(sample.cause, Spline::intervals_for(n));
      LocationScaleFit fit = fit_location_scale(spline, sample.effect, kDegrees, context);
      shift_and_scale(fit.log_scales, -sum(fit.log_scales) / n, 1);
      put(kResidual, fit.noise);
      put(kSpread, fit.log_scales);
      put(kCrowding, log_gaps(sample, side == 0 ? pair.backward : pair.forward));
    }
  }
  return points;
}

// As if the cause, the effect or both were measured with the opposite sign.
Matrix flipped(Matrix points, bool cause, bool effect) {
  const std::size_t depth = points.columns() / 2;
  for (std::size_t j = 0; j < points.columns(); ++j) {
    if (j % depth < kSpread && (j < depth ? cause : effect))
      shift_and_scale(points.column(j), 0, -1);
  }
  return points;
}

void write_means(ConstView embedded, View row) {
  for (std::size_t j = 0; j < row.columns; ++j) row(0, j) = sum(embedded.column(j)) / embedded.rows;
}

class Ncc : public Learned {
 public:
  Ncc(std::size_t depth, Network embedding, Network head)
      : depth_(depth), embedding_(std::move(embedding)), head_(std::move(head)) {}

  std::vector<double> probabilities(const Pair& pair, const Context& context) const override {
    std::array<Matrix, 2> outputs = embeddings_of(pair, context);
    for (Matrix& output : outputs) {
      const Matrix by_signs = head_.apply(std::move(output));
      output = Matrix(1, by_signs.columns());
      write_means(by_signs, output);
    }
    return softmax(twin_logits(outputs[0], outputs[1]));
  }

  std::vector<double> features(const Pair& pair, const Context& context) const override {
    std::vector<double> both;
    for (const Matrix& means : embeddings_of(pair, context)) {
      for (std::size_t j = 0; j < means.columns(); ++j) both.push_back(means(0, j));
    }
    return both;
  }

  Fields save() const override {
    Fields saved;
    saved.set("depth", static_cast<std::int64_t>(depth_));
    saved.set("embedding", std::vector{embedding_.save()});
    saved.set("head", std::vector{head_.save()});
    return saved;
  }

 private:
  // For each hypothesis, the mean embedding under each of the four choices of signs.
  std::array<Matrix, 2> embeddings_of(const Pair& pair, const Context& context) const {
    std::array<Matrix, 2> found = points_of(pair, depth_, context);
    for (Matrix& points : found) {
      Matrix means(4, embedding_.outputs());
      for (std::size_t signs = 0; signs < means.rows(); ++signs) {
        write_means(embedding_.apply(flipped(points, signs & 1, signs & 2)),
                    means.view().row_range(signs, signs + 1));
      }
      points = std::move(means);
    }
    return found;
  }

  std::size_t depth_;
  Network embedding_;
  Network head_;
};

std::size_t depth_of(std::string_view inputs) {
  if (inputs == "all") return kAllInputs;
  return inputs == "ranks" ? kRank + 1 : kValue + 1;
}

class Training {
 public:
  static constexpr std::size_t kShards = 4;
  static constexpr std::size_t kPairsInShard = 4;

  Training(const Examples& examples, const Settings& settings, const Context& context)
      : labels_(examples.labels),
        depth_(depth_of(settings.text("inputs"))),
        doubt_(settings.real("doubt")),
        embedding_({static_cast<int>(2 * depth_), width_of(settings), width_of(settings)},
                   Network::Output::rectified, RandomStream(context.seed(), "ncc embedding")),
        head_({width_of(settings), width_of(settings), width_of(settings),
               static_cast<int>(output_count(examples.label_count()))},
              Network::Output::linear, RandomStream(context.seed(), "ncc head")) {
    const std::size_t most = settings.integer("points");
    context.require_memory((16.0 * depth_ * most + sizeof(Matrix)) * examples.size(),
                           "training ncc", "use fewer pairs or points");
    points_.resize(examples.size());
    const auto describe = [&](std::size_t index) {
      const Matrix all = points_of(examples.pair(index), depth_, context)[0];
      RandomStream random(context.seed(), "ncc points", index);
      points_[index] = gather_rows(all, random.subset(all.rows(), std::min(most, all.rows())));
    };
    parallel_for(context, examples.size(), describe, "describing pairs");
  }

  std::unique_ptr<Learned> run(std::size_t steps, const Context& context) {
    descend(std::array{&embedding_, &head_}, {steps, kShards, 4e-3, 0.02}, "ncc batches",
            std::bind_front(&Training::add_gradient, this), context);
    return std::make_unique<Ncc>(depth_, std::move(embedding_), std::move(head_));
  }

 private:
  static int width_of(const Settings& settings) { return settings.integer("width"); }

  Matrix with_roles_swapped(const Matrix& points) const {
    Matrix swapped(points.rows(), points.columns());
    std::ranges::rotate_copy(points.cells(), points.cells().begin() + depth_ * points.rows(),
                             swapped.cells().begin());
    return swapped;
  }

  void add_gradient(RandomStream& random, std::span<Array<double>> gradients) const {
    for (std::size_t count = 0; count < kPairsInShard; ++count) {
      const std::size_t index = random.below(points_.size());
      const std::uint32_t signs = random.bits();
      const Matrix points = flipped(points_[index], signs & 1, signs & 2);
      const std::array passes{embedding_.forward(points),
                              embedding_.forward(with_roles_swapped(points))};
      Matrix means(2, embedding_.outputs());
      for (const std::size_t side : {0, 1}) {
        write_means(passes[side].back(), means.view().row_range(side, side + 1));
      }
      const Network::Activations decision = head_.forward(std::move(means));
      const Matrix at_means = head_.backward(decision,
                                             twin_gradient(decision.back(), {&labels_[index], 1},
                                                           1.0 / (kShards * kPairsInShard), doubt_),
                                             gradients[1], true);
      for (const std::size_t side : {0, 1}) {
        Matrix at_points(points.rows(), at_means.columns());
        for (std::size_t j = 0; j < at_means.columns(); ++j) {
          std::ranges::fill(at_points.column(j), at_means(side, j) / points.rows());
        }
        embedding_.backward(passes[side], std::move(at_points), gradients[0]);
      }
    }
  }

  std::span<const Relation> labels_;
  std::size_t depth_;
  double doubt_;
  std::vector<Matrix> points_;
  Network embedding_;
  Network head_;
};

std::unique_ptr<Learned> train_ncc(const Examples& examples, const Settings& settings,
                                   const Context& context) {
  return Training(examples, settings, context).run(settings.integer("steps"), context);
}

std::unique_ptr<Learned> load_ncc(const Fields& saved, std::size_t labels) {
  const std::size_t depth = saved.integer("depth", 1, kAllInputs);
  Network embedding(saved.part("embedding"), Network::Output::rectified, 2 * depth);
  Network head(saved.part("head"), Network::Output::linear, embedding.outputs());
  if ((depth > kResidual && depth < kAllInputs) || head.outputs() != output_count(labels)) {
    fail_damaged("a network does not suit its inputs or labels");
  }
  return std::make_unique<Ncc>(depth, std::move(embedding), std::move(head));
}

}  // namespace

Learner ncc_learner() {
  return {
      {"ncc", "A network that embeds each point, and one that classifies their mean.",
       OptionSpecs{
           choice_option("inputs", {"all", "ranks", "values"},
                         "What it sees of a point: its values, as in the thesis; its ranks too; "
                         "or also its residual, the local spread and the density, each way."),
           {"width", OptionType::integer, "48", "Units in each layer.", 1, 1024},
           {"points", OptionType::integer, "256", "The most points of a pair that it trains on.", 8,
            kBlockRows},
           {"steps", OptionType::integer, "4000", "Steps of descent, on 16 pairs each.", 1},
           doubt_option()} +
           synthetic_options("natural,rcc", "16000")},
      true,
      train_ncc,
      load_ncc};
}

}  // namespace causant::direction
