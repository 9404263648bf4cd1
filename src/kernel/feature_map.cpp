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

// Each profile is a mixture of Gaussians: this draws the inverse width of one.
double draw_sharpness(Profile profile, RandomStream& random) {
  if (profile == Profile::gaussian) return 1;
  if (profile == Profile::cauchy) return std::sqrt(-2 * std::log(random.uniform()));
  // The spectrum of Matérn's ν is Student's law with 2ν degrees of freedom.
  const int degrees = profile == Profile::laplacian ? 1 : profile == Profile::matern32 ? 3 : 5;
  double squares = 0;
  for (int k = 0; k < degrees; ++k) squares += std::pow(random.normal(), 2);
  return std::sqrt(degrees / squares);
}

}  // namespace

FourierMap::FourierMap(std::size_t columns, std::size_t groups, Profile profile, double bandwidth,
                       std::size_t count, std::uint64_t seed, Directions directions)
    : projections_(columns, (count + 1) / 2, directions, seed),
      group_angles_(groups, (count + 1) / 2) {
  for (std::size_t pair = 0; 2 * pair < count; ++pair) {
    RandomStream random(seed, "fourier", pair);
    phases_.push_back(2 * random.uniform());
    phases_.push_back(phases_.back() + 0.5);
    scales_.push_back(
        std::min(std::numbers::inv_pi * draw_sharpness(profile, random) / bandwidth, 1e290));
    // Uniform angles cancel between different labels, which gives the delta kernel.
    for (double& angle : group_angles_.column(pair)) angle = 2 * random.uniform();
  }
  phases_.resize(count);
}

void FourierMap::fill(ConstView numbers, std::span<const double> groups, View features) const {
  constexpr double kExactReach = 0x1p45;
  const double amplitude = std::sqrt(2.0 / count());
  double reach = 0;
  for (std::size_t k = 0; k < numbers.columns; ++k) reach += largest_magnitude(numbers.column(k));
  projections_.for_each(numbers, [&](std::size_t pair, std::span<double> angles) {
    shift_and_scale(angles, 0, scales_[pair]);
    for (std::size_t i = 0; reach * scales_[pair] > kExactReach && i < angles.size(); ++i)
      angles[i] = std::fmod(angles[i], 2);
    for (std::size_t i = 0; i < groups.size(); ++i)
      angles[i] += group_angles_(static_cast<std::size_t>(groups[i]), pair);
    for (std::size_t feature = 2 * pair; feature < std::min(2 * pair + 2, count()); ++feature) {
      std::ranges::copy(angles, features.column(feature).begin());
      cosines_of_half_turns(features.column(feature), phases_[feature], amplitude);
    }
  });
}

void FourierMap::fill(const Points& points, std::size_t begin, View features) const {
  const std::span<const double> groups = points.groups;
  fill(points.numbers.view().row_range(begin, begin + features.rows),
       groups.empty() ? groups : groups.subspan(begin, features.rows), features);
}

// The projections of the unit vectors, a few at a time.
Matrix FourierMap::frequencies(std::size_t columns) const {
  constexpr std::size_t kAtOnce = 64;
  Matrix frequencies(columns, scales_.size());
  for (std::size_t first = 0; first < columns; first += kAtOnce) {
    Matrix units(std::min(kAtOnce, columns - first), columns, 0.0);
    for (std::size_t k = 0; k < units.rows(); ++k) units(k, first + k) = 1;
    projections_.for_each(units, [&](std::size_t pair, std::span<double> values) {
      shift_and_scale(values, 0, scales_[pair]);
      std::ranges::copy(values, &frequencies(first, pair));
    });
  }
  return frequencies;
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
