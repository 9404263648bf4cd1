// Which null a test uses.
#pragma once

#include "dependence/measure.hpp"
#include "dependence/null/family_maximum.hpp"
#include "dependence/null/permutation.hpp"

namespace causant {

// null, permutations, stop_after, groups and block.
OptionSpecs null_options();

struct Outcome {
  double statistic = 0;
  double effect = 0;
  Tail tail;
  // "analytic", "permutation", "bound" or "chi_square"; "none" if a variable is constant.
  const char* null = "none";
  std::size_t permutations = 0;
  // Within a family: what FamilyMaximum::add returned.
  double standardised = -HUGE_VAL;
};

class NullChoice {
 public:
  // With a `family`, every pair draws all its permutations and joins it. `shares_x` says that all
  // pairs have the same x.
  explicit NullChoice(Settings settings, FamilyMaximum* family = nullptr, bool shares_x = false);

  double statistic(const Pair& pair) const;
  // Whether judge() will draw permutations, rather than return at once.
  bool permutes(const Pair& pair, std::size_t rows) const;
  // `x` and `y` are the tables that the pair was prepared from. `groups` may have no columns.
  Outcome judge(const Pair& pair, const Table& x, const Table& y, const Context& context,
                const Table& groups = {}) const;

 private:
  PermutationCount count(std::size_t rows) const;
  Outcome permute(const Pair& pair, const Table& x, const Table& y, const Table& groups,
                  const Context& context) const;

  Settings settings_;
  std::string name_;
  FamilyMaximum* family_;
  bool shares_x_;
};

}  // namespace causant
