#include "kernel/centred_gram.hpp"

#include <array>
#include <cmath>

#include "kernel/factor.hpp"
#include "kernel/spectrum.hpp"
#include "kernel/tiles.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// The most columns that one variable's factor may take: a pair holds two, and works on a third.
std::size_t affordable_rank(std::size_t rows, const Context& context) {
  return static_cast<std::size_t>(context.memory_budget() / 4 / (8.0 * rows));
}

// A product with the band holds kWidth numbers for each node.
bool is_affordable_band(double nodes, const Context& context) {
  return 8.0 * Band::kWidth * nodes <= context.memory_budget() / 4;
}

// A factor is worth trying for a scalar when it will be narrow and fit in cache, or very narrow. It
// also keeps more digits than the band when all the numbers lie within a bandwidth.
std::size_t scalar_rank_to_try(const Points& points, double nodes, double bandwidth) {
  constexpr std::size_t kFewValues = 16;
  std::size_t values = 0;
  for_each_run(points.sorted, [&](std::size_t, std::size_t) { ++values; });
  const bool is_flat = points.sorted.back() - points.sorted.front() < bandwidth;
  if (values <= kFewValues || is_flat) return kFewValues;
  return points.rows() <= 64 || (points.rows() <= 20000 && nodes <= 80) ? 64 : 0;
}

// Labels alone give the delta kernel under every profile: a Gaussian kernel of far-apart numbers.
Band band_of_groups(const Points& points) {
  SortedColumn sorted = sort_column(points.groups);
  return {sorted.values, std::move(sorted.order), 0.01};
}

}  // namespace

CentredGram::Form CentredGram::cheapest_form(const Points& points, const Gram& gram,
                                             double bandwidth, const Context& context) {
  const std::size_t affordable = affordable_rank(points.rows(), context);
  if (points.numbers.columns() == 0) {
    if (points.group_count <= std::min<std::size_t>(32, affordable))
      return linear_factor(points, context);
    if (is_affordable_band(Band::kWidth * points.group_count, context))
      return band_of_groups(points);
    return Tiled();
  }
  if (gram.profile() == Profile::distance) {
    return points.is_scalar() ? Form(Line(points.sorted, points.order)) : Tiled();
  }
  const bool is_gaussian = gram.profile() == Profile::gaussian;
  const double nodes =
      is_gaussian && points.is_scalar() ? Band::node_count(points.sorted, bandwidth) : 0;
  // A failed attempt at rank 1.5√n costs about as much as the tiles. Past two dimensions, or
  // without smoothness, only data with few distinct rows have a small rank.
  std::size_t rank = is_gaussian && points.numbers.columns() <= 2
                         ? static_cast<std::size_t>(1.5 * std::sqrt(points.rows()))
                         : 16;
  if (gram.profile() == Profile::cauchy && points.is_scalar()) rank = 2 * std::sqrt(points.rows());
  if (nodes > 0) rank = scalar_rank_to_try(points, nodes, bandwidth);
  rank = std::min(rank, affordable);
  if (rank > 0) {
    if (std::optional<Matrix> factor = cholesky_factor(gram, rank, context))
      return *std::move(factor);
  }
  if (nodes > 0 && is_affordable_band(nodes, context))
    return Band(points.sorted, points.order, bandwidth);
  return Tiled();
}

CentredGram::CentredGram(Matrix factor, Detail detail, const Context& context)
    : size_(factor.rows()), form_(std::move(factor)) {
  summarise(detail, {}, context);
}

CentredGram::CentredGram(const Points& points, Profile profile, double bandwidth, bool tiles_only,
                         Detail detail, const Context& context)
    : size_(points.rows()),
      gram_(points, profile, bandwidth),
      form_(tiles_only ? Tiled() : cheapest_form(points, gram_, bandwidth, context)) {
  const bool needs_norm = profile == Profile::distance && !std::holds_alternative<Line>(form_);
  summarise(needs_norm ? std::max(detail, Detail::diagonal) : detail, points.order, context);
}

CentredGram::CentredGram(Gram gram, std::span<const Row> order, Detail detail,
                         const Context& context)
    : size_(gram.size()), gram_(std::move(gram)), form_(Tiled()) {
  summarise(detail, order, context);
}

const char* CentredGram::engine() const {
  return std::array{"tiles", "band", "sorted", "factor"}[form_.index()];
}

void CentredGram::summarise_factor(Matrix& factor, Detail detail, const Context& context) {
  centre_columns(factor);
  if (detail < Detail::diagonal) return;
  Matrix products = paired_cross_product(factor, factor, {}, context);
  squared_norm_ = causant::squared_norm(products);
  diagonal_ = row_squared_norms(factor);
  if (detail >= Detail::spectrum) eigenvalues_ = symmetric_eigenvalues(std::move(products));
}

void CentredGram::summarise(Detail detail, std::span<const Row> order, const Context& context) {
  if (auto* factor = std::get_if<Matrix>(&form_)) return summarise_factor(*factor, detail, context);
  if (const auto* band = std::get_if<Band>(&form_)) {
    if (detail < Detail::diagonal) return;
    squared_norm_ = inner_product(*band, *band, {}, context);
    diagonal_ = band->centred_diagonal();
  } else if (const auto* line = std::get_if<Line>(&form_)) {
    squared_norm_ = line->squared_norm;
    if (detail >= Detail::diagonal) diagonal_ = line->centred_diagonal();
  } else {
    TileSummary summary = summarise_tiles(gram_, context);
    squared_norm_ = summary.squared_norm;
    diagonal_ = std::move(summary.diagonal);
  }
  if (detail < Detail::spectrum) return;
  spectrum_rows_ = std::min<std::size_t>(
      size_, gram_.numbers().columns == 1 && gram_.groups().empty() ? 64 : 192);
  eigenvalues_ = sampled_eigenvalues(gram_, diagonal_, order, spectrum_rows_);
}

std::vector<double> CentredGram::inner_products(const CentredGram& other,
                                                std::span<const Pairing> pairings,
                                                const Context& context) const {
  if (form_.index() > other.form_.index()) {
    std::vector<Array<Row>> inverses(pairings.size());
    for (std::size_t k = 0; k < pairings.size(); ++k) inverses[k] = reversed(pairings[k]);
    return other.inner_products(*this, std::vector<Pairing>(inverses.begin(), inverses.end()),
                                context);
  }
  const auto one_by_one = [&](const auto& product) {
    std::vector<double> products(pairings.size());
    for (std::size_t k = 0; k < pairings.size(); ++k) products[k] = product(pairings[k]);
    return products;
  };
  const auto with_other = [&](const auto& own, const auto& others) {
    return one_by_one(
        [&](Pairing pairing) { return inner_product(own, others, pairing, context); });
  };
  const auto* band = std::get_if<Band>(&form_);
  const auto* line = std::get_if<Line>(&form_);
  if (const Matrix* features = other.factor()) {
    if (band) return with_other(*band, features->view());
    if (line) return with_other(*line, features->view());
    if (!factor()) return tiled_inner_products(gram_, *features, pairings, context);
    return one_by_one([&](Pairing pairing) {
      return causant::squared_norm(paired_cross_product(*factor(), *features, pairing, context));
    });
  }
  if (line) return with_other(*line, std::get<Line>(other.form_));
  if (!band) return tiled_inner_products(gram_, diagonal_, other.gram_, pairings, context);
  if (const auto* other_band = std::get_if<Band>(&other.form_))
    return with_other(*band, *other_band);
  return tiled_inner_products(gram_, band->centred_diagonal(), other.gram_, pairings, context);
}

Matrix paired_cross_product(ConstView x, ConstView y, Pairing pairing, const Context& context) {
  constexpr std::size_t kBlockRows = 2040;
  Matrix total(x.columns, y.columns, 0.0);
  for (std::size_t begin = 0; begin < x.rows; begin += kBlockRows) {
    context.check_cancel();
    const std::size_t end = std::min(x.rows, begin + kBlockRows);
    const ConstView rows = x.row_range(begin, end);
    Matrix part;
    if (!pairing.empty()) {
      part = cross_product(rows, gather_rows(y, pairing.subspan(begin, end - begin)));
    } else {
      part = x.data == y.data ? cross_product(rows) : cross_product(rows, y.row_range(begin, end));
    }
    add_scaled(part.cells(), 1, total.cells());
  }
  return total;
}

}  // namespace causant
