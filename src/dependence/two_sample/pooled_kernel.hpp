// The kernel of mmd or energy on the pooled rows.
#pragma once

#include "dependence/measures/gram_pair.hpp"

namespace causant::two_samples {

OptionSpecs pooled_kernel_options();

// The kernel in the data's own units is 2^exponent times `gram`.
struct ScaledGram {
  Gram gram;
  int exponent = 0;
  Result notes;
};

struct PooledKernel {
  std::unique_ptr<GramVariable> variable;
  Gram gram;  // Not used if the variable has a factor.
};

class PooledKernelChoice {
 public:
  // With `is_energy` the kernel is minus the distance. Otherwise the settings choose it, and those
  // that contradict each other are refused.
  PooledKernelChoice(const Settings& settings, bool is_energy);

  // Keeps the bandwidth that `notes` report, times `factor`, whatever the rows.
  void fix_bandwidth(const Result& notes, double factor = 1);

  ScaledGram gram(const Table& rows, const Context& context) const;
  PooledKernel centred(const Table& rows, Detail detail, const Context& context) const;

 private:
  double bandwidth(const Points& points, Result& notes, const Context& context) const;
  Points points(const Table& rows) const;

  const Settings& settings_;
  std::string kernel_;
  Profile profile_;
  double bandwidth_ = 0;
  std::string rule_ = "given";
};

}  // namespace causant::two_samples
