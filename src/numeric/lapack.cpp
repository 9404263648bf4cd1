#include "numeric/lapack.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#define LAPACK_COMPLEX_CPP
#include <lapacke.h>

#include "base/error.hpp"
#include "numeric/blas_guard.hpp"

namespace causant {
namespace {

// LAPACK lets infinities through, and dsyevd's workspace size overflows from 32,767 rows.
void check_input(const Matrix& matrix) {
  constexpr std::size_t kLargestOrder = 32000;
  if (matrix.rows() > kLargestOrder) {
    fail(Status::numerical, "cannot decompose a matrix of order ", matrix.rows(), "; the limit is ",
         kLargestOrder);
  }
  for (const double cell : matrix.cells()) {
    if (!std::isfinite(cell)) fail(Status::numerical, "a matrix to decompose is not finite");
  }
}

// Smallest first. With job 'V' the matrix becomes the eigenvectors.
std::vector<double> decompose(Matrix& matrix, char job) {
  check_input(matrix);
  const std::size_t n = matrix.rows();
  std::vector<double> values(n);
  if (n == 0) return values;
  Array<double> work(1 + 70 * n + (job == 'V' ? 2 * n * n : 0));
  Array<lapack_int> integer_work(3 + 5 * n);
  const BlasCall call;
  if (LAPACKE_dsyevd_work(LAPACK_COL_MAJOR, job, 'L', n, matrix.cells().data(), n, values.data(),
                          work.data(), work.size(), integer_work.data(), integer_work.size())) {
    fail(Status::numerical, "an eigendecomposition of order ", n, " did not converge");
  }
  return values;
}

}  // namespace

Eigensystem symmetric_eigensystem(Matrix symmetric) {
  std::vector<double> values = decompose(symmetric, 'V');
  const std::size_t n = values.size();
  std::reverse(values.begin(), values.end());
  for (std::size_t j = 0; j < n / 2; ++j) {
    const std::span<double> column = symmetric.column(j);
    std::swap_ranges(column.begin(), column.end(), symmetric.column(n - 1 - j).begin());
  }
  return {std::move(values), std::move(symmetric)};
}

std::vector<double> symmetric_eigenvalues(Matrix symmetric) {
  std::vector<double> values = decompose(symmetric, 'N');
  std::reverse(values.begin(), values.end());
  return values;
}

bool cholesky_in_place(Matrix& symmetric) {
  check_input(symmetric);
  const std::size_t n = symmetric.rows();
  const BlasCall call;
  return n == 0 || LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', n, symmetric.cells().data(), n) == 0;
}

}  // namespace causant
