// Each measure against its plain definition.
#include <set>

#include "kernel/feature_map.hpp"
#include "support/measures.hpp"

namespace causant {
namespace {

constexpr double kTolerance = 1e-8;

double plain_pearson(const Values& x, const Values& y) {
  const auto covariance = [](const Values& a, const Values& b) {
    double total = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) total += (a[i] - a[j]) * (b[i] - b[j]);
    }
    return total;
  };
  return covariance(x, y) / std::sqrt(covariance(x, x) * covariance(y, y));
}

// (mid-rank - ½) / n
Values plain_ranks(const Values& values) {
  return values_of(values.size(), [&](std::size_t i) {
    double below = 0;
    for (const double other : values) below += (other < values[i]) + 0.5 * (other == values[i]);
    return below / values.size();
  });
}

double plain_kendall(const Values& x, const Values& y) {
  const auto balance = [](const Values& a, const Values& b) {
    double total = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        total += ((a[i] > a[j]) - (a[i] < a[j])) * ((b[i] > b[j]) - (b[i] < b[j]));
    }
    return total;
  };
  return balance(x, y) / std::sqrt(balance(x, x) * balance(y, y));
}

template <class Check>
void for_each_pair(std::size_t n, const Check& check) {
  RandomStream random(1, "definitions");
  const std::vector<Variables> variables = assorted_variables(n, random);
  for (std::size_t i = 0; i < variables.size(); ++i) {
    for (std::size_t j = 0; j < variables.size(); ++j) {
      SCOPED_TRACE(concat("variables ", i, " and ", j));
      check(variables[i], variables[j]);
    }
  }
}

TEST(Definitions, Correlations) {
  for_each_pair(333, [](const Variables& x, const Variables& y) {
    if (x.size() + y.size() > 2) return;
    EXPECT_NEAR(measured("pearson", x, y), plain_pearson(x[0], y[0]), 1e-12);
    EXPECT_NEAR(measured("spearman", x, y), plain_pearson(plain_ranks(x[0]), plain_ranks(y[0])),
                1e-12);
    EXPECT_NEAR(measured("kendall", x, y), plain_kendall(x[0], y[0]), 1e-12);
  });
}

TEST(Definitions, Dcor) {
  for_each_pair(203, [](const Variables& x, const Variables& y) {
    const double squared = plain_squared_dcor(x, y);
    EXPECT_NEAR(measured("dcor", x, y) / std::sqrt(squared), 1, kTolerance);
    EXPECT_NEAR(measured("dcor", x, y, "bias_corrected=true"), plain_squared_dcor(x, y, true),
                kTolerance * squared);
  });
}

TEST(Definitions, HsicUnderEveryKernelAndEngine) {
  std::set<std::string> engines;
  for (const std::string kernel : {"gaussian", "laplacian", "linear", "delta"}) {
    SCOPED_TRACE(kernel);
    for_each_pair(203, [&](const Variables& x, const Variables& y) {
      const Matrix k = plain_gram(x, kernel);
      const Matrix l = plain_gram(y, kernel);
      const double biased = plain_hsic(k, l);
      const std::string options = "kernel=" + kernel;
      const Result result = tested("hsic", x, y, options + " null=analytic");
      engines.insert(result.get<std::string>("engine_x"));
      EXPECT_NEAR(result.get<double>("statistic") / biased, 1, kTolerance);
      EXPECT_NEAR(measured("hsic", x, y, options) / biased, 1, kTolerance);
      EXPECT_NEAR(measured("hsic", x, y, options + " unbiased=true"), plain_hsic(k, l, true),
                  kTolerance * biased);
      if (kernel == "linear") return;
      EXPECT_NEAR(measured("hsic", x, y, options + " engine=tiles") / biased, 1, kTolerance);
    });
  }
  EXPECT_EQ(engines, (std::set<std::string>{"band", "factor", "tiles"}));
}

TEST(Definitions, HsicWithGivenBandwidths) {
  for (const double bandwidth : {1e-3, 0.3, 30.0}) {
    for_each_pair(101, [&](const Variables& x, const Variables& y) {
      const double plain =
          plain_hsic(plain_gram(x, "gaussian", bandwidth), plain_gram(y, "gaussian", 2));
      EXPECT_NEAR(measured("hsic", x, y, concat("bandwidth=2 bandwidth_x=", bandwidth)) / plain, 1,
                  kTolerance);
    });
  }
}

TEST(Definitions, HsicOnTheCopula) {
  for_each_pair(101, [](Variables x, Variables y) {
    const double ours = measured("hsic", x, y, "copula=true bandwidth=0.2");
    for (Values& column : x) column = plain_ranks(column);
    for (Values& column : y) column = plain_ranks(column);
    EXPECT_NEAR(ours / plain_hsic(plain_gram(x, "gaussian", 0.2), plain_gram(y, "gaussian", 0.2)),
                1, kTolerance);
  });
}

TEST(Definitions, CategoriesBesideNumbersMultiplyTheKernels) {
  RandomStream random(2, "definitions");
  const Values labels = five_valued(150, random);
  const Values numbers = normals(150, random);
  const Values y = plus(numbers, 1, labels);
  Matrix k = plain_gram({numbers}, "gaussian");
  const Matrix same = plain_gram({labels}, "delta");
  for (std::size_t i = 0; i < k.cells().size(); ++i) k.cells()[i] *= same.cells()[i];
  const Table x({column_of("label", labels, Kind::categorical), column_of("number", numbers)});
  EXPECT_NEAR(measure(x, table_of({y}), {}, "hsic", {}).get<double>("value") /
                  plain_hsic(k, plain_gram({y}, "gaussian")),
              1, kTolerance);
}

TEST(Definitions, RandomFeaturesApproachHsic) {
  RandomStream random(3, "definitions");
  const Variables x = {normals(200, random), normals(200, random)};
  const Variables y = {plus(x[0], 0.5, normals(200, random))};
  for (const std::string kernel : {"kernel=gaussian", "kernel=laplacian"}) {
    const double exact = measured("hsic", x, y, kernel);
    EXPECT_NEAR(measured("hsic", x, y, kernel + " features=2000") / exact, 1, 0.15);
    EXPECT_NEAR(measured("hsic", x, y, kernel + " features=200 feature_map=nystrom") / exact, 1,
                1e-6);
  }
}

// The largest eigenvalue of Cxx⁻¹ Cxy Cyy⁻¹ Cyx, by repeated squaring.
double plain_canonical_correlation(Matrix x, Matrix y) {
  centre_columns(x);
  centre_columns(y);
  const auto regression = [](const Matrix& a, const Matrix& b) {
    return plain_product(plain_inverse(plain_product(transposed(a), a)),
                         plain_product(transposed(a), b));
  };
  const Matrix both = plain_product(regression(x, y), regression(y, x));
  Matrix power = both;
  for (int step = 0; step < 30; ++step) {
    power = plain_product(power, power);
    const double trace = plain_trace(power);
    for (double& cell : power.cells()) cell /= trace;
  }
  return std::sqrt(plain_trace(plain_product(both, power)));
}

TEST(Definitions, RdcIsTheCanonicalCorrelationOfItsFeatures) {
  const auto features = [](const Variables& columns) {
    const Points points(table_of(columns), Reading::ranks);
    Matrix made(points.rows(), 4);
    FourierMap(points, Profile::gaussian, std::ldexp(0.1, -points.exponent), 4, 0)
        .fill(points, 0, made);
    return made;
  };
  RandomStream random(4, "definitions");
  for (const std::size_t n : {100, 5000}) {
    const Variables x = {cauchys(n, random)};
    const Variables y = {plus(normals(n, random), 1, x[0]), normals(n, random)};
    EXPECT_NEAR(measured("rdc", x, y, "features=4 components=4 bandwidth=0.1"),
                plain_canonical_correlation(features(x), features(y)), kTolerance);
  }
}

TEST(Definitions, RdcOfGaussiansIsTheirCorrelation) {
  RandomStream random(5, "definitions");
  const Values x = normals(20000, random);
  const Values y = plus(x, 4 / 3.0, normals(20000, random));
  for (const char* options : {"", "published=true"})
    EXPECT_NEAR(measured("rdc", {x}, {y}, options), 0.6, 0.02);
  const Values squares = values_of(x.size(), [&](std::size_t i) { return x[i] * x[i]; });
  EXPECT_GT(measured("rdc", {x}, {squares}), 0.99);
}

TEST(Definitions, RdcOfTwoBinaryLabelsIsPhi) {
  const Values x = {0, 0, 0, 1, 1, 1, 1, 0, 1};
  const Values y = {0, 1, 0, 1, 1, 0, 1, 0, 1};
  const Result result =
      measure(table_of({x}, Kind::categorical), table_of({y}, Kind::categorical), {}, "rdc", {});
  EXPECT_NEAR(result.get<double>("value"), plain_pearson(x, y), 1e-12);
}

}  // namespace
}  // namespace causant
