// Which null a test of equal distributions uses, and the permutation null.
#pragma once

#include "dependence/null/permutation.hpp"
#include "dependence/two_sample/contrast.hpp"

namespace causant::two_samples {

// null, permutations, stop_after and groups.
OptionSpecs verdict_options();

class Judge {
 public:
  explicit Judge(const Settings& settings);

  bool always_permutes() const { return name_ == "permutation"; }
  // Warns in `result` if it was made to use a null that may not hold.
  Verdict verdict(const Contrast& contrast, std::size_t rows, Result& result,
                  const Context& context) const;

 private:
  PermutationCount count(std::size_t rows) const;

  Settings settings_;
  std::string name_;
};

}  // namespace causant::two_samples
