#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/batch/student.hpp"
#include "numeric/convolution.hpp"
#include "numeric/distributions.hpp"
#include "numeric/maximise.hpp"

namespace causant {
namespace {

// At sign × exp(t), for t from `low` to `high`.
void expect_relative(Batch (*ours)(const Batch&), double (*exact)(double), double sign, double low,
                     double high, double tolerance) {
  RandomStream random(0, "batch test");
  for (int round = 0; round < 50; ++round) {
    Batch x;
    for (double& lane : x.lanes) lane = sign * std::exp(low + (high - low) * random.uniform());
    const Batch y = ours(x);
    for (std::size_t k = 0; k < Batch::kSize; ++k)
      ASSERT_NEAR(y[k] / exact(x[k]), 1, tolerance) << x[k];
  }
}

TEST(Batch, ElementaryFunctionsMatchTheStandardLibrary) {
  for (const double sign : {-1, 1}) {
    expect_relative(exp, std::exp, sign, -20, 6.5, 1e-15);
    expect_relative(expm1, std::expm1, sign, -40, 6.5, 1e-15);
    expect_relative(log1p, std::log1p, sign, -40, -1e-3, 1e-15);
  }
  expect_relative(log, std::log, 1, -744, 709, 1e-15);
  expect_relative(log, std::log, 1, -1, 1, 1e-15);
  expect_relative(
      log1m_exp,
      [](double x) { return x > -0.7 ? std::log(-std::expm1(x)) : std::log1p(-std::exp(x)); }, -1,
      -40, 6.5, 2e-15);
}

TEST(Batch, KeepsInfinitiesAndNaN) {
  EXPECT_EQ(exp(Batch(-INFINITY))[0], 0);
  EXPECT_EQ(exp(Batch(710))[0], INFINITY);
  EXPECT_EQ(log(Batch(0))[0], -INFINITY);
  EXPECT_EQ(log1p(Batch(INFINITY))[0], INFINITY);
  EXPECT_EQ(log_sum_exp(-INFINITY, -INFINITY)[0], -INFINITY);
  EXPECT_TRUE(std::isnan(exp(Batch(NAN))[0]));
  EXPECT_TRUE(std::isnan(log(Batch(-1))[0]));
}

TEST(Batch, NormalDistributionMatchesTheScalarOne) {
  expect_relative(normal_quantile, normal_quantile, 1, -690, -0.7, 1e-14);
  expect_relative(normal_quantile, normal_quantile, 1, -4, -1e-9, 1e-14);
  expect_relative(
      normal_cdf, [](double z) { return normal_tail(-z).p; }, -1, -10, 3.5, 5e-13);
  expect_relative(
      normal_log_cdf, [](double z) { return normal_tail(-z).log_p; }, -1, -10, 10, 1e-14);
}

TEST(Batch, StudentMatchesTheBetaDistribution) {
  for (const double nu : {0.5, 1.0, 2.7, 11.0, 400.0}) {
    const StudentT student(nu);
    for (const double p : {1e-60, 1e-9, 0.003, 0.2, 0.45}) {
      const double x = student.quantile(p)[0];
      EXPECT_NEAR(student.cdf(x)[0] / p, 1, 1e-11) << nu;
      // Further out, the argument of the beta distribution rounds to 1.
      if (x * x > 1e3 * nu) continue;
      EXPECT_NEAR(beta_tail(x * x / (nu + x * x), 0.5, nu / 2).p / (2 * p), 1, 1e-11) << nu;
    }
  }
  EXPECT_NEAR(StudentT(1).quantile(1e-100)[0] * std::numbers::pi * 1e-100, -1, 1e-11);
}

TEST(Batch, IntegratesASingularityAndAPeak) {
  EXPECT_NEAR(integral([](const Batch& x) { return log(x); }, 0, 1), -1, 1e-12);
  EXPECT_NEAR(integral([](const Batch& x) { return Batch(0.01) / (x * x + 1e-4); }, -1, 1),
              2 * std::atan(100), 1e-11);
}

TEST(Maximise, FollowsAValleyAndStopsAtABound) {
  const auto valley = [](std::span<const double> x) {
    return -1e3 * (std::pow(1 - x[0], 2) + 10 * std::pow(x[1] - x[0] * x[0], 2));
  };
  EXPECT_NEAR(maximise(valley, {-1, 1}, std::vector<Bounds>{{-2, 2}, {-2, 2}}).at[1], 1, 1e-3);
  const Maximum held = maximise(valley, {-1, 1}, std::vector<Bounds>{{-2, 0.5}, {-2, 2}});
  EXPECT_EQ(held.at[0], 0.5);
  EXPECT_NEAR(held.at[1], 0.25, 1e-6);
}

TEST(Convolution, TheTransformGivesTheDirectSums) {
  RandomStream random(0, "convolution test");
  for (const auto& [size, reach] : {std::pair(1, 1), {5, 9}, {256, 256}, {1000, 37}}) {
    std::vector<double> signal(size);
    std::vector<double> kernel(reach);
    for (double& x : signal) x = random.normal();
    for (double& x : kernel) x = random.normal();
    const Array<double> direct = convolve_directly(signal, kernel);
    const Array<double> fast = convolve(signal, kernel);
    for (int i = 0; i < size; ++i) {
      double plain = 0;
      for (int j = 0; j < size; ++j)
        plain += std::abs(i - j) < reach ? signal[j] * kernel[std::abs(i - j)] : 0;
      EXPECT_NEAR(direct[i], plain, 1e-12);
      EXPECT_NEAR(fast[i], plain, 1e-12);
    }
  }
}

}  // namespace
}  // namespace causant
