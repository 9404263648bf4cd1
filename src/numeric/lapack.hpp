// Decompositions of small symmetric matrices. Each fails on a NaN or an infinity.
#pragma once

#include "numeric/matrix.hpp"

namespace causant {

struct Eigensystem {
  std::vector<double> values;  // Largest first.
  Matrix vectors;              // One a column.
};

Eigensystem symmetric_eigensystem(Matrix symmetric);
// Largest first.
std::vector<double> symmetric_eigenvalues(Matrix symmetric);
// Overwrites the lower triangle with L, where symmetric = L Lᵀ. False unless positive definite.
bool cholesky_in_place(Matrix& symmetric);

}  // namespace causant
