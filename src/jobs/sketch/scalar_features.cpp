#include "jobs/sketch/scalar_features.hpp"

#include <map>
#include <numbers>

#include "jobs/sketch/quantile_map.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sketches {
namespace {

constexpr double kSpacing = 0.65;  // Of the lattice, in bandwidths.
constexpr std::size_t kPilotPoints = 256;
constexpr double kLeastFeatureVariance = 1e-12;  // Of a feature, relative to the first one's.

Matrix column_of(std::span<const double> values) {
  return Matrix(Array<double>(values.begin(), values.end()));
}

// The lattice points whose bumps weigh most on the pilot, in increasing order.
std::vector<double> busiest_centres(std::span<const double> points, double bandwidth,
                                    std::size_t most) {
  constexpr int kReach = 4;
  const double step = kSpacing * bandwidth;
  std::map<double, double> weight_at;
  for (const double point : points) {
    for (int offset = -kReach; offset <= kReach; ++offset) {
      const double centre = (std::round(point / step) + offset) * step;
      weight_at[centre] += std::exp(-2 * std::pow((point - centre) / bandwidth, 2));
    }
  }
  std::vector<std::pair<double, double>> ranked;
  ranked.reserve(weight_at.size());
  for (const auto& [centre, weight] : weight_at) ranked.emplace_back(-weight, centre);
  std::ranges::sort(ranked);
  std::vector<double> centres(std::min(most, ranked.size()));
  for (std::size_t k = 0; k < centres.size(); ++k) centres[k] = ranked[k].second;
  std::ranges::sort(centres);
  return centres;
}

double centred_trace(std::span<const double> points, double bandwidth) {
  const Gram gram(column_of(points), Profile::gaussian, bandwidth);
  Matrix kernel(points.size(), points.size());
  gram.fill(0, gram, 0, kernel);
  return points.size() - sum(kernel.cells()) / points.size();
}

}  // namespace

ScalarFeatures::ScalarFeatures(std::span<const double> sorted, double bandwidth, std::size_t most)
    : bandwidth_(bandwidth) {
  if (most == 0) return;
  std::vector<double> points = evenly_ranked(sorted, kPilotPoints);
  // Later rows may vary where the pilot does not.
  if (const double only = points.front(); only == points.back()) {
    points = {only - 2 * bandwidth, only - bandwidth, only, only + bandwidth, only + 2 * bandwidth};
  }
  centres_ = busiest_centres(points, bandwidth, std::max<std::size_t>(most * 3 / 2 + 2, 14));
  lattice_ = bumps_at(centres_);
  Matrix pilot = bumps(points);
  centre_columns(pilot);
  Eigensystem system = symmetric_eigensystem(cross_product(pilot));
  std::size_t kept = 0;
  while (kept < std::min(most, centres_.size()) &&
         system.values[kept] > kLeastFeatureVariance * system.values[0]) {
    ++kept;
  }
  const double squared_amplitude = kSpacing / std::sqrt(std::numbers::pi / 2);
  weights_ = Matrix(system.vectors.view().column_range(0, kept));
  shift_and_scale(weights_.cells(), 0, std::sqrt(squared_amplitude));
  const double held = squared_amplitude * sum(std::span(system.values).first(kept));
  const double whole = centred_trace(points, bandwidth);
  share_ = held < whole ? held / whole : 1;
}

ScalarFeatures::ScalarFeatures(const Fields& saved)
    : bandwidth_(saved.get<double>("bandwidth")), share_(saved.get<double>("share")) {
  if (!(bandwidth_ > 0 && std::isfinite(bandwidth_) && share_ >= 0 && share_ <= 1))
    fail_damaged("a kernel's bandwidth or share is out of range");
  centres_ = saved.numbers<double>("centres");
  const std::size_t count = saved.integer("count", 0, centres_.size());
  const auto& weights = saved.numbers<double>("weights", centres_.size() * count);
  weights_ = Matrix(ConstView{weights.data(), centres_.size(), count, centres_.size()});
  lattice_ = bumps_at(centres_);
}

Fields ScalarFeatures::save() const {
  Fields saved;
  saved.set("bandwidth", bandwidth_);
  saved.set("count", static_cast<std::int64_t>(count()));
  saved.set("centres", centres_);
  saved.set("weights", std::vector(weights_.cells().begin(), weights_.cells().end()));
  saved.set("share", share_);
  return saved;
}

Gram ScalarFeatures::bumps_at(std::span<const double> values) const {
  return {column_of(values), Profile::gaussian, bandwidth_ / std::numbers::sqrt2};
}

Matrix ScalarFeatures::bumps(std::span<const double> values) const {
  Matrix heights(values.size(), centres_.size());
  bumps_at(values).fill(0, lattice_, 0, heights);
  return heights;
}

void ScalarFeatures::fill(std::span<const double> values, View features) const {
  if (count() == 0) return;
  constexpr std::size_t kRowsInCache = 192;
  const Gram rows = bumps_at(values);
  Matrix storage(std::min(kRowsInCache, values.size()), centres_.size());
  for (std::size_t begin = 0; begin < values.size(); begin += kRowsInCache) {
    const View out = features.row_range(begin, std::min(values.size(), begin + kRowsInCache));
    const View heights = storage.view().row_range(0, out.rows);
    rows.fill(begin, lattice_, 0, heights);
    for (std::size_t k = 0; k < count(); ++k) std::ranges::fill(out.column(k), 0);
    add_product(heights, weights_, out);
  }
}

}  // namespace causant::sketches
