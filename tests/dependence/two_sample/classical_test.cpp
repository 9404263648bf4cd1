#include <set>

#include "dependence/two_sample/pooled_tree.hpp"
#include "support/samples.hpp"

namespace causant {
namespace {

double plain_smirnov(const SampleList& samples) {
  const auto below = [](const Values& values, double limit) {
    return std::ranges::count_if(values, [&](double v) { return v <= limit; }) /
           (1.0 * values.size());
  };
  double largest = 0;
  const Values pooled = pooled_rows(samples)[0];
  for (const double limit : pooled) {
    double squares = 0;
    double weights = 0;
    for (std::size_t g = 0; g < samples.size(); ++g) {
      for (std::size_t h = 0; h < g; ++h) {
        const double weight = samples[g][0].size() * samples[h][0].size();
        squares += weight * std::pow(below(samples[g][0], limit) - below(samples[h][0], limit), 2);
        weights += weight;
      }
    }
    largest = std::max(largest, std::sqrt(squares / weights));
  }
  return largest;
}

// By Kruskal's algorithm.
double plain_runs(const SampleList& samples) {
  const Matrix distances = plain_distances(pooled_rows(samples));
  std::vector<std::size_t> labels;
  for (std::size_t g = 0; g < samples.size(); ++g)
    labels.insert(labels.end(), samples[g][0].size(), g);
  std::set<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t j = 0; j < labels.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) pairs.emplace(distances(i, j), i, j);
  }
  Values parts = values_of(labels.size(), [](std::size_t i) { return i; });
  double runs = 1;
  for (const auto& [distance, i, j] : pairs) {
    const double absorbed = parts[i];
    const double kept = parts[j];
    if (absorbed == kept) continue;
    std::ranges::replace(parts, absorbed, kept);
    runs += labels[i] != labels[j];
  }
  return runs;
}

TEST(Smirnov, EqualsSciPy) {
  const Result few = compared("ks", {{wiggles(23, 1)}, {wiggles(31, 4, 0.5)}});
  EXPECT_NEAR(statistic_of(few), 0.30434782608695654, 1e-14);
  EXPECT_NEAR(p_of(few), 0.13654487569257828, 1e-13);
  EXPECT_NEAR(few.get<double>("location"), -0.5215510020869119, 1e-14);
  const Result many = compared("ks", {{wiggles(3000, 1)}, {wiggles(4100, 4, 0.1)}});
  EXPECT_EQ(null_of(many), "exact");
  EXPECT_NEAR(p_of(many) / 1.9796770210915311e-28, 1, 1e-10);
}

TEST(Smirnov, IsExactUnderTies) {
  const SampleList samples = {{{0, 0, 1, 1, 1, 2}}, {{1, 2, 2, 2, 3, 3, 0}}};
  const Result result = compared("ks", samples);
  EXPECT_NEAR(statistic_of(result), plain_smirnov(samples), 1e-14);
  EXPECT_NEAR(p_of(result), enumerated_p(samples, plain_smirnov), 1e-13);
  EXPECT_EQ(p_of(compared("ks", {samples[0], samples[0]})), 1);
}

TEST(Smirnov, KeepsTheLogarithmOfAnUnderflowingP) {
  const auto apart = [](std::size_t n) { return SampleList{{wiggles(n, 1)}, {wiggles(n, 2, 5)}}; };
  // Of all deals, two keep the samples apart.
  const double expected = std::log(2) + 2 * std::lgamma(601) - std::lgamma(1201);
  for (const char* method : {"ks", "wald_wolfowitz"})
    EXPECT_NEAR(compared(method, apart(600)).get<double>("log_p_value"), expected, 1e-8) << method;
  const Result limit = compared("ks", apart(1500));
  EXPECT_EQ(null_of(limit), "analytic");
  EXPECT_NEAR(limit.get<double>("log_p_value"), std::log(2) - 1500, 1e-8);
}

TEST(Smirnov, TakesMoreSamplesByPermutation) {
  const SampleList samples = {{{0.1, 0.5, 0.9}}, {{0.4, 1.2, 1.5, 1.1}}, {{1.3, 2, 0.7}}};
  const Result result = compared("ks", samples, "permutations=40000");
  EXPECT_NEAR(statistic_of(result), plain_smirnov(samples), 1e-14);
  EXPECT_NEAR(p_of(result), enumerated_p(samples, plain_smirnov), 0.01);
}

TEST(Runs, AlongALineAreExact) {
  const SampleList samples = {{{1, 2, 3, 7, 8}}, {{4, 5, 6, 9, 10, 11, 0}}};
  const Result result = compared("wald_wolfowitz", samples);
  EXPECT_EQ(statistic_of(result), 5);
  EXPECT_NEAR(p_of(result), enumerated_p(samples, [](const auto& s) { return -plain_runs(s); }),
              1e-13);
  EXPECT_EQ(p_of(compared("friedman_rafsky", samples)), p_of(result));
  EXPECT_NEAR(p_of(compared("friedman_rafsky_ks", samples)), p_of(compared("ks", samples)), 1e-14);
}

TEST(Runs, AlongTheTreeEqualKruskals) {
  const SampleList three = wiggly_samples();
  for (const SampleList& samples : {three, SampleList{three[0], three[1]}})
    EXPECT_EQ(statistic_of(compared("friedman_rafsky", samples)), plain_runs(samples));
}

TEST(Runs, HaveTheMomentsOfAllDeals) {
  SampleList samples;
  for (const std::size_t n : {2, 3, 4})
    samples.push_back({wiggles(n, n, 0.1 * n), wiggles(n, 5.0 + n), wiggles(n, 9.0 + n)});
  double deals = 0;
  double sum = 0;
  double squares = 0;
  for_each_deal(samples, [&](const SampleList& dealt) {
    const double runs = plain_runs(dealt);
    ++deals;
    sum += runs;
    squares += runs * runs;
  });
  const Result result = compared("friedman_rafsky", samples);
  EXPECT_NEAR(result.get<double>("expected_runs"), sum / deals, 1e-12);
  EXPECT_NEAR(std::pow(result.get<double>("runs_deviation"), 2),
              squares / deals - std::pow(sum / deals, 2), 1e-12);
}

TEST(PooledTree, IsWalkedFromAnEndWithLowSubtreesFirst) {
  // The path 11-0-1-2-3-4-8-9, with 6-7 hung from 2, and 5 and the nearer 10 from 1.
  const std::vector<SpanningEdge> tree = {{0, 1, 3}, {1, 2, 1},  {2, 3, 1}, {3, 4, 1},
                                          {1, 5, 2}, {2, 6, 1},  {6, 7, 1}, {4, 8, 1},
                                          {8, 9, 1}, {1, 10, 1}, {0, 11, 1}};
  const Array<Row> order = two_samples::height_directed_preorder(tree);
  EXPECT_EQ(std::vector(order.begin(), order.end()),
            (std::vector<Row>{9, 8, 4, 3, 2, 6, 7, 1, 10, 5, 0, 11}));
}

TEST(Hotelling, EqualsHyppoAndSciPy) {
  const SampleList samples = wiggly_samples();
  const Result two = compared("hotelling", {samples[0], samples[1]}, "null=analytic");
  // hyppo reports F = T² (N - p - 1) / (p (N - 2)).
  EXPECT_NEAR(statistic_of(two) * 50 / (3 * 52), 1.5190152766851284, 1e-12);
  EXPECT_NEAR(p_of(two), 0.2210029046692881, 1e-12);
  const Result analysis_of_variance =
      compared("hotelling", {{samples[0][0]}, {samples[1][0]}, {samples[2][0]}}, "null=analytic");
  EXPECT_NEAR(p_of(analysis_of_variance), 0.04820088114843105, 1e-12);
}

TEST(Hotelling, IgnoresARedundantColumnAndReportsAnExactSplit) {
  SampleList samples = wiggly_samples();
  const Result before = compared("hotelling", samples, "null=analytic");
  for (Variables& sample : samples) sample.push_back(plus(sample[0], 1, sample[1]));
  EXPECT_NEAR(p_of(compared("hotelling", samples, "null=analytic")), p_of(before), 1e-12);

  const Result split = compared("hotelling", {{Values(5, 0)}, {Values(5, 1)}}, "permutations=9999");
  EXPECT_TRUE(warns(split, "deterministic"));
  EXPECT_NEAR(p_of(split), 2.0 / 252, 0.004);
  const Variables wide = {wiggles(2, 1), wiggles(2, 2), {3, 1}};
  EXPECT_TRUE(refuses(
      [&] {
        compared("hotelling", {wide, {{1, 0}, {5, 2}, {7, 9}}});
      },
      Status::bad_data, "at least 5 rows"));
}

TEST(Homogeneity, MatchesCategoriesByLabel) {
  const auto sample = [](const std::vector<std::pair<std::string_view, int>>& counts) {
    std::vector<std::optional<std::string_view>> cells;
    for (const auto& [label, count] : counts) cells.insert(cells.end(), count, label);
    return Table({text_column("kind", cells)});
  };
  const std::vector samples = {sample({{"b", 10}, {"c", 10}}),
                               sample({{"b", 5}, {"c", 5}, {"a", 10}})};
  const Result result = two_sample(samples, "chi_square", {});
  EXPECT_NEAR(statistic_of(result), 13.3333333333, 1e-9);
  EXPECT_EQ(result.get<std::int64_t>("degrees_of_freedom"), 2);
  EXPECT_NEAR(p_of(result), 0.0012726338013398079, 1e-15);
  // Under the delta kernel, the squared distance between the shares.
  EXPECT_NEAR(statistic_of(two_sample(samples, "mmd", {})), 0.375, 1e-12);
  EXPECT_TRUE(refuses([&] { two_sample(samples, "ks", {}); }, Status::bad_data, "categorical"));
  EXPECT_TRUE(refuses([&] { two_sample(samples, "hotelling", {}); }, Status::bad_data, "labels"));
}

}  // namespace
}  // namespace causant
