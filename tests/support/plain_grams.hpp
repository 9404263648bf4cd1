// Gram matrices and the statistics on them, by their O(n²) definitions.
#pragma once

#include <algorithm>

#include "support/plain_algebra.hpp"

namespace causant {

using Variables = std::vector<Values>;

inline Matrix plain_distances(const Variables& columns) {
  const std::size_t n = columns[0].size();
  return matrix_of(n, n, [&](std::size_t i, std::size_t j) {
    double squares = 0;
    for (const Values& column : columns) squares += std::pow(column[i] - column[j], 2);
    return std::sqrt(squares);
  });
}

inline double plain_median(Values values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

inline double plain_bandwidth(const Matrix& distances) {
  Values all;
  for (std::size_t j = 0; j < distances.rows(); ++j) {
    for (std::size_t i = 0; i < j; ++i) all.push_back(distances(i, j));
  }
  if (plain_median(all) == 0) std::erase(all, 0.0);
  return plain_median(all);
}

// With a bandwidth of 0, the median.
inline Matrix plain_gram(const Variables& columns, std::string_view kernel, double bandwidth = 0) {
  const Matrix distances = plain_distances(columns);
  if (bandwidth == 0) bandwidth = plain_bandwidth(distances);
  return matrix_of(distances.rows(), distances.rows(), [&](std::size_t i, std::size_t j) {
    const double scaled = distances(i, j) / bandwidth;
    if (kernel == "gaussian") return std::exp(-scaled * scaled / 2);
    if (kernel == "laplacian") return std::exp(-scaled);
    if (kernel == "delta") return scaled == 0 ? 1.0 : 0.0;
    double product = 0;
    for (const Values& column : columns) product += column[i] * column[j];
    return product;
  });
}

// Double centring, or with `unbiased` Székely and Rizzo's U-centring.
inline Matrix plain_centred(const Matrix& gram, bool unbiased = false) {
  const std::size_t n = gram.rows();
  Values sums(n);
  double total = 0;
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = 0; i < n; ++i) sums[j] += unbiased && i == j ? 0 : gram(i, j);
    total += sums[j];
  }
  const double rows = n;
  return matrix_of(n, n, [&](std::size_t i, std::size_t j) {
    if (!unbiased) return gram(i, j) - (sums[i] + sums[j] - total / rows) / rows;
    return i == j ? 0 : gram(i, j) - (sums[i] + sums[j] - total / (rows - 1)) / (rows - 2);
  });
}

inline double plain_inner_product(const Matrix& a, const Matrix& b) {
  return static_cast<double>(
      std::inner_product(a.cells().begin(), a.cells().end(), b.cells().begin(), 0.0L));
}

inline double plain_hsic(const Matrix& k, const Matrix& l, bool unbiased = false) {
  const double n = k.rows();
  return plain_inner_product(plain_centred(k, unbiased), plain_centred(l, unbiased)) /
         (n * (unbiased ? n - 3 : n));
}

inline double plain_squared_dcor(const Variables& x, const Variables& y, bool unbiased = false) {
  const Matrix a = plain_distances(x);
  const Matrix b = plain_distances(y);
  return plain_hsic(a, b, unbiased) /
         std::sqrt(plain_hsic(a, a, unbiased) * plain_hsic(b, b, unbiased));
}

}  // namespace causant
