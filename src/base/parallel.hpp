// The parallel loop. For the same bits at any thread count, cut work by the data's size alone, let
// each task write its own slot, and combine the slots in order.
#pragma once

#include <algorithm>
#include <functional>

#include "base/context.hpp"

namespace causant {

// Runs task(0) to task(count - 1), checking for cancellation between them. Workers are joined
// before it returns, and the exception of the lowest failing task is rethrown. A loop inside
// another runs on its own thread. With a `stage`, the outermost such loop reports progress.
void parallel_for(const Context& context, std::size_t count,
                  const std::function<void(std::size_t)>& task, const char* stage = nullptr);

inline std::size_t block_count(std::size_t size, std::size_t block) {
  return (size + block - 1) / block;
}

// Runs task(begin, end) over [0, size) in blocks of `block`.
template <class Task>
void parallel_blocks(const Context& context, std::size_t size, std::size_t block, const Task& task,
                     const char* stage = nullptr) {
  parallel_for(
      context, block_count(size, block),
      [&](std::size_t index) { task(index * block, std::min(size, (index + 1) * block)); }, stage);
}

}  // namespace causant
