// The figures are causal-learn's for scalars, and least squares in NumPy and SciPy for the rest.
#include "dependence/conditional/table_test.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

template <class Formula>
Values sixty(const Formula& formula) {
  return values_of(60, formula);
}

class FisherZ : public testing::Test {
 protected:
  static Result test(const Table& x, const Table& y, const Table& z = {}) {
    return test_conditionally(x, y, z, "fisher_z", {});
  }
  static double p_of(const Table& x, const Table& y, const Table& z = {}) {
    return test(x, y, z).get<double>("p_value");
  }

  const Values z = sixty([](double i) { return std::sin(i); });
  const Values w = sixty([](double i) { return std::cos(1.7 * i); });
  const Values x = sixty([&](int i) { return z[i] + std::sin(i * i); });
  const Values y = sixty([&](int i) { return z[i] * w[i] + 0.3 * x[i] + std::cos(3 * i * i); });
  static constexpr double kScalarP = 0.1511223453143451;
};

TEST_F(FisherZ, ScalarsAgreeWithThePeer) {
  EXPECT_NEAR(p_of(table_of({x}), table_of({y}), table_of({z, w})), kScalarP, 1e-12);
}

TEST_F(FisherZ, CategoriesGiveTheAnalysisOfCovariance) {
  const Table groups =
      table_of({sixty([](int i) { return (i * i + i / 7) % 3; })}, Kind::categorical);
  const Result result = test(groups, table_of({y}), table_of({z}));
  EXPECT_NEAR(result.get<double>("statistic"), 0.9270007407420029, 1e-12);
  EXPECT_NEAR(result.get<double>("p_value"), 0.40172558297037797, 1e-12);
  EXPECT_NEAR(p_of(table_of({y}), groups, table_of({z})), 0.40172558297037797, 1e-12);
}

TEST_F(FisherZ, VectorsGiveWilkssLambda) {
  const Values v = sixty([&](int i) { return std::sin(0.3 * i * i) + 0.2 * y[i]; });
  const Result result = test(table_of({x, w}), table_of({y, v}), table_of({z}));
  EXPECT_NEAR(result.get<double>("wilks_lambda"), 0.9456208628326443, 1e-12);
  EXPECT_NEAR(result.get<double>("p_value"), 0.5407370078330567, 1e-12);
}

TEST_F(FisherZ, RedundantColumnsChangeNothing) {
  const Values both = sixty([&](int i) { return z[i] + w[i]; });
  EXPECT_NEAR(p_of(table_of({x}), table_of({y}), table_of({z, w, both})), kScalarP, 1e-12);
  EXPECT_NEAR(p_of(table_of({both, x, x}), table_of({y}), table_of({z, w})), kScalarP, 1e-12);
  std::vector<Values> copies(70, z);
  copies.push_back(w);
  EXPECT_NEAR(p_of(table_of({x}), table_of({y}), table_of(copies)), kScalarP, 1e-12);
}

TEST_F(FisherZ, ExactFitsAreDeterministicAndFinite) {
  const Values both = sixty([&](int i) { return z[i] + w[i]; });
  const Result explained = test(table_of({both}), table_of({y}), table_of({z, w}));
  EXPECT_EQ(explained.get<std::int64_t>("deterministic"), 1);
  EXPECT_EQ(explained.get<double>("p_value"), 1);
  for (const Table& inputs : {table_of({w}), table_of({w, x})}) {
    const Result fitted = test(inputs, table_of({both}), table_of({z}));
    EXPECT_EQ(fitted.get<std::int64_t>("deterministic"), 1);
    EXPECT_TRUE(std::isfinite(fitted.get<double>("statistic")));
    EXPECT_TRUE(std::isfinite(fitted.get<double>("log_p_value")));
    EXPECT_LT(fitted.get<double>("p_value"), 1e-100);
  }
}

TEST_F(FisherZ, OffsetAndScaleChangeNothing) {
  const Values plain = {0, 1, 3, 7, 8, 12};
  const Table other = table_of({{5, 1, 0, 2, 9, 4}});
  for (const auto& [shift, scale] : {std::pair(1e12, 1.0), {0, 1e200}, {0, 1e-200}}) {
    Values moved = plain;
    for (double& value : moved) value = value * scale + shift;
    EXPECT_NEAR(p_of(table_of({moved}), other), p_of(table_of({plain}), other), 1e-13);
  }
}

TEST_F(FisherZ, OnlyTheOrderOfAnOrdinalColumnCounts) {
  const Values stretched = sixty([&](int i) { return std::exp(5 * x[i]); });
  EXPECT_EQ(p_of(table_of({stretched}, Kind::ordinal), table_of({y})),
            p_of(table_of({x}, Kind::ordinal), table_of({y})));
}

TEST_F(FisherZ, SmallPValuesKeepTheirDigits) {
  // Two waves a sixth of a turn apart correlate at ½.
  const auto wave = [](double phase) {
    return table_of({values_of(
        1003, [&](double i) { return std::cos(2 * std::numbers::pi * (i / 1003 + phase)); })});
  };
  const Result result = test(wave(0), wave(1 / 6.0));
  EXPECT_NEAR(result.get<double>("p_value") / 1.37812567337e-67, 1, 1e-10);
  EXPECT_NEAR(result.get<double>("log_p_value"), std::log(1.37812567337e-67), 1e-10);
}

TEST_F(FisherZ, RefusesTooFewRowsAndTooManyCategories) {
  EXPECT_TRUE(refuses(
      [] {
        test(table_of({{1, 2, 3, 5}}), table_of({{2, 1, 7, 3}}), table_of({{0, 4, 1, 1}}));
      },
      Status::bad_data, "at least 5"));
  const Values ids = values_of(1200, [](double i) { return i; });
  EXPECT_TRUE(refuses([&] { test(table_of({ids}, Kind::categorical), table_of({ids})); },
                      Status::bad_data, "1200 categories"));
}

}  // namespace
}  // namespace causant
