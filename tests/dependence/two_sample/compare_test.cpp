#include "dependence/two_sample/contrast.hpp"
#include "support/samples.hpp"

namespace causant {
namespace {

class EachTwoSampleTest : public testing::TestWithParam<std::string> {
 protected:
  Result run(const SampleList& samples, std::string_view options = "") const {
    return compared(GetParam(), samples, options);
  }
};
INSTANTIATE_TEST_SUITE_P(, EachTwoSampleTest,
                         testing::ValuesIn(method_names(two_samples::methods())),
                         [](const auto& info) { return info.param; });

TEST_P(EachTwoSampleTest, GivesTheLeastPermutationPToSamplesFarApart) {
  const Result result = run({{Values(40, 0)}, {Values(50, 1)}}, "permutations=199");
  EXPECT_EQ(p_of(result), 1.0 / 200);
  EXPECT_EQ(result.get<Grid<std::int64_t>>("sizes").cells, (std::vector<std::int64_t>{40, 50}));
}

TEST_P(EachTwoSampleTest, FindsNothingInAConstantColumn) {
  const Result result = run({{Values(8, 0.1)}, {Values(5, 0.1)}});
  EXPECT_EQ(statistic_of(result), 0);
  EXPECT_EQ(p_of(result), 1);
  EXPECT_TRUE(warns(result, "column '0' is constant"));
}

TEST_P(EachTwoSampleTest, IsUnmovedByTheOrderOfRowsAndByThreads) {
  RandomStream random(1, "order");
  const SampleList samples = {{mostly_zeros(700, random)}, {mostly_zeros(500, random)}};
  const SampleList shuffled = {{reordered(samples[0][0], shuffled_rows(700, random))},
                               {reordered(samples[1][0], shuffled_rows(500, random))}};
  const Result result = run(samples, "permutations=199");
  EXPECT_GT(p_of(result), 0.01);
  EXPECT_EQ(to_json(run(shuffled, "permutations=199 threads=16")), to_json(result));
}

TEST_P(EachTwoSampleTest, IsUnmovedByOffsetScaleAndTheOrderOfSamples) {
  const auto p_under = [&](double shift, double scale, bool swapped) {
    SampleList samples = {{{0, 1, 3, 7, 8, 12}}, {{5, 15, 10, 2, 9, 14, 19}}};
    for (Variables& sample : samples) {
      for (double& value : sample[0]) value = value * scale + shift;
    }
    return p_of(run({samples[swapped], samples[!swapped]}, "permutations=499"));
  };
  EXPECT_EQ(p_under(1e12, 1, false), p_under(0, 1, false));
  EXPECT_EQ(p_under(0, 1e200, false), p_under(0, 1, false));
  EXPECT_EQ(p_under(0, 1, true), p_under(0, 1, false));
}

TEST_P(EachTwoSampleTest, RefusesOrDropsMissingCells) {
  const SampleList samples = {{{1, 2, 3, 4}}, {{2, NAN, 5, 7, 7}}};
  EXPECT_TRUE(refuses([&] { run(samples); }, Status::bad_data, "y: row 1, column '0'"));
  EXPECT_EQ(to_json(run(samples, "missing=drop")),
            to_json(run({samples[0], {{2, 5, 7, 7}}}, "missing=drop")));
}

TEST(TwoSample, GivesVectorsTheSameBitsOnAnyThreads) {
  const SampleList samples = {{wiggles(600, 1), wiggles(600, 2), wiggles(600, 3)},
                              {wiggles(500, 4), wiggles(500, 5), wiggles(500, 6)}};
  for (const char* options :
       {"", "aggregate=2 permutations=40", "estimator=linear", "features=20"}) {
    EXPECT_EQ(to_json(compared("mmd", samples, options)),
              to_json(compared("mmd", samples, concat(options, " threads=2"))));
  }
}

TEST(TwoSample, UsesTheNonZeroDistancesWhereMostAreZero) {
  Values ones(50, 0);
  std::fill_n(ones.begin(), 10, 1);
  const Result result = compared("mmd", {{Values(50, 0)}, {ones}});
  EXPECT_EQ(result.get<double>("bandwidth"), 1);
  EXPECT_EQ(result.get<std::string>("bandwidth_rule"), "median non-zero distance");
}

TEST(TwoSample, SplitsOneTableAndMatchesColumnsByName) {
  const SampleList all = wiggly_samples();
  const Variables pooled = pooled_rows(all);
  const Values group = values_of(73, [](std::size_t i) { return i < 23 ? 1.5 : i < 54 ? 2 : 7; });
  const std::vector table = {table_of({pooled[0], group, pooled[1], pooled[2]})};
  const Result split = two_sample(table, "energy", Options::from_text("by=1"));
  EXPECT_EQ(p_of(split), p_of(compared("energy", all)));
  EXPECT_EQ(split.get<Grid<std::string>>("samples").cells,
            (std::vector<std::string>{"1.5", "2", "7"}));

  std::vector<Table> tables = tables_of(all);
  tables[1] = tables[1].select(std::vector<std::size_t>{2, 0, 1});
  EXPECT_EQ(p_of(two_sample(tables, "energy", {})), p_of(split));
  tables[1] =
      Table({column_of("1", all[1][0]), column_of("a", all[1][1]), column_of("b", all[1][2])});
  EXPECT_TRUE(refuses([&] { two_sample(tables, "", {}); }, Status::bad_data, "neither by name"));
}

TEST(TwoSample, RefusesWhatItCannotCompare) {
  const SampleList all = wiggly_samples();
  const auto is_refused = [](const char* method, const SampleList& samples, const char* options,
                             Status status, const char* part) {
    return refuses([&] { compared(method, samples, options); }, status, part);
  };
  const Status usage = Status::invalid_argument;
  EXPECT_TRUE(is_refused("", {all[0]}, "", usage, "at least 2 samples"));
  EXPECT_TRUE(is_refused("", all, "by=0", usage, "splits one table"));
  EXPECT_TRUE(is_refused("mdd", all, "", usage, "the nearest is 'mmd'"));
  EXPECT_TRUE(is_refused("", all, "estimator=linear", usage, "2 samples, not 3"));
  EXPECT_TRUE(is_refused("", all, "aggregate=3 null=analytic", usage, "must permute"));
  EXPECT_TRUE(is_refused("", all, "null=analytic permutations=9", usage, "no use"));
  EXPECT_TRUE(is_refused("ks", all, "", Status::bad_data, "one column, not 3"));
  EXPECT_TRUE(
      is_refused("", {all[0], {all[1][0]}}, "", Status::bad_data, "x has 3 columns, but y has 1"));
  EXPECT_TRUE(is_refused("", {{{1, 2}}, {{3}}}, "", Status::bad_data, "'y' has 1"));
  EXPECT_TRUE(is_refused("", all, "memory_limit=1000", Status::memory_limit, "bytes"));
  const std::vector kinds = {table_of({{1, 2}}), table_of({{1, 2}}, Kind::categorical)};
  EXPECT_TRUE(
      refuses([&] { two_sample(kinds, "", {}); }, Status::bad_data, "categorical in another"));
}

}  // namespace
}  // namespace causant
