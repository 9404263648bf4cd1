#include "density/multivariate/kernel_sums.hpp"

#include "base/parallel.hpp"
#include "density/multivariate/row_math.hpp"

namespace causant::density {

// All queries visit one tile of points while it is in the cache.
void log_kernel_sums(ConstView points, ConstView queries, std::span<double> out,
                     const Context& context) {
  constexpr std::size_t kTileRows = 2048;
  const Matrix by_query = transposed(queries);
  Matrix tile_logs(queries.rows, block_count(points.rows, kTileRows));
  Array<double> storage(kTileRows);
  for (std::size_t tile = 0; tile < tile_logs.columns(); ++tile) {
    context.check_cancel();
    const ConstView near =
        points.row_range(tile * kTileRows, std::min(points.rows, (tile + 1) * kTileRows));
    const std::span<double> logs(storage.data(), near.rows);
    for (std::size_t i = 0; i < queries.rows; ++i) {
      squared_distances(near, by_query.column(i), -0.5, logs);
      tile_logs(i, tile) = log_sum_of_exponentials(logs);
    }
  }
  logs_to_shares(tile_logs, out);
}

}  // namespace causant::density
