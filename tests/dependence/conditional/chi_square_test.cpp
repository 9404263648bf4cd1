#include <map>

#include "dependence/conditional/table_test.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

Result counted(const char* method, const Values& x, const Values& y,
               const std::vector<Values>& z = {}) {
  return test_conditionally(table_of({x}, Kind::categorical), table_of({y}, Kind::categorical),
                            table_of(z, Kind::categorical), method, {});
}

TEST(ChiSquare, AgreesWithSciPyAndCausalLearn) {
  const Values x = values_of(200, [](int i) { return i * i / 3 % 3; });
  const Values y = values_of(200, [&](int i) { return (i * i * i / 5 + int(x[i]) * (i % 2)) % 4; });
  const Values z = values_of(200, [](int i) { return i / 9 % 3; });
  const Result pearson = counted("chi_square", x, y, {z});
  EXPECT_NEAR(pearson.get<double>("statistic"), 12.70713409693673, 1e-12);
  EXPECT_NEAR(pearson.get<double>("p_value"), 0.8086692157475164, 1e-12);
  EXPECT_EQ(pearson.get<std::int64_t>("degrees_of_freedom"), 18);
  const Result ratio = counted("g_test", x, y, {z});
  EXPECT_NEAR(ratio.get<double>("statistic"), 14.304635803711117, 1e-12);
  EXPECT_NEAR(ratio.get<double>("p_value"), 0.7090274135885566, 1e-12);
}

TEST(ChiSquare, SparseTablesAgreeWithThePlainDefinition) {
  RandomStream random(0, "sparse");
  for (const int levels : {3, 12, 40}) {
    const auto draw = [&] { return values_of(150, [&](int) { return random.below(levels); }); };
    const Values x = draw();
    const Values y = draw();
    const Values z = draw();
    std::map<double, std::map<double, double>> xz, yz;
    std::map<std::tuple<double, double, double>, double> xyz;
    for (int i = 0; i < 150; ++i) ++xz[z[i]][x[i]], ++yz[z[i]][y[i]], ++xyz[{x[i], y[i], z[i]}];
    double statistic = 0;
    std::int64_t degrees = 0;
    for (const auto& [stratum, x_counts] : xz) {
      degrees += (x_counts.size() - 1) * (yz[stratum].size() - 1);
      for (const auto& [a, a_count] : x_counts) {
        for (const auto& [b, b_count] : yz[stratum]) {
          const double expected = a_count * b_count / std::count(z.begin(), z.end(), stratum);
          statistic += std::pow(xyz[{a, b, stratum}] - expected, 2) / expected;
        }
      }
    }
    const Result result = counted("chi_square", x, y, {z});
    EXPECT_NEAR(result.get<double>("statistic"), statistic, 1e-9);
    EXPECT_EQ(result.get<std::int64_t>("degrees_of_freedom"), degrees);
    EXPECT_EQ(warns(result, "only rough"), levels > 3);
  }
}

TEST(ChiSquare, EmptyStrataAddNoDegreesOfFreedom) {
  const Values x = values_of(40, [](int i) { return i % 2; });
  const Values z = values_of(40, [](int i) { return i / 20; });
  for (const int copies : {1, 2, 70}) {
    const Result pearson = counted("chi_square", x, x, std::vector(copies, z));
    EXPECT_DOUBLE_EQ(pearson.get<double>("statistic"), 40);
    EXPECT_EQ(pearson.get<std::int64_t>("degrees_of_freedom"), 2);
    const Result ratio = counted("g_test", x, x, std::vector(copies, z));
    EXPECT_NEAR(ratio.get<double>("statistic"), 55.4517744448, 1e-9);
    EXPECT_EQ(ratio.get<std::int64_t>("degrees_of_freedom"), 2);
  }
  const Result singles = counted("chi_square", x, x, {values_of(40, [](int i) { return i; })});
  EXPECT_EQ(singles.get<double>("p_value"), 1);
  EXPECT_TRUE(warns(singles, "constant in every stratum"));
}

TEST(ChiSquare, ACategoryMayBeUnseenInOneGroup) {
  const Values group = values_of(40, [](int i) { return i / 20; });
  const Values label =
      values_of(40, [](int i) { return i < 20 ? i / 10 : std::min(i / 5 - 4, 2); });
  const Result result = counted("chi_square", group, label);
  EXPECT_NEAR(result.get<double>("statistic"), 13.3333333333, 1e-9);
  EXPECT_EQ(result.get<std::int64_t>("degrees_of_freedom"), 2);
}

TEST(ChiSquare, ManyValuedNumbersAreBinnedWithAWarning) {
  const Values x = values_of(200, [](int i) { return std::exp(i / 10.0); });
  const Values bins = values_of(200, [](int i) { return i / 40; });
  const Values y = values_of(200, [](int i) { return i * i / 11 % 2; });
  const Result result = test_conditionally(table_of({x}), table_of({y}), {}, "chi_square", {});
  EXPECT_EQ(result.get<double>("statistic"),
            counted("chi_square", bins, y).get<double>("statistic"));
  EXPECT_TRUE(warns(result, "cut into 5 bins"));
}

}  // namespace
}  // namespace causant
