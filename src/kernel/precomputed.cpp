#include "kernel/precomputed.hpp"

#include <cmath>

#include "base/error.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr double kTolerance = 1e-6;

void check_gram(const Table& table, const Context& context) {
  const std::size_t n = table.rows();
  if (table.width() != n) {
    fail(Status::bad_data, "the precomputed Gram matrix is not square: it has ", n, " rows and ",
         table.width(), " columns");
  }
  context.require_memory(8.0 * n * n, "checking the Gram matrix", "name its kernel instead");
  Matrix gram(n, n);
  for (std::size_t j = 0; j < n; ++j) {
    if (!table[j].labels.empty()) {
      fail(Status::bad_data, "the precomputed Gram matrix holds labels in column ",
           in_quotes(table[j].name));
    }
    std::ranges::copy(table[j].values, gram.column(j).begin());
  }
  const double slack = kTolerance * largest_magnitude(gram.cells());
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (std::abs(gram(i, j) - gram(j, i)) <= slack) continue;
      fail(Status::bad_data, "the precomputed Gram matrix is not symmetric: (", i, ", ", j, ") is ",
           gram(i, j), ", but (", j, ", ", i, ") is ", gram(j, i));
    }
    // Rounding errors in the cells move an eigenvalue about √n times as far.
    gram(j, j) += slack * std::sqrt(n);
  }
  if (slack > 0 && !invert_cholesky_factor(gram, context)) {
    fail(Status::bad_data,
         "the precomputed Gram matrix is not positive semidefinite: it has an eigenvalue below ",
         rounded_text(-slack * std::sqrt(n)), "; is it a matrix of distances?");
  }
}

}  // namespace

KernelValues precomputed_kernel(const Table& table, const Context& context) {
  check_gram(table, context);
  const auto shared = std::make_shared<const Table>(table);
  return [shared](std::span<const Row> rows, std::span<const Row> columns, View tile) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const Array<double>& column = (*shared)[columns[j]].values;
      for (std::size_t i = 0; i < rows.size(); ++i) tile(i, j) = column[rows[i]];
    }
  };
}

bool reads_gram(const Kernel& kernel) {
  return std::ranges::any_of(kernel.products, [](const auto& product) {
    return std::ranges::count(product.terms, "precomputed", &KernelTerm::name) > 0;
  });
}

}  // namespace causant
