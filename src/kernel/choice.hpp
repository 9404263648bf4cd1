// From the options that choose a kernel to its Gram matrix or random features on a table.
#pragma once

#include "kernel/bound_kernel.hpp"

namespace causant {

// kernel, the kernels' parameters and copula. Each of `sides`, such as "x", adds kernel_x and
// bandwidth_x.
OptionSpecs kernel_options(std::initializer_list<std::string_view> sides = {});

// features and feature_map.
OptionSpecs feature_options();

class KernelChoice {
 public:
  // Refuses options that no side's kernel has a use for.
  explicit KernelChoice(const Settings& settings,
                        std::initializer_list<std::string_view> sides = {});

  // An empty side is the only one, or one that must stand for them all.
  const Kernel& kernel(std::string_view side = {}) const;
  BoundKernel bind(const Table& table, std::string_view side, const Context& context) const;
  // Both refuse a bandwidth so wide that centring would leave only rounding errors.
  BoundKernel bind(const Kernel& kernel, const Table& table, const Context& context) const;
  Reading reading() const { return reading_; }

  // 0 unless features were asked for.
  std::size_t feature_count() const { return feature_count_; }
  // `kernel` is bound to `table`. Nyström's may be fewer than were asked for.
  Matrix features(const BoundKernel& kernel, const Table& table, const Context& context) const;
  // Empty for Nyström's, which depend on the rows.
  std::optional<Directions> directions() const { return directions_; }

 private:
  std::map<std::string, Kernel, std::less<>> kernels_;
  Reading reading_;
  std::size_t feature_count_;
  std::optional<Directions> directions_ = Directions::independent;
};

}  // namespace causant
