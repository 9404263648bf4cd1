// Convolution and cross-correlation: the only uses of FFTW, which CAUSANT_WITH_FFTW=OFF leaves out.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "numeric/matrix.hpp"

namespace causant {

// out[i] = Σ_j signal[j] kernel[|i - j|], for each i of the signal.
Array<double> convolve(std::span<const double> signal, std::span<const double> kernel);
// The same to rounding, by direct sums.
Array<double> convolve_directly(std::span<const double> signal, std::span<const double> kernel);

// The sums of products of any series with each of some fixed ones, at every lag. Thread-safe.
class CrossCorrelator {
 public:
  // Each column is a series of n > 0 values. They must outlive this.
  explicit CrossCorrelator(ConstView fixed);
  ~CrossCorrelator();

  // Calls visit(sums) for each fixed y in turn: sums[n - 1 + k] = Σ_t x[t - k] y[t], for |k| < n.
  using Visit = std::function<void(std::span<const double> sums)>;
  void correlate(std::span<const double> x, const Visit& visit) const;

 private:
  struct Transforms;
  ConstView fixed_;
  std::unique_ptr<const Transforms> transforms_;
};

}  // namespace causant
