// Counter-based random streams (Philox), the same on every platform.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "base/array.hpp"

namespace causant {

class RandomStream {
 public:
  // Key a stream by what it is for: never by thread, column position or call order.
  RandomStream(std::uint64_t seed, std::string_view purpose, std::uint64_t replicate = 0);

  std::uint32_t bits() {
    if (used_ == buffer_.size()) refill();
    return buffer_[used_++];
  }
  // Uniform on 0 to bound - 1, without bias.
  std::uint32_t below(std::uint32_t bound) {
    std::uint64_t product = std::uint64_t{bits()} * bound;
    if (static_cast<std::uint32_t>(product) < bound) {
      const std::uint32_t rejected = -bound % bound;
      while (static_cast<std::uint32_t>(product) < rejected)
        product = std::uint64_t{bits()} * bound;
    }
    return product >> 32;
  }
  // Uniform on the open interval (0, 1).
  double uniform();
  double normal();
  void shuffle(std::span<Row> rows);
  // `count` of the numbers below `size`, in increasing order.
  Array<Row> subset(std::size_t size, std::size_t count);

 private:
  void refill();

  std::array<std::uint64_t, 2> key_;
  std::uint64_t replicate_;
  std::uint64_t counter_ = 0;
  std::array<std::uint32_t, 32> buffer_{};
  std::size_t used_ = buffer_.size();
};

}  // namespace causant
