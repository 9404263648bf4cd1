// Which null a test uses.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

// null and permutations.
OptionSpecs null_options();

struct Outcome {
  double statistic = 0;
  double effect = 0;
  Tail tail;
  // "analytic", "permutation", "bound" or "chi_square"; "none" if a variable is constant.
  const char* null = "none";
  std::size_t permutations = 0;
};

class NullChoice {
 public:
  explicit NullChoice(const Settings& settings);

  double statistic(const Pair& pair) const;
  // Whether judge() will draw permutations, rather than return at once.
  bool permutes(const Pair& pair, std::size_t rows) const;
  // `x` and `y` are the tables that the pair was prepared from.
  Outcome judge(const Pair& pair, const Table& x, const Table& y, const Context& context) const;

 private:
  std::string name_;
  std::size_t permutations_;
};

}  // namespace causant
