// Random pairings of the rows of x with those of y. Outside blocks, they depend on the seed and on
// the two margins alone: not on the order of the rows, nor on which variable is x.
#pragma once

#include "base/table.hpp"

namespace causant {

struct ShufflePlan {
  // Rows move only among those that are equal in these columns, if there are any.
  Table groups;
  // Runs of this many consecutive rows move as one.
  std::size_t block = 1;
  // The same pairings for any y, so that one x is shuffled alike against each of many.
  bool is_set_by_x = false;
  std::string purpose = "permutation";
};

class Shuffler {
 public:
  Shuffler(const Table& x, const Table& y, const ShufflePlan& plan, std::uint64_t seed);

  // The partner of each row of x.
  Array<Row> pairing(std::size_t replicate) const;

 private:
  Array<Row> x_order_;
  Array<Row> y_order_;
  std::vector<std::size_t> group_ends_;
  bool shuffles_x_ = false;
  std::size_t block_;
  std::string purpose_;
  std::uint64_t seed_;
};

}  // namespace causant
