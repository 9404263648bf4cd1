#include "learn/spline_models.hpp"

#include <algorithm>

#include "support/tables.hpp"

namespace causant {
namespace {

Values sorted_normals(std::size_t n, RandomStream& random) {
  Values values = normals(n, random);
  std::ranges::sort(values);
  return values;
}

// The root mean square of found[i] - truth(i).
template <class Truth>
double distance(std::span<const double> found, const Truth& truth) {
  double total = 0;
  for (std::size_t i = 0; i < found.size(); ++i) total += std::pow(found[i] - truth(i), 2);
  return std::sqrt(total / found.size());
}

TEST(Spline, HoldsEveryCubicAndShrinksToTheWeightedLine) {
  RandomStream random(0, "spline");
  const Values x = sorted_normals(300, random);
  const Values y = values_of(300, [&](std::size_t i) { return x[i] * (x[i] * x[i] - 1); });
  const Spline spline(x, 10);
  EXPECT_LT(distance(spline.smooth(y).values, [&](std::size_t i) { return y[i]; }), 1e-5);

  const Values weights = values_of(300, [&](std::size_t) { return random.uniform(); });
  double s = 0, sx = 0, sy = 0, sxx = 0, sxy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    s += weights[i];
    sx += weights[i] * x[i];
    sy += weights[i] * y[i];
    sxx += weights[i] * x[i] * x[i];
    sxy += weights[i] * x[i] * y[i];
  }
  const double slope = (s * sxy - sx * sy) / (s * sxx - sx * sx);
  const auto line = [&](std::size_t i) { return sy / s + slope * (x[i] - sx / s); };
  EXPECT_LT(distance(spline.fit(y, weights, 1e10).values, line), 1e-4);
}

TEST(Spline, GivesTheMeansOfTwoGroups) {
  const SplineFit fit = Spline(Values{0, 0, 0, 1, 1}, 8).smooth(Values{1, 2, 6, -1, 0});
  EXPECT_LT(distance(fit.values, [](std::size_t i) { return i < 3 ? 3 : -0.5; }), 1e-8);
}

class SplineModels : public testing::Test {
 protected:
  static constexpr std::size_t kRows = 5000;
  double log_scale(std::size_t i) const { return 0.5 * std::tanh(x_[i]) - 1; }
  double at(std::size_t i, double noise) const {
    return std::sin(x_[i]) + std::exp(log_scale(i)) * noise;
  }

  RandomStream random_{0, "spline models"};
  Values x_ = sorted_normals(kRows, random_);
  Values noise_ = normals(kRows, random_);
  Values y_ = values_of(kRows, [&](std::size_t i) { return at(i, noise_[i]); });
  Spline spline_{x_, 20};
  Context context_;
};

TEST_F(SplineModels, RecoverALocationAndScale) {
  const LocationScaleFit fit = fit_location_scale(spline_, y_, HUGE_VAL, context_);
  EXPECT_LT(distance(fit.log_scales, [&](std::size_t i) { return log_scale(i); }), 0.05);
  EXPECT_LT(distance(fit.noise, [&](std::size_t i) { return noise_[i]; }), 0.1);
  EXPECT_NEAR(fit.log_loss, 0.5 * std::log(2 * std::numbers::pi * std::numbers::e) - 1, 0.04);
}

TEST_F(SplineModels, RecoverThemUnderHeavyTails) {
  // Student's t with 2 degrees of freedom, whose entropy is 1.96028.
  const Values heavy = values_of(kRows, [&](std::size_t i) {
    const double u = random_.uniform();
    return at(i, (2 * u - 1) / std::sqrt(2 * u * (1 - u)));
  });
  const LocationScaleFit fit = fit_location_scale(spline_, heavy, 2, context_);
  EXPECT_LT(distance(fit.log_scales, [&](std::size_t i) { return log_scale(i); }), 0.08);
  EXPECT_NEAR(fit.log_loss, 1.96028 - 1, 0.06);
}

TEST_F(SplineModels, RecoverAQuantile) {
  const Array<double> found = fit_quantile(spline_, y_, spline_.smooth(y_), 0.9, context_);
  EXPECT_LT(distance(found, [&](std::size_t i) { return at(i, 1.2815516); }), 0.06);
  EXPECT_DOUBLE_EQ(quantile_loss(Values{2, -1}, 0.9), (0.9 * 2 + 0.1 * 1) / 2);
}

TEST_F(SplineModels, UndoADistortion) {
  const Values distorted =
      values_of(kRows, [&](std::size_t i) { return std::exp(std::sin(x_[i]) + 0.4 * noise_[i]); });
  const WarpedFit fit = fit_warped(spline_, distorted, context_);
  EXPECT_LT(distance(fit.noise, [&](std::size_t i) { return noise_[i]; }), 0.15);
}

}  // namespace
}  // namespace causant
