// Any kernel on the rows of one table.
#pragma once

#include "base/result.hpp"
#include "kernel/projections.hpp"
#include "kernel/radial.hpp"

namespace causant {

class BoundKernel {
 public:
  // The table has no missing cell. With `as_given`, random features are the same function of a row
  // whatever the other rows, at the cost of digits far from 0.
  BoundKernel(Kernel kernel, Table table, Reading reading, bool as_given, const Context& context);

  // With each bandwidth written in.
  const Kernel& settled() const { return kernel_; }
  // Null unless the kernel is one such term.
  const RadialKernel* radial() const;
  // bandwidth and bandwidth_rule or, for a sum or product, kernel.
  void describe(Result& details) const;

  Gram gram(const Context& context) const;

  // Writes the features of the rows from `begin`. It lives no longer than this kernel.
  using Fill = std::function<void(std::size_t begin, View features)>;
  // Refuses a kernel that has none.
  Fill random_features(std::size_t count, Directions directions, const Context& context) const;

 private:
  KernelValues term_values(const KernelTerm& term, const RadialKernel* radial,
                           const Context& context) const;
  Fill term_features(const KernelTerm& term, const RadialKernel* radial, std::size_t count,
                     Directions directions, std::uint64_t seed) const;

  Kernel kernel_;
  Table table_;
  Reading reading_;
  // For each term, in order; null if it is not radial.
  std::vector<std::unique_ptr<const RadialKernel>> radials_;
};

}  // namespace causant
