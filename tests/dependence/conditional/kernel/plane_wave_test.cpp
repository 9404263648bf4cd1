#include "dependence/conditional/kernel/plane_wave.hpp"

#include <numbers>

#include "support/tables.hpp"

namespace causant {
namespace {

constexpr std::size_t kWaveRows = 500;

SetBasis normal_basis(std::size_t width, RandomStream& random) {
  const Context context;
  ColumnBases columns;
  for (std::size_t j = 0; j < width; ++j) {
    columns.push_back(std::make_shared<ColumnBasis>(
        table_of({normals(kWaveRows, random)}).columns()[0], context));
  }
  return {columns, {30, 0}, context};
}

TEST(PlaneWave, FindsAFrequencyBetweenTheLatticesPoints) {
  RandomStream random(0, "plane wave");
  const std::vector<std::vector<double>> frequencies = {
      {1, -0.6}, {0.6, 0, -0.95}, {0.3, -0.5, 0, 0.7, 0.55}};
  for (const std::vector<double>& truth : frequencies) {
    const SetBasis basis = normal_basis(truth.size(), random);
    const Values residuals = values_of(kWaveRows, [&](int i) {
      double angle = 0.3;
      for (std::size_t j = 0; j < truth.size(); ++j)
        angle += truth[j] * basis.numeric()[j]->standardised()[i];
      return std::cos(std::numbers::pi * angle) + 0.3 * random.normal();
    });
    const std::vector<double> found = find_plane_wave(basis, residuals, Context());
    ASSERT_EQ(found.size(), truth.size());
    // The standard error is 0.006.
    const double sign = std::copysign(1, found[0]);
    for (std::size_t j = 0; j < truth.size(); ++j) EXPECT_NEAR(sign * found[j], truth[j], 0.025);
  }
}

TEST(PlaneWave, SeldomFindsOneInNoise) {
  RandomStream random(0, "no plane wave");
  const SetBasis basis = normal_basis(4, random);
  int found = 0;
  for (int run = 0; run < 100; ++run)
    found += !find_plane_wave(basis, normals(kWaveRows, random), Context()).empty();
  // The union bound is exp(-2), or 13.5 in 100.
  EXPECT_LE(found, 22);
}

}  // namespace
}  // namespace causant
