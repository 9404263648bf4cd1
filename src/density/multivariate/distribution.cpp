#include "density/multivariate/distribution.hpp"

#include "base/parallel.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {

const std::vector<Estimator>& estimators() {
  static const std::vector<Estimator> table = {normal_estimator(), mixture_estimator(),
                                               kde_estimator(), gaussianization_estimator(),
                                               network_estimator()};
  return table;
}

double log_likelihood_of(const Distribution& distribution, ConstView rows, const Context& context) {
  Array<double> logs(rows.rows);
  parallel_blocks(context, rows.rows, kRowsAtOnce, [&](std::size_t begin, std::size_t end) {
    distribution.log_densities(rows.row_range(begin, end), {&logs[begin], end - begin}, context);
  });
  return sum(logs);
}

Positions others_than(const Positions& taken, std::size_t count) {
  Positions others;
  for (std::size_t j = 0; j < count; ++j) {
    if (std::ranges::count(taken, j) == 0) others.push_back(j);
  }
  return others;
}

Matrix gather_columns(ConstView rows, const Positions& columns) {
  Matrix gathered(rows.rows, columns.size());
  for (std::size_t k = 0; k < columns.size(); ++k)
    std::ranges::copy(rows.column(columns[k]), gathered.column(k).begin());
  return gathered;
}

}  // namespace causant::density
