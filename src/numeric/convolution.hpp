// Convolution with a symmetric kernel: the only use of FFTW, which CAUSANT_WITH_FFTW=OFF leaves
// out.
#pragma once

#include <span>

#include "base/array.hpp"

namespace causant {

// out[i] = Σ_j signal[j] kernel[|i - j|], for each i of the signal.
Array<double> convolve(std::span<const double> signal, std::span<const double> kernel);
// The same to rounding, by direct sums.
Array<double> convolve_directly(std::span<const double> signal, std::span<const double> kernel);

}  // namespace causant
