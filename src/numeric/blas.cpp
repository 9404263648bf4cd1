#include "numeric/blas.hpp"

#include <cblas.h>

#include <algorithm>

#include "numeric/blas_guard.hpp"
#include "numeric/narrow_products.hpp"

namespace causant {
namespace {

CBLAS_TRANSPOSE flag(Op op) { return op == Op::plain ? CblasNoTrans : CblasTrans; }

// BLAS prints a complaint about a stride of zero, even for an empty matrix.
blasint stride(ConstView matrix) { return std::max<std::size_t>(matrix.stride, 1); }

bool is_narrow(ConstView matrix) { return matrix.columns <= 64 && matrix.rows >= 128; }
bool stays_in_cache(ConstView matrix) { return matrix.columns <= 256 && matrix.rows <= 520; }

void scale_or_clear(std::span<double> values, double keep) {
  for (double& value : values) value = keep == 0 ? 0 : keep * value;
}

}  // namespace

void multiply(ConstView a, Op on_a, ConstView b, Op on_b, View c, double scale, double keep) {
  const std::size_t inner = on_a == Op::plain ? a.columns : a.rows;
  if (inner == 0 || c.rows == 0 || c.columns == 0) {
    for (std::size_t j = 0; j < c.columns; ++j) scale_or_clear(c.column(j), keep);
    return;
  }
  const BlasCall call;
  cblas_dgemm(CblasColMajor, flag(on_a), flag(on_b), c.rows, c.columns, inner, scale, a.data,
              stride(a), b.data, stride(b), keep, c.data, stride(c));
}

Matrix product(ConstView a, ConstView b) {
  Matrix c(a.rows, b.columns);
  multiply(a, Op::plain, b, Op::plain, c);
  return c;
}

Matrix cross_product(ConstView a, ConstView b) {
  Matrix c(a.columns, b.columns);
  if (is_narrow(a) && is_narrow(b) && a.data != b.data) {
    scale_or_clear(c.cells(), 0);
    add_cross_product(a, b, c);
  } else {
    multiply(a, Op::transposed, b, Op::plain, c);
  }
  return c;
}

Matrix cross_product(ConstView a) {
  Matrix c(a.columns, a.columns);
  if (is_narrow(a) || stays_in_cache(a) || a.rows == 0 || a.columns == 0) {
    scale_or_clear(c.cells(), 0);
    add_lower_cross_product(a, c);
  } else {
    const BlasCall call;
    cblas_dsyrk(CblasColMajor, CblasLower, CblasTrans, a.columns, a.rows, 1, a.data, stride(a), 0,
                c.cells().data(), a.columns);
  }
  for (std::size_t j = 0; j < a.columns; ++j) {
    for (std::size_t i = 0; i < j; ++i) c(i, j) = c(j, i);
  }
  return c;
}

void multiply_vector(ConstView a, Op on_a, std::span<const double> x, std::span<double> y,
                     double scale, double keep) {
  // dgemv multiplies the old y by zero, which would keep a NaN.
  if (keep == 0 || x.empty()) scale_or_clear(y, keep);
  if (a.rows == 0 || a.columns == 0) return;
  const BlasCall call;
  cblas_dgemv(CblasColMajor, flag(on_a), a.rows, a.columns, scale, a.data, stride(a), x.data(), 1,
              keep == 0 ? 1 : keep, y.data(), 1);
}

void divide_by_lower(View b, ConstView lower, Op on_lower) {
  if (b.rows == 0 || b.columns == 0) return;
  const BlasCall call;
  cblas_dtrsm(CblasColMajor, CblasRight, CblasLower, flag(on_lower), CblasNonUnit, b.rows,
              b.columns, 1, lower.data, stride(lower), b.data, stride(b));
}

}  // namespace causant
