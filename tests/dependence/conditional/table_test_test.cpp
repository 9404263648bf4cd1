// What the shared layer promises for every conditional test.
#include "dependence/conditional/table_test.hpp"

#include "support/tables.hpp"

namespace causant {
namespace {

class EveryConditionalTest : public testing::TestWithParam<std::string> {
 protected:
  static constexpr std::size_t kRows = 120;

  Result test(const Table& x, const Table& y, const Table& z, const char* options = "") const {
    return test_conditionally(x, y, z, GetParam(), Options::from_text(options));
  }
  double p_of(const Table& x, const Table& y, const Table& z, const char* options = "") const {
    return test(x, y, z, options).get<double>("p_value");
  }

  RandomStream random{0, "shared layer"};
  Values x = normals(kRows, random);
  Values y = normals(kRows, random);
  Values z = normals(kRows, random);
  const Table flat{{column_of("flat", Values(kRows, 0.1))}};
};

TEST_P(EveryConditionalTest, AConstantXGivesPOneAndAConstantZIsLeftOut) {
  const Result result = test(flat, table_of({y}), table_of({z}));
  EXPECT_EQ(result.get<double>("statistic"), 0);
  EXPECT_EQ(result.get<double>("p_value"), 1);
  EXPECT_TRUE(warns(result, "'flat' of x is constant"));
  EXPECT_EQ(p_of(table_of({x}), table_of({y}), flat), p_of(table_of({x}), table_of({y}), {}));
}

TEST_P(EveryConditionalTest, BadCellsAreRefusedOrDropped) {
  const auto cleaned = [](const Values& values) {
    return table_of({Values(values.begin(), values.end() - 2)});
  };
  x[kRows - 1] = NAN;
  z[kRows - 2] = HUGE_VAL;
  EXPECT_TRUE(refuses([&] { test(table_of({y}), table_of({y}), table_of({z})); }, Status::bad_data,
                      "given: row 118, column '0' is infinite"));
  const Result dropped = test(table_of({x}), table_of({y}), table_of({z}), "missing=drop");
  EXPECT_EQ(dropped.get<std::int64_t>("n"), kRows - 2);
  EXPECT_EQ(dropped.get<double>("p_value"), p_of(cleaned(x), cleaned(y), cleaned(z)));
}

TEST_P(EveryConditionalTest, ATableDropsRowsTestByTestWhateverItsCacheHolds) {
  Values unused = normals(kRows, random);
  for (std::size_t i = 0; i < 10; ++i) x[i] = z[i + 5] = unused[i + 50] = NAN;
  const Table table = side_by_side(flat, table_of({x, y, z, unused, normals(kRows, random)}));
  const ConditionalMethod& method = *find_method(conditional_methods(), GetParam());
  const Context context;
  for (const double cache_bytes : {0.0, 1e9}) {
    const TableTest bound(table, method, Settings({}, method.options, ""), context, cache_bytes);
    using Case = std::array<std::size_t, 4>;  // X, Y, Z, and the rows that they leave.
    for (const Case& at : {Case{1, 2, 3, 105}, {2, 5, 0, 120}, {2, 5, 3, 110}, {1, 2, 3, 105}}) {
      const auto part = [&](int k) { return Columns(at).subspan(k, 1); };
      const Verdict verdict = bound.run(part(0), part(1), part(2), context);
      EXPECT_EQ(verdict.rows, at[3]);
      EXPECT_NEAR(
          verdict.tail.p,
          p_of(table.select(part(0)), table.select(part(1)), table.select(part(2)), "missing=drop"),
          1e-12);
    }
  }
}

TEST_P(EveryConditionalTest, RefusesUnequalOrTooFewRows) {
  const Table half = table_of({Values(y.begin(), y.begin() + 50)});
  EXPECT_TRUE(refuses([&] { test(table_of({x}), half, {}); }, Status::bad_data,
                      "x has 120 rows, but y has 50"));
  EXPECT_TRUE(
      refuses([&] { test(table_of({x}), table_of({y}), half); }, Status::bad_data, "given has 50"));
  EXPECT_TRUE(refuses(
      [&] {
        test(table_of({{1, 2, 3}}), table_of({{2, 1, 3}}), {});
      },
      Status::bad_data, "needs at least"));
  EXPECT_TRUE(refuses([&] { test(table_of({x}), {}, {}); }, Status::bad_data, "y has no columns"));
}

INSTANTIATE_TEST_SUITE_P(Methods, EveryConditionalTest,
                         testing::ValuesIn(method_names(conditional_methods())),
                         [](const auto& info) { return info.param; });

class ClassicalTest : public testing::TestWithParam<const char*> {};

TEST_P(ClassicalTest, HoldsItsLevelOnMostlyZeroColumnsInAnyRowOrder) {
  constexpr int kRuns = 400;
  RandomStream random(0, "ties");
  int rejections = 0;
  for (int run = 0; run < kRuns; ++run) {
    const auto draw = [&] {
      return table_of(
          {values_of(2000, [&](int) { return random.below(20) ? 0 : random.normal(); })});
    };
    const Table x = draw();
    const Table y = draw();
    const double p = test_conditionally(x, y, {}, GetParam(), {}).get<double>("p_value");
    rejections += p < 0.05;
    if (run > 0) continue;
    const Array<Row> rows = shuffled_rows(2000, random);
    const Result shuffled =
        test_conditionally(x.take_rows(rows), y.take_rows(rows), {}, GetParam(), {});
    EXPECT_NEAR(shuffled.get<double>("p_value"), p, 1e-12);
  }
  EXPECT_LE(rejections, 0.05 * kRuns + 3 * std::sqrt(0.05 * 0.95 * kRuns));
}

INSTANTIATE_TEST_SUITE_P(Methods, ClassicalTest,
                         testing::Values("fisher_z", "chi_square", "g_test"));

}  // namespace
}  // namespace causant
