// A kernel with its bandwidths settled, between any two blocks of the numbers of Inputs.
#pragma once

#include "base/result.hpp"
#include "kernel/formula.hpp"
#include "kernel/gram.hpp"
#include "learn/inputs.hpp"

namespace causant {

// Whether every term depends on differences alone, so that the columns may be centred.
bool is_stationary(const Kernel& kernel);

class RowKernel {
 public:
  RowKernel() = default;
  // Bandwidths that `kernel` leaves open come from the matched table: the median distance, which
  // for several numbers a row is that of at most 1,000 random rows. A list of bandwidths has one
  // for each column that is not categorical. Refuses the kernels of text, and precomputed.
  RowKernel(Kernel kernel, const Inputs& inputs, const Table& matched, const Context& context);
  RowKernel(const Fields& saved, std::size_t width);
  // Refuses a callback.
  Fields save() const;

  const Kernel& settled() const { return kernel_; }
  // Empty unless the kernel is one function of the distance.
  std::optional<Profile> profile() const { return profile_; }
  // With a profile: 1 / bandwidth, for each number of a row.
  std::span<const double> sharpness() const { return sharpness_; }
  // With every bandwidth multiplied by `factor`.
  RowKernel widened(double factor) const;

  // tile(i, j) = k(row i of a, row j of b)
  void fill(ConstView a, ConstView b, View tile, const Context& context) const;
  // k(row, row) for each row.
  Array<double> diagonal(ConstView rows, const Context& context) const;
  // `kernel`, and `bandwidth` and `bandwidth_rule` where they apply. Each key ends in `suffix`.
  void describe(Result& result, std::string_view suffix = {}) const;

 private:
  RowKernel(Kernel settled, std::size_t width, std::string rule);

  Kernel kernel_;
  std::string rule_;
  std::size_t width_ = 0;
  std::optional<Profile> profile_;
  std::vector<double> sharpness_;
};

// Refuses numbers whose squares could overflow.
void refuse_huge(ConstView numbers);

}  // namespace causant
