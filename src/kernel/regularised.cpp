#include "kernel/regularised.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "kernel/centred_gram.hpp"
#include "kernel/factor.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/triangular.hpp"
#include "numeric/vector_math.hpp"

namespace causant {

Matrix centred_factor(const Gram& gram, std::size_t most, Result& notes, const Context& context) {
  const double affordable = std::max(1.0, context.memory_budget() / 48 / gram.size());
  PartialFactor factor =
      partial_cholesky(gram, static_cast<std::size_t>(std::min<double>(most, affordable)), context);
  centre_columns(factor.columns);
  if (factor.trace_left > 0) {
    const double share = factor.trace_left / (factor.trace_left + squared_norm(factor.columns));
    notes.set("trace_left", share);
    notes.warn(concat("a Gram matrix was cut to rank ", factor.columns.columns(),
                      ", which leaves out ", rounded_text(100 * share, 2), "% of its trace; raise ",
                      most <= affordable ? "rank" : "memory_limit", " for the exact value"));
  }
  return std::move(factor.columns);
}

// R = Φ (ΦᵀΦ + nε)⁻¹ Φᵀ.
Matrix regularised_factor(Matrix centred, double epsilon, const Context& context) {
  if (centred.columns() == 0) return centred;
  Matrix lower = paired_cross_product(centred, centred, {}, context);
  for (std::size_t j = 0; j < lower.columns(); ++j) lower(j, j) += centred.rows() * epsilon;
  if (!cholesky_in_place(lower)) {
    fail(Status::numerical, "option 'regulariser' is too small beside the kernel's values");
  }
  parallel_blocks(context, centred.rows(), 1024, [&](std::size_t begin, std::size_t end) {
    divide_by_lower(centred.view().row_range(begin, end), lower, Op::transposed);
  });
  return centred;
}

// With ΦᵀΦ = VΛVᵀ, Ψ = Φ V √Λ / (Λ + nε).
Matrix regularised_root(ConstView centred, double epsilon, const Context& context) {
  Matrix features(centred.rows, centred.columns);
  if (centred.columns == 0) return features;
  Eigensystem system = symmetric_eigensystem(paired_cross_product(centred, centred, {}, context));
  for (std::size_t j = 0; j < centred.columns; ++j) {
    const double value = std::max(system.values[j], 0.0);
    shift_and_scale(system.vectors.column(j), 0,
                    std::sqrt(value) / (value + centred.rows * epsilon));
  }
  multiply_in_tiles(centred, Op::plain, system.vectors, Op::plain, features, context);
  return features;
}

}  // namespace causant
