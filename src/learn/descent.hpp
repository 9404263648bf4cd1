// Training networks together by Adam, with decoupled weight decay.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "learn/network.hpp"

namespace causant {

struct Descent {
  std::size_t steps = 0;
  // Each step's batch is cut into so many shards, whatever the number of threads.
  std::size_t shards = 1;
  double rate = 1e-3;  // At its peak; it rises briefly, then falls to zero along a cosine.
  double decay = 0;
};

// Adds the gradient of one shard's loss: one array for each network.
using ShardGradient = std::function<void(RandomStream& random, std::span<Array<double>> gradients)>;

// `purpose` keys the random streams. The networks end rounded as they would be saved.
void descend(std::span<Network* const> networks, const Descent& descent, std::string_view purpose,
             const ShardGradient& add_gradient, const Context& context);

}  // namespace causant
