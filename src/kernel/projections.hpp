// Random projections of rows. Each direction on its own is standard normal.
#pragma once

#include <functional>

#include "numeric/matrix.hpp"

namespace causant {

enum class Directions {
  independent,
  orthogonal,  // Within each block of as many as there are columns (Yu and others).
  fastfood,    // S H G Π H B, in log(columns) steps each (Le, Sarlós and Smola).
};

class Projections {
 public:
  // Gets each direction's number, and the rows' projections on it, which it may overwrite.
  using Visit = std::function<void(std::size_t direction, std::span<double> values)>;

  Projections(std::size_t columns, std::size_t count, Directions directions, std::uint64_t seed);

  void for_each(ConstView rows, const Visit& visit) const;

 private:
  struct FastfoodBlock {
    std::vector<double> signs;
    Array<Row> shuffle;
    std::vector<double> normals;
    std::vector<double> lengths;
  };

  void for_each_fastfood(ConstView rows, const Visit& visit) const;

  std::size_t count_;
  Matrix directions_;
  std::vector<FastfoodBlock> blocks_;
};

}  // namespace causant
