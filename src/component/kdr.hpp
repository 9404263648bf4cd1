// Kernel dimension reduction: the directions of x that hold what it says of y. Here x is centred,
// its kernel is Gaussian, and `targets` is a factor of y's Gram matrix.
#pragma once

#include "component/frames.hpp"
#include "numeric/lapack.hpp"

namespace causant::component {

// The median distance between the rows.
double median_bandwidth(ConstView points, const Context& context);

// gKDR: the leading eigenpairs of the mean of Dᵢᵀ (K + nε)⁻¹ K_y (K + nε)⁻¹ Dᵢ, where Dᵢ holds the
// kernel's gradients at row i.
Eigensystem gradient_kdr(ConstView x, ConstView targets, std::size_t count, double bandwidth,
                         double regulariser, const Context& context);

// KDR: minimises nε tr[G_y (G_xB + nε)⁻¹] / tr G_y over BᵀB = I. `targets` is centred.
FrameFit kdr(ConstView x, ConstView targets, const Matrix& start, double bandwidth,
             double regulariser, std::size_t most_steps, const Context& context);

}  // namespace causant::component
