#include "density/multivariate/k_means.hpp"

#include "density/multivariate/mixture.hpp"
#include "density/multivariate/row_math.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

constexpr int kMostSteps = 20;
// Lloyd's steps end once they gain less than this share of the squared distances.
constexpr double kSmallGain = 1e-3;

// The rows' nearest centres, and their squared distances. A centre is a column.
struct Clusters {
  Array<double> labels;
  Array<double> least;
};

// Calls visit(begin, k, distances) for each block of rows and each centre.
template <class Visit>
void each_distance(ConstView rows, ConstView centres, const Context& context, const Visit& visit) {
  Array<double> storage(kRowsAtOnce);
  for (std::size_t begin = 0; begin < rows.rows; begin += kRowsAtOnce) {
    context.check_cancel();
    const std::span<double> distances(storage.data(), std::min(kRowsAtOnce, rows.rows - begin));
    for (std::size_t k = 0; k < centres.columns; ++k) {
      squared_distances(rows.row_range(begin, begin + distances.size()), centres.column(k), 1,
                        distances);
      visit(begin, k, distances);
    }
  }
}

void offer(ConstView rows, ConstView centres, std::size_t first_label, Clusters& clusters,
           const Context& context) {
  each_distance(
      rows, centres, context, [&](std::size_t begin, std::size_t k, std::span<double> distances) {
        keep_nearer(distances, first_label + k, {&clusters.least[begin], distances.size()},
                    {&clusters.labels[begin], distances.size()});
      });
}

// Of a few rows drawn by their squared distances, the one that lowers those most.
Matrix next_centre(ConstView rows, const Clusters& clusters, std::size_t trials,
                   RandomStream& random, const Context& context) {
  const Lottery lottery(clusters.least);
  Array<Row> drawn(trials);
  for (Row& row : drawn) row = lottery.winner(random.uniform());
  const Matrix candidates = transposed(gather_rows(rows, drawn));
  std::vector<double> totals(trials);
  Array<double> unused(kRowsAtOnce, 0.0);
  each_distance(rows, candidates, context,
                [&](std::size_t begin, std::size_t k, std::span<double> distances) {
                  keep_nearer({&clusters.least[begin], distances.size()}, 0, distances, unused);
                  totals[k] += sum(distances);
                });
  const std::size_t best = std::ranges::min_element(totals) - totals.begin();
  return Matrix(candidates.view().column_range(best, best + 1));
}

// An empty cluster keeps its centre.
void move_centres(ConstView rows, std::span<const double> labels, Matrix& centres) {
  Matrix sums(centres.rows(), centres.columns(), 0.0);
  std::vector<double> sizes(centres.columns());
  for (std::size_t i = 0; i < rows.rows; ++i) {
    const auto k = static_cast<Row>(labels[i]);
    ++sizes[k];
    for (std::size_t j = 0; j < rows.columns; ++j) sums(j, k) += rows(i, j);
  }
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    for (std::size_t j = 0; sizes[k] > 0 && j < rows.columns; ++j)
      centres(j, k) = sums(j, k) / sizes[k];
  }
}

}  // namespace

Array<double> k_means(ConstView rows, std::size_t count, RandomStream& random,
                      const Context& context) {
  Clusters clusters = {Array<double>(rows.rows, 0.0), Array<double>(rows.rows, HUGE_VAL)};
  Matrix centres(rows.columns, count);
  const auto trials = static_cast<std::size_t>(2 + std::log(count));
  for (std::size_t k = 0; k < count; ++k) {
    if (k > 0 && largest_magnitude(clusters.least) == 0) return {};
    const Row first = k == 0 ? random.below(rows.rows) : 0;
    const Matrix centre = k == 0 ? transposed(rows.row_range(first, first + 1))
                                 : next_centre(rows, clusters, trials, random, context);
    copy(centre, centres.view().column_range(k, k + 1));
    offer(rows, centre, k, clusters, context);
  }
  for (int step = 0; step < kMostSteps; ++step) {
    const double before = sum(clusters.least);
    move_centres(rows, clusters.labels, centres);
    std::ranges::fill(clusters.least, HUGE_VAL);
    offer(rows, centres, 0, clusters, context);
    if (sum(clusters.least) >= (1 - kSmallGain) * before) break;
  }
  return std::move(clusters.labels);
}

}  // namespace causant::density
