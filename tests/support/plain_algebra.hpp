// Linear algebra by the textbook's loops, to check the fast kinds against.
#pragma once

#include "numeric/matrix.hpp"
#include "support/tables.hpp"

namespace causant {

template <class Cell>
Matrix matrix_of(std::size_t rows, std::size_t columns, const Cell& cell) {
  Matrix matrix(rows, columns);
  for (std::size_t j = 0; j < columns; ++j) {
    for (std::size_t i = 0; i < rows; ++i) matrix(i, j) = cell(i, j);
  }
  return matrix;
}

inline Matrix normal_matrix(std::size_t rows, std::size_t columns, RandomStream& random) {
  return matrix_of(rows, columns, [&](std::size_t, std::size_t) { return random.normal(); });
}

inline Matrix identity_matrix(std::size_t n) {
  return matrix_of(n, n, [](std::size_t i, std::size_t j) { return i == j; });
}

inline Matrix plain_product(ConstView a, ConstView b) {
  return matrix_of(a.rows, b.columns, [&](std::size_t i, std::size_t j) {
    double total = 0;
    for (std::size_t k = 0; k < a.columns; ++k) total += a(i, k) * b(k, j);
    return total;
  });
}

inline double plain_trace(ConstView square) {
  double total = 0;
  for (std::size_t i = 0; i < square.rows; ++i) total += square(i, i);
  return total;
}

// Gauss-Jordan elimination, for a positive definite matrix.
inline Matrix plain_inverse(Matrix a) {
  for (std::size_t k = 0; k < a.rows(); ++k) {
    const double pivot = std::exchange(a(k, k), 1);
    for (std::size_t j = 0; j < a.rows(); ++j) a(k, j) /= pivot;
    for (std::size_t i = 0; i < a.rows(); ++i) {
      if (i == k) continue;
      const double factor = std::exchange(a(i, k), 0);
      for (std::size_t j = 0; j < a.rows(); ++j) a(i, j) -= factor * a(k, j);
    }
  }
  return a;
}

// NaN if any difference is.
inline double largest_difference(ConstView a, ConstView b) {
  double largest = 0;
  for (std::size_t j = 0; j < a.columns; ++j) {
    for (std::size_t i = 0; i < a.rows; ++i) {
      const double difference = std::abs(a(i, j) - b(i, j));
      if (std::isnan(difference)) return difference;
      largest = std::max(largest, difference);
    }
  }
  return largest;
}

}  // namespace causant
