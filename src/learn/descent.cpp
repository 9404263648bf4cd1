#include "learn/descent.hpp"

#include <cmath>
#include <numbers>

#include "base/parallel.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

class Adam {
 public:
  explicit Adam(std::size_t size) : means_(size, 0.0), squares_(size, 0.0) {}

  void step(std::span<double> parameters, std::span<const double> gradient, double rate,
            double decay) {
    constexpr double kMeanMemory = 0.9;
    constexpr double kSquareMemory = 0.99;
    // Keeps the moments of a dead unit from becoming subnormal, which is slow.
    constexpr double kTiny = 1e-30;
    ++steps_;
    const double corrected =
        rate * std::sqrt(1 - std::pow(kSquareMemory, steps_)) / (1 - std::pow(kMeanMemory, steps_));
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const double slope = gradient[i] + kTiny;
      means_[i] += (1 - kMeanMemory) * (slope - means_[i]);
      squares_[i] += (1 - kSquareMemory) * (slope * slope - squares_[i]);
      parameters[i] -=
          corrected * means_[i] / (std::sqrt(squares_[i]) + 1e-8) + rate * decay * parameters[i];
    }
  }

 private:
  Array<double> means_;
  Array<double> squares_;
  double steps_ = 0;
};

}  // namespace

void descend(std::span<Network* const> networks, const Descent& descent, std::string_view purpose,
             const ShardGradient& add_gradient, const Context& context) {
  constexpr double kWarmUp = 0.03;
  std::vector<Adam> optimisers;
  optimisers.reserve(networks.size());
  for (Network* network : networks) optimisers.emplace_back(network->parameters().size());
  std::vector gradients(descent.shards, std::vector<Array<double>>(networks.size()));
  for (std::size_t step = 0; step < descent.steps; ++step) {
    const double progress = (step + 0.5) / descent.steps;
    if (step % 64 == 0) context.report("training", progress);
    parallel_for(context, descent.shards, [&](std::size_t shard) {
      for (std::size_t k = 0; k < networks.size(); ++k) {
        gradients[shard][k].assign(networks[k]->parameters().size(), 0.0);
      }
      RandomStream random(context.seed(), purpose, step * descent.shards + shard);
      add_gradient(random, gradients[shard]);
    });
    const double rate = descent.rate * std::min(1.0, progress / kWarmUp) *
                        (1 + std::cos(std::numbers::pi * progress)) / 2;
    for (std::size_t k = 0; k < networks.size(); ++k) {
      for (std::size_t shard = 1; shard < descent.shards; ++shard) {
        add_scaled(gradients[shard][k], 1, gradients[0][k]);
      }
      optimisers[k].step(networks[k]->parameters(), gradients[0][k], rate, descent.decay);
    }
  }
  for (Network* network : networks) network->round_parameters();
}

}  // namespace causant
