#include "causal/direction/shape.hpp"

#include <algorithm>

#include "causal/direction/rank_waves.hpp"
#include "support/tables.hpp"

namespace causant::direction {
namespace {

TEST(Shape, MatchesTheGaussianAndTheUniform) {
  const auto level = [](std::size_t i) { return (i + 0.5) / 4000; };
  const Values gaussian = values_of(4000, [&](std::size_t i) { return normal_quantile(level(i)); });
  const Values uniform =
      values_of(4000, [&](std::size_t i) { return std::sqrt(12) * (level(i) - 0.5); });
  EXPECT_NEAR(entropy_of(gaussian), 0.5 * std::log(2 * std::numbers::pi * std::numbers::e), 0.05);
  EXPECT_NEAR(entropy_of(uniform), std::log(std::sqrt(12)), 0.03);
  EXPECT_NEAR(negentropy(gaussian), 0, 1e-5);
  EXPECT_NEAR(moment(uniform, 4), 1.8, 1e-5);

  // The energy distance is twice the integral of the squared gap between distribution functions.
  double integral = 0;
  for (int step = -8000; step < 8000; ++step) {
    const double x = step / 1000.0;
    const double gap = std::clamp(0.5 + x / std::sqrt(12), 0.0, 1.0) - normal_tail(-x).p;
    integral += gap * gap / 1000;
  }
  EXPECT_NEAR(distance_from_gaussian(uniform), 2 * integral, 1e-6);
}

TEST(Shape, RoundingLeavesTheEntropy) {
  RandomStream random(0, "rounding");
  const Values exact = normals(2000, random);
  const Values rounded =
      values_of(2000, [&](std::size_t i) { return std::round(3 * exact[i]) / 3; });
  EXPECT_NEAR(entropy_of(rounded), entropy_of(exact), 0.03);
}

TEST(RankWaves, HoldTheirLevelWithAndWithoutTies) {
  for (const double step : {1e-9, 2.0}) {
    int rejected = 0;
    for (int run = 0; run < 1000; ++run) {
      RandomStream random(0, "waves", run);
      const auto draw = [&](std::size_t) { return std::round(random.normal() / step); };
      rejected += RankWaves(values_of(150, draw)).p_value(RankWaves(values_of(150, draw))) < 0.05;
    }
    EXPECT_LE(rejected, 70);
    EXPECT_GE(rejected, 10);
  }
}

}  // namespace
}  // namespace causant::direction
