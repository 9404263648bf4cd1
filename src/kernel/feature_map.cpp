#include "kernel/feature_map.hpp"

#include <cmath>
#include <numbers>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "numeric/blas.hpp"
#include "numeric/moments.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {
constexpr std::size_t kBlockRows = 512;
}

FourierMap::FourierMap(const Points& points, Profile profile, double bandwidth, std::size_t count,
                       std::uint64_t seed)
    : frequencies_(points.numbers.columns(), count),
      group_angles_(points.group_count, count),
      phases_(count) {
  for (std::size_t feature = 0; feature < count; ++feature) {
    RandomStream random(seed, "fourier", feature / 2);
    phases_[feature] = 2 * random.uniform() + (feature % 2 ? 0.5 : 0);
    // The Laplacian kernel's spectrum is the multivariate Cauchy law.
    const double divisor = profile == Profile::laplacian ? std::abs(random.normal()) : 1;
    const double scale = std::min(std::numbers::inv_pi / (bandwidth * divisor), 1e300);
    for (double& frequency : frequencies_.column(feature)) frequency = random.normal() * scale;
    // Uniform angles cancel between different labels, which gives the delta kernel.
    for (double& angle : group_angles_.column(feature)) angle = 2 * random.uniform();
  }
}

void FourierMap::fill(ConstView numbers, std::span<const double> groups, View features) const {
  constexpr double kExactReach = 0x1p50;
  double reach = 0;
  for (std::size_t k = 0; k < numbers.columns; ++k) reach += largest_magnitude(numbers.column(k));
  const bool may_pass_reach = reach * largest_magnitude(frequencies_.cells()) > kExactReach;
  for (std::size_t feature = 0; feature < count(); ++feature) {
    const std::span<double> angles = features.column(feature);
    std::ranges::fill(angles, 0.0);
    for (std::size_t k = 0; k < numbers.columns; ++k)
      add_scaled(numbers.column(k), frequencies_(k, feature), angles);
    for (std::size_t i = 0; may_pass_reach && i < angles.size(); ++i)
      angles[i] = std::fmod(angles[i], 2);
    for (std::size_t i = 0; i < groups.size(); ++i)
      angles[i] += group_angles_(static_cast<std::size_t>(groups[i]), feature);
    cosines_of_half_turns(angles, phases_[feature], std::sqrt(2.0 / count()));
  }
}

void FourierMap::fill(const Points& points, std::size_t begin, View features) const {
  const std::span<const double> groups = points.groups;
  fill(points.numbers.view().row_range(begin, begin + features.rows),
       groups.empty() ? groups : groups.subspan(begin, features.rows), features);
}

Matrix fourier_features(const Points& points, Profile profile, double bandwidth, std::size_t count,
                        const Context& context) {
  const FourierMap map(points, profile, bandwidth, count, context.seed());
  Matrix features(points.rows(), count);
  parallel_blocks(context, points.rows(), kBlockRows, [&](std::size_t begin, std::size_t end) {
    map.fill(points, begin, features.view().row_range(begin, end));
  });
  return features;
}

Matrix nystrom_features(const Gram& gram, std::span<const Row> order, std::size_t count,
                        const Context& context) {
  count = std::min(count, gram.size());
  Array<Row> rows = RandomStream(context.seed(), "nystrom").subset(gram.size(), count);
  for (Row& row : rows) row = order[row];
  const Gram landmarks = gram.take_rows(rows);
  Matrix among(count, count);
  landmarks.fill(0, landmarks, 0, among);
  const Matrix inverse_root = whitening(among, count, 1e-13);
  Matrix features(gram.size(), inverse_root.columns());
  parallel_blocks(context, gram.size(), kBlockRows, [&](std::size_t begin, std::size_t end) {
    Matrix tile(end - begin, count);
    gram.fill(begin, landmarks, 0, tile);
    multiply(tile, Op::plain, inverse_root, Op::plain, features.view().row_range(begin, end));
  });
  return features;
}

}  // namespace causant
