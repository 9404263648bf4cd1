#include "dependence/two_sample/witness.hpp"
#include "support/samples.hpp"

namespace causant {
namespace {

// The mean over pairs of samples, weighted by the product of their sizes.
double plain_discrepancy(const SampleList& samples, const Matrix& gram, bool is_unbiased) {
  std::vector<std::size_t> starts = {0};
  for (const Variables& sample : samples) starts.push_back(starts.back() + sample[0].size());
  const auto mean = [&](std::size_t g, std::size_t h) {
    long double sum = 0;
    double count = 0;
    for (std::size_t i = starts[g]; i < starts[g + 1]; ++i) {
      for (std::size_t j = starts[h]; j < starts[h + 1]; ++j) {
        if (is_unbiased && i == j) continue;
        sum += gram(i, j);
        ++count;
      }
    }
    return static_cast<double>(sum / count);
  };
  double sum = 0;
  double weights = 0;
  for (std::size_t g = 0; g < samples.size(); ++g) {
    for (std::size_t h = 0; h < g; ++h) {
      const double weight = samples[g][0].size() * samples[h][0].size();
      sum += weight * (mean(g, g) + mean(h, h) - 2 * mean(g, h));
      weights += weight;
    }
  }
  return sum / weights;
}

double plain_mmd(const SampleList& samples, bool is_unbiased, double bandwidth = 0,
                 std::string_view kernel = "gaussian") {
  return plain_discrepancy(samples, plain_gram(pooled_rows(samples), kernel, bandwidth),
                           is_unbiased);
}

double plain_energy(const SampleList& samples, bool is_unbiased) {
  return -plain_discrepancy(samples, plain_distances(pooled_rows(samples)), is_unbiased);
}

SampleList cut_into(const Variables& columns, const std::vector<std::size_t>& sizes) {
  SampleList samples;
  std::size_t begin = 0;
  for (const std::size_t size : sizes) {
    Variables& sample = samples.emplace_back();
    for (const Values& column : columns)
      sample.emplace_back(column.begin() + begin, column.begin() + begin + size);
    begin += size;
  }
  return samples;
}

std::string estimator(bool is_unbiased) { return is_unbiased ? "estimator=unbiased " : ""; }

TEST(Discrepancy, EqualsItsDefinitionUnderEveryEngine) {
  RandomStream random(1, "discrepancy");
  for (const Variables& columns : assorted_variables(530, random)) {
    for (const SampleList& samples :
         {cut_into(columns, {200, 330}), cut_into(columns, {70, 9, 51})}) {
      for (const bool is_unbiased : {false, true}) {
        const std::string options = estimator(is_unbiased) + "permutations=1 ";
        EXPECT_NEAR(statistic_of(compared("mmd", samples, options)),
                    plain_mmd(samples, is_unbiased), 1e-10);
        EXPECT_NEAR(
            statistic_of(compared("mmd", samples, options + "kernel=laplacian bandwidth=2")),
            plain_mmd(samples, is_unbiased, 2, "laplacian"), 1e-10);
        EXPECT_NEAR(statistic_of(compared("energy", samples, options)),
                    plain_energy(samples, is_unbiased), 1e-10);
      }
    }
  }
}

TEST(Discrepancy, TakesAnyKernel) {
  const SampleList samples = wiggly_samples();
  const Matrix linear = plain_gram(pooled_rows(samples), "linear");
  const Matrix gaussian = plain_gram(pooled_rows(samples), "gaussian");
  const Matrix gram = matrix_of(73, 73, [&](std::size_t i, std::size_t j) {
    return std::pow(linear(i, j) + 1, 2) + gaussian(i, j);
  });
  Variables columns;
  for (std::size_t j = 0; j < 73; ++j)
    columns.emplace_back(gram.column(j).begin(), gram.column(j).end());
  for (const bool is_unbiased : {false, true}) {
    const double expected = plain_discrepancy(samples, gram, is_unbiased);
    const std::string kernel = estimator(is_unbiased) + "kernel=";
    EXPECT_NEAR(statistic_of(compared("mmd", samples, kernel + "polynomial+gaussian")), expected,
                1e-10);
    EXPECT_NEAR(
        statistic_of(compared("mmd", cut_into(columns, {23, 31, 19}), kernel + "precomputed")),
        expected, 1e-10);
    EXPECT_NEAR(statistic_of(compared("mmd", samples, kernel + "linear")),
                plain_discrepancy(samples, linear, is_unbiased), 1e-10);
  }
  EXPECT_TRUE(refuses([&] { compared("mmd", samples, "kernel=precomputed"); }, Status::bad_data,
                      "not square"));
  EXPECT_TRUE(refuses([&] { compared("mmd", samples, "kernel=linear aggregate=3"); },
                      Status::invalid_argument, "with a bandwidth"));
}

TEST(Discrepancy, EnergyEqualsDcorAndSciPy) {
  const SampleList all = wiggly_samples();
  EXPECT_NEAR(statistic_of(compared("energy", {all[0], all[1]})), 0.16411795707646437, 1e-13);
  EXPECT_NEAR(statistic_of(compared("energy", {all[0], all[1]}, "estimator=unbiased")),
              0.04171950637889599, 1e-13);
  EXPECT_NEAR(statistic_of(compared("energy", {{all[0][0]}, {all[1][0]}})), 0.09211056558343807,
              1e-13);
}

TEST(Discrepancy, PermutesAsAllDealsDo) {
  const Variables columns = {{0, 1, 3, 7, 8, 12, 4, 9, 15}, {5, 1, 0, 2, 9, 4, 4, 8, 3}};
  for (const SampleList& samples : {cut_into(columns, {3, 6}), cut_into(columns, {2, 3, 4})}) {
    for (const bool is_unbiased : {false, true}) {
      const std::string options = estimator(is_unbiased) + "permutations=40000";
      EXPECT_NEAR(
          p_of(compared("energy", samples, options)),
          enumerated_p(samples, [&](const auto& s) { return plain_energy(s, is_unbiased); }), 0.01);
      EXPECT_NEAR(p_of(compared("mmd", samples, options)),
                  enumerated_p(samples, [&](const auto& s) { return plain_mmd(s, is_unbiased); }),
                  0.01);
    }
  }
}

TEST(Discrepancy, DrawsTheSamePermutationsUnderEveryEngine) {
  RandomStream random(2, "discrepancy");
  for (const Variables& columns : assorted_variables(150, random)) {
    const SampleList samples = cut_into(columns, {65, 85});
    EXPECT_EQ(p_of(compared("mmd", samples, "permutations=299")),
              p_of(compared("mmd", samples, "permutations=299 engine=tiles")));
  }
}

TEST(Discrepancy, HasAnAnalyticNullNearThatOfPermutations) {
  RandomStream random(3, "discrepancy");
  const Variables columns = {normals(300, random), normals(300, random), normals(300, random)};
  for (const SampleList& samples :
       {cut_into(columns, {120, 180}), cut_into(columns, {80, 100, 120})}) {
    for (const bool is_unbiased : {false, true}) {
      const Result result = compared("mmd", samples, estimator(is_unbiased));
      EXPECT_EQ(null_of(result), "analytic");
      EXPECT_NEAR(p_of(result),
                  p_of(compared("mmd", samples, estimator(is_unbiased) + "permutations=19999")),
                  0.02);
    }
  }
}

TEST(Discrepancy, RandomFeaturesCloseInOnTheExactValue) {
  const SampleList samples = wiggly_samples();
  const auto error = [&](int features) {
    double squares = 0;
    for (int seed = 0; seed < 30; ++seed) {
      const Result result =
          compared("mmd", samples, concat("permutations=1 features=", features, " seed=", seed));
      squares += std::pow(statistic_of(result) / plain_mmd(samples, false) - 1, 2);
    }
    return std::sqrt(squares / 30);
  };
  // It falls as one over the root of their number.
  EXPECT_NEAR(std::log2(error(16) / error(256)), 2, 0.8);
}

TEST(Discrepancy, InLinearTimeIsUnbiased) {
  const SampleList all = wiggly_samples();
  const SampleList samples = {all[0], all[1]};
  constexpr int kSeeds = 3000;
  double sum = 0;
  double squares = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const double value = statistic_of(
        compared("energy", samples, concat("estimator=linear null=analytic seed=", seed)));
    sum += value;
    squares += value * value;
  }
  EXPECT_NEAR(sum / kSeeds, plain_energy(samples, true), 4 * std::sqrt(squares) / kSeeds);
  EXPECT_TRUE(warns(compared("mmd", samples, "estimator=linear"), "leaves out 10"));

  // Five quadruples with the term 2 - 2 exp(-½), so one choice of signs in 32 reaches their sum.
  const Result apart =
      compared("mmd", {{Values(10, 0)}, {Values(10, 1)}}, "estimator=linear permutations=9999");
  EXPECT_NEAR(statistic_of(apart), 2 - 2 * std::exp(-0.5), 1e-14);
  EXPECT_NEAR(p_of(apart), 1.0 / 32, 0.007);
}

TEST(Discrepancy, AggregatesByTheLargestStandardisedStatistic) {
  const SampleList samples = cut_into({{0, 1, 3, 7, 8, 12, 4.5, 9.5, 15}}, {2, 3, 4});
  for (const bool is_unbiased : {false, true}) {
    const Result result = compared(
        "mmd", samples, estimator(is_unbiased) + "aggregate=3 bandwidth=2 permutations=40000");
    const Values bandwidths = {4, 2, 1};
    EXPECT_EQ(result.get<Grid<double>>("bandwidths").cells, bandwidths);
    Values largest;
    for (std::size_t k = 0; k < 3; ++k) {
      Values all;  // The first deal is the samples' own.
      for_each_deal(
          samples, [&](const auto& s) { all.push_back(plain_mmd(s, is_unbiased, bandwidths[k])); });
      const double mean = std::accumulate(all.begin(), all.end(), 0.0) / all.size();
      const double squares =
          std::inner_product(all.begin(), all.end(), all.begin(), 0.0) / all.size();
      const double deviation = std::sqrt(squares - mean * mean);
      EXPECT_NEAR(result.get<Grid<double>>("z_scores").cells[k], (all[0] - mean) / deviation, 1e-8);
      largest.resize(all.size(), -HUGE_VAL);
      for (std::size_t d = 0; d < all.size(); ++d)
        largest[d] = std::max(largest[d], (all[d] - mean) / deviation);
    }
    const double reached =
        std::ranges::count_if(largest, [&](double z) { return z > largest[0] - 1e-9; });
    EXPECT_NEAR(p_of(result), reached / largest.size(), 0.01);
  }
}

Values witnessed(const std::vector<Table>& samples, const Table* at, std::string_view method,
                 std::string_view options = "") {
  return witness(samples, at, method, Options::from_text(options))
      .get<Grid<double>>("witness")
      .cells;
}

TEST(Witness, IsTheDifferenceOfTheMeanKernels) {
  const SampleList samples = {{wiggles(150, 1), wiggles(150, 2)},
                              {wiggles(90, 3, 1), wiggles(90, 4)}};
  const Variables at = {wiggles(140, 5, 2), wiggles(140, 6)};
  const Table at_table = table_of(at);
  const Variables all = pooled_rows({samples[0], samples[1], at});
  const Matrix gram =
      plain_gram(all, "gaussian", plain_bandwidth(plain_distances(pooled_rows(samples))));
  const Values found = witnessed(tables_of(samples), &at_table, "mmd");
  ASSERT_EQ(found.size(), 140);
  for (std::size_t t = 0; t < found.size(); ++t) {
    double expected = 0;
    for (std::size_t i = 0; i < 240; ++i) expected += gram(240 + t, i) / (i < 150 ? 150 : -90);
    EXPECT_NEAR(found[t], expected, 1e-13);
  }
}

TEST(Witness, HasMeansThatDifferByTheStatistic) {
  const SampleList all = wiggly_samples();
  const std::vector<Table> samples = tables_of({all[0], all[1]});
  const auto mean_gap = [](const Values& found) {
    return std::accumulate(found.begin(), found.begin() + 23, 0.0) / 23 -
           std::accumulate(found.begin() + 23, found.end(), 0.0) / 31;
  };
  for (const char* method : {"mmd", "energy"}) {
    for (const char* options : {"", "ordinal=1"}) {
      const Values found = witnessed(samples, nullptr, method, options);
      EXPECT_NEAR(mean_gap(found),
                  statistic_of(two_sample(samples, method, Options::from_text(options))), 1e-13);
      EXPECT_NEAR(witnessed(samples, samples.data(), method, options)[5], found[5], 1e-13);
    }
  }
  for (const char* options : {"copula=true", "kernel=polynomial", "per_column=true"}) {
    const Values found = witnessed(samples, nullptr, "mmd", options);
    EXPECT_NEAR(mean_gap(found),
                statistic_of(two_sample(samples, "mmd", Options::from_text(options))), 1e-10);
  }
  EXPECT_TRUE(
      refuses([&] { witnessed(samples, nullptr, "ks"); }, Status::invalid_argument, "witness"));
  EXPECT_TRUE(
      refuses([&] { witnessed(tables_of(all), nullptr, ""); }, Status::invalid_argument, "not 3"));
}

}  // namespace
}  // namespace causant
