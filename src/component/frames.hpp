// Minimising a kernel criterion over matrices with orthonormal columns.
#pragma once

#include <functional>

#include "base/context.hpp"
#include "numeric/matrix.hpp"

namespace causant::component {

// The nearest matrix with orthonormal columns, a (aᵀa)^-½.
Matrix nearest_frame(ConstView a);

// In the coordinates of a step.
struct Slope {
  double value = 0;
  std::vector<double> gradient;
  std::vector<double> curvatures;  // Positive, and near the Hessian's diagonal; or empty.
};

struct FrameProblem {
  std::function<Slope(ConstView frame)> slope;
  std::function<Matrix(ConstView frame, std::span<const double> step)> moved;
};

struct FrameFit {
  Matrix frame;
  double value = 0;
  std::size_t steps = 0;
  bool converged = false;
};

// Limited-memory BFGS, until a step is under `tolerance` radians or none lowers the value.
FrameFit minimise(const FrameProblem& problem, Matrix start, std::size_t most_steps,
                  double tolerance, const Context& context);

// With K = ΦΦᵀ a Gaussian kernel on the rows of z, and M = ΨΨᵀ.
struct Attraction {
  double total = 0;  // Σ K_ij M_ij
  Matrix pulls;      // Row i is Σ_j K_ij M_ij (z_j - z_i): the total's gradient, times σ² / 2.
};
Attraction attraction(ConstView phi, ConstView psi, ConstView z, const Context& context);

}  // namespace causant::component
