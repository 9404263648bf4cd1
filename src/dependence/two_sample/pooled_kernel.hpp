// The kernel of mmd or energy on the pooled rows.
#pragma once

#include "dependence/measures/gram_pair.hpp"
#include "dependence/two_sample/samples.hpp"
#include "kernel/choice.hpp"

namespace causant::two_samples {

// The kernel in the data's own units is 2^exponent times `gram`.
struct ScaledGram {
  Gram gram;
  int exponent = 0;
  Result notes;
};

struct PooledKernel {
  std::unique_ptr<GramVariable> variable;
  Gram gram;  // Empty if the variable has a factor.
};

class PooledKernelChoice {
 public:
  // With `is_energy` the kernel is minus the distance. Otherwise the settings choose it, and those
  // that contradict each other are refused.
  PooledKernelChoice(const Settings& settings, bool is_energy);

  ScaledGram gram(const Samples& samples, const Context& context) const;
  // Of the pooled rows and then `others`, which have no say in bandwidths or ranks.
  ScaledGram gram_with(const Samples& samples, const Table& others, const Context& context) const;

  PooledKernel centred(const Samples& samples, Detail detail, const Context& context) const;
  // One for each of these multiples of the bandwidths.
  std::vector<PooledKernel> centred(const Samples& samples, std::span<const double> scales,
                                    const Context& context) const;

 private:
  bool is_precomputed() const;
  Table kernel_rows(const Samples& samples) const;
  PooledKernel centred(const BoundKernel& kernel, const Table& rows, Detail detail,
                       const Context& context) const;

  std::optional<KernelChoice> choice_;  // Empty for energy.
  bool tiles_only_;
};

}  // namespace causant::two_samples
