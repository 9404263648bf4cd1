#include "copula/model/discrepancy.hpp"

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "kernel/bandwidth.hpp"
#include "kernel/factor.hpp"
#include "numeric/blas.hpp"

namespace causant::copula {

double discrepancy_p_value(const Table& pooled, std::size_t source_rows, std::size_t permutations,
                           const Context& context) {
  constexpr std::size_t kAtOnce = 32;
  if (pooled.is_constant()) return 1;
  const std::size_t rows = pooled.rows();
  const Points points(pooled, Reading::ranks);
  const Gram gram(points, Profile::gaussian, median_distance(points, context).value / 2);
  Matrix features = *cholesky_factor(gram, rows, context);
  centre_columns(features);
  // With centred features, the discrepancy is a multiple of the squared sum over one sample.
  Matrix source(rows, 1, 0.0);
  std::fill_n(source.cells().begin(), source_rows, 1.0);
  const double observed = squared_norm(cross_product(features, source));
  std::atomic<std::size_t> as_large = 1;
  parallel_blocks(context, permutations, kAtOnce, [&](std::size_t begin, std::size_t end) {
    Matrix members(rows, end - begin, 0.0);
    for (std::size_t k = begin; k < end; ++k) {
      for (const Row place :
           RandomStream(context.seed(), "discrepancy", k).subset(rows, source_rows))
        members(points.order[place], k - begin) = 1;
    }
    const Matrix sums = cross_product(features, members);
    for (std::size_t k = 0; k < end - begin; ++k)
      as_large += squared_norm(sums.view().column_range(k, k + 1)) >= observed * (1 - 1e-10);
  });
  return static_cast<double>(as_large) / (permutations + 1);
}

}  // namespace causant::copula
