#include "dependence/conditional/table_test.hpp"
#include "support/plain_algebra.hpp"

namespace causant {
namespace {

constexpr std::size_t kKciRows = 60;

// H K H for the Gaussian kernel on the standardised columns, each times its scale.
Matrix centred_gram(std::vector<std::pair<Values, double>> columns, double squared_width) {
  for (auto& [values, scale] : columns) {
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / kKciRows;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    scale /= std::sqrt(squares / (kKciRows - 1));
  }
  const Matrix gram = matrix_of(kKciRows, kKciRows, [&](int i, int j) {
    double distance = 0;
    for (const auto& [values, scale] : columns)
      distance += std::pow(scale * (values[i] - values[j]), 2);
    return std::exp(-distance / (2 * squared_width));
  });
  const Matrix centring =
      matrix_of(kKciRows, kKciRows, [](int i, int j) { return (i == j) - 1.0 / kKciRows; });
  return plain_product(centring, plain_product(gram, centring));
}

class PublishedKci : public testing::Test {
 protected:
  static Result test(const Table& x, const Table& y, const Table& z, const std::string& more = "") {
    return test_conditionally(x, y, z, "kci", Options::from_text("variant=published " + more));
  }

  const Values z = values_of(kKciRows, [](double i) { return std::sin(i); });
  const Values w = values_of(kKciRows, [](double i) { return std::cos(1.7 * i); });
  const Values x = values_of(kKciRows, [&](int i) { return z[i] + std::sin(i * i); });
  const Values y =
      values_of(kKciRows, [&](int i) { return z[i] * w[i] + 0.3 * x[i] + std::cos(3 * i * i); });
};

TEST_F(PublishedKci, EqualsItsDefinition) {
  constexpr double kSquaredWidth = 1.2 * 1.2 * 2;
  Matrix shifted = centred_gram({{z, 1}, {w, 1}}, kSquaredWidth);
  for (std::size_t i = 0; i < kKciRows; ++i) shifted(i, i) += 1e-3;
  const Matrix inverse = plain_inverse(shifted);
  const Matrix maker =
      matrix_of(kKciRows, kKciRows, [&](int i, int j) { return 1e-3 * inverse(i, j); });
  const auto given_z = [&](const Matrix& gram) {
    return plain_product(maker, plain_product(gram, maker));
  };
  const Matrix x_gram = given_z(centred_gram({{x, 1}, {z, 0.5}, {w, 0.5}}, kSquaredWidth));
  const Matrix y_gram = given_z(centred_gram({{y, 1}}, kSquaredWidth));
  const double statistic = plain_trace(plain_product(x_gram, y_gram)) / kKciRows;
  const Result result = test(table_of({x}), table_of({y}), table_of({z, w}));
  EXPECT_NEAR(result.get<double>("statistic") / statistic, 1, 1e-8);
}

TEST_F(PublishedKci, AgreesWithCausalLearn) {
  // Its conditional null drops eigenvalues below 1e-5 of the largest.
  EXPECT_NEAR(test(table_of({x}), table_of({y}), table_of({z, w})).get<double>("p_value"),
              0.058000897408021834, 1e-4);
  EXPECT_NEAR(test(table_of({x}), table_of({y}), {}).get<double>("p_value"), 0.08039745745378135,
              1e-10);
}

TEST_F(PublishedKci, LabelsAreNotNumbers) {
  const auto p_with = [&](int step) {
    const Values labels = values_of(kKciRows, [&](int i) { return (i * step) % 5; });
    return test(table_of({x}), table_of({y}), table_of({labels}, Kind::categorical))
        .get<double>("p_value");
  };
  EXPECT_EQ(p_with(1), p_with(2));
}

TEST_F(PublishedKci, ReportsAnExactFit) {
  const Result result = test(table_of({w}), table_of({y}), table_of({z, w}));
  EXPECT_EQ(result.get<std::int64_t>("deterministic"), 1);
  EXPECT_EQ(result.get<double>("p_value"), 1);
}

TEST_F(PublishedKci, RefusesWhatItCannotDo) {
  const Table large = table_of({values_of(100000, [](double i) { return std::sin(i); })});
  const auto too_large = [&] { test(large, large, large, "memory_limit=1GB"); };
  EXPECT_TRUE(refuses(too_large, Status::memory_limit, "bytes"));
  EXPECT_TRUE(refuses(too_large, Status::memory_limit, "rcot"));
  EXPECT_TRUE(refuses([&] { test(table_of({x}), table_of({y}), {}, "rank=20"); },
                      Status::invalid_argument, "rank"));
}

}  // namespace
}  // namespace causant
