// kci and rcot as a caller sees them. Their level and power are measured in the study.
#include "dependence/conditional/table_test.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

// A p-value that leaves no doubt.
constexpr double kClear = 1e-3;

class KernelTest : public testing::TestWithParam<std::string> {
 protected:
  static Result test(const Table& x, const Table& y, const Table& z,
                     std::string_view options = "") {
    return test_conditionally(x, y, z, GetParam(), Options::from_text(options));
  }
  static double p_of(const Table& x, const Table& y, const Table& z,
                     std::string_view options = "") {
    return test(x, y, z, options).get<double>("p_value");
  }
  static double p_of(const Values& x, const Values& y, const std::vector<Values>& z) {
    return p_of(table_of({x}), table_of({y}), table_of(z));
  }
  static bool is_exact(const Table& x, const Table& y, const Table& z) {
    const Result result = test(x, y, z);
    return result.get<std::int64_t>("deterministic") == 1 && result.get<double>("p_value") == 1 &&
           result.get<double>("statistic") == 0 && warns(result, "exactly");
  }
  template <class Formula>
  static Values column(const Formula& formula) {
    return values_of(kRows, formula);
  }
  Values noise() { return normals(kRows, random); }

  // Fails if true nulls are rejected so often that 5% would give it under one time in 500.
  template <class Draw>
  static void expect_level(const Draw& p_of_draw) {
    int rejections = 0;
    for (int run = 0; run < 40; ++run) rejections += !(p_of_draw() > 0.05);
    EXPECT_LE(rejections, 7);
  }

  static constexpr std::size_t kRows = 300;
  RandomStream random{0, "kernel tests"};
  const Values a = noise();
  const Values b = noise();
  const Values c = column([&](int) { return std::exp(random.normal()); });
  const Values x = column([&](int i) { return std::sin(2 * a[i]) + b[i] + 0.3 * random.normal(); });
  const Values y = column([&](int i) { return a[i] * b[i] + std::log(c[i]) * random.normal(); });
};
INSTANTIATE_TEST_SUITE_P(, KernelTest, testing::Values("kci", "rcot"),
                         [](const auto& method) { return method.param; });

TEST_P(KernelTest, ConditioningRemovesASharedCurveAndRevealsACollider) {
  expect_level([&] {
    const auto effect = [&](int i) {
      return std::sin(2 * a[i]) + a[i] * b[i] + 0.2 * random.normal();
    };
    return p_of(column(effect), column(effect), {a, b});
  });
  const Values collider = column([&](int i) { return a[i] * a[i] + b[i] + 0.3 * random.normal(); });
  EXPECT_LT(p_of(a, b, {collider}), kClear);
}

TEST_P(KernelTest, WithNothingGivenItFindsACircle) {
  const Values angles = column([&](int) { return 2 * std::numbers::pi * random.uniform(); });
  const Values across = column([&](int i) { return std::cos(angles[i]); });
  const Values up = column([&](int i) { return std::sin(angles[i]); });
  EXPECT_LT(p_of(across, up, {}), kClear);
  expect_level([&] { return p_of(noise(), cauchys(kRows, random), {}); });
}

TEST_P(KernelTest, VectorsShowWhatNoColumnDoes) {
  const Values first = noise();
  const Values second = noise();
  const Table effect =
      table_of({column([&](int i) { return first[i] * second[i] + a[i] + b[i]; })});
  EXPECT_LT(p_of(table_of({first, second}), effect, table_of({a})), kClear);
  const auto child = [&] { return column([&](int i) { return a[i] * a[i] + random.normal(); }); };
  expect_level([&] {
    return p_of(table_of({child(), noise()}), table_of({child(), child()}), table_of({a}));
  });
}

TEST_P(KernelTest, CategoriesAreMatchedByLabelAlone) {
  const Values group = column([&](int) { return random.below(4); });
  const Values answer = column(
      [&](int i) { return x[i] + random.normal() > 1 ? 2 : (group[i] + random.normal() > 1.5); });
  const auto p_with = [&](int step) {
    const auto renamed = [&](const Values& codes) {
      return table_of({column([&](int i) { return int(codes[i]) * step % 5; })}, Kind::categorical);
    };
    return test_conditionally(renamed(answer), table_of({y}),
                              side_by_side(renamed(group), table_of({a})), GetParam(), {})
        .get<double>("p_value");
  };
  EXPECT_NEAR(p_with(1), p_with(3), 1e-8);
  const auto labels = [](const Values& codes) { return table_of({codes}, Kind::categorical); };
  EXPECT_LT(p_of(labels(answer), table_of({x}), labels(group)), kClear);
}

TEST_P(KernelTest, OrderOfRowsColumnsAndArgumentsDoesNotMatter) {
  const double p = p_of(x, y, {a, b, c});
  EXPECT_NEAR(p_of(y, x, {a, b, c}), p, 1e-8);
  EXPECT_NEAR(p_of(x, y, {c, a, b}), p, 1e-8);
  const Array<Row> rows = shuffled_rows(kRows, random);
  const auto shuffled = [&](const std::vector<Values>& part) {
    return table_of(part).take_rows(rows);
  };
  EXPECT_NEAR(p_of(shuffled({x}), shuffled({y}), shuffled({a, b, c})), p, 1e-8);
}

TEST_P(KernelTest, RepeatedRowsStayTiedInAnyOrder) {
  Array<Row> rows = shuffled_rows(kRows, random);
  for (Row& row : rows) row /= 2;
  const auto p_on_rows = [&] {
    return p_of(table_of({x}).take_rows(rows), table_of({y}).take_rows(rows),
                table_of({a, b}).take_rows(rows));
  };
  const double p = p_on_rows();
  random.shuffle(rows);
  EXPECT_NEAR(p_on_rows(), p, 1e-8);
}

TEST_P(KernelTest, OffsetsAndScalesDoNotMatter) {
  const auto p_after = [&](double offset, double scale) {
    // On a grid that an offset of 1e12 leaves exact.
    const auto moved = [&](const Values& values) {
      return column([&](int i) { return (std::round(values[i] * 1024) / 1024 + offset) * scale; });
    };
    return p_of(moved(x), moved(y), {moved(a), moved(b), moved(c)});
  };
  const double p = p_after(0, 1);
  EXPECT_NEAR(p_after(1e12, 1), p, 1e-8);
  EXPECT_NEAR(p_after(0, 1e200), p, 1e-8);
  EXPECT_NEAR(p_after(0, 1e-200), p, 1e-8);
}

TEST_P(KernelTest, MostlyZerosHoldTheLevelInAnyOrder) {
  const auto sparse = [&] {
    return values_of(2000, [&](int) { return random.uniform() < 0.05 ? random.normal() : 0; });
  };
  expect_level([&] { return p_of(sparse(), sparse(), {sparse()}); });
  const Table table = table_of({sparse(), sparse(), sparse()});
  const auto p_on = [](const Table& t) {
    return p_of(Table({t.columns()[0]}), Table({t.columns()[1]}), Table({t.columns()[2]}));
  };
  EXPECT_NEAR(p_on(table.take_rows(shuffled_rows(2000, random))), p_on(table), 1e-8);
}

TEST_P(KernelTest, CollinearColumnsHoldTheLevel) {
  const Values total = column([&](int i) { return a[i] + b[i]; });
  const auto effect = [&](int i) { return total[i] + 0.1 * random.normal(); };
  expect_level([&] { return p_of(column(effect), column(effect), {a, b, total, a}); });
}

TEST_P(KernelTest, ExactFitsAreReported) {
  const Table z = table_of({a, b, c});
  const auto fixed = [&](const auto& formula) {
    return is_exact(table_of({column(formula)}), table_of({y}), z);
  };
  EXPECT_TRUE(fixed([&](int i) { return a[i]; }));
  EXPECT_TRUE(fixed([&](int i) { return 3 * a[i] - b[i] + c[i]; }));
  EXPECT_TRUE(fixed([&](int i) { return a[i] * b[i]; }));
  EXPECT_TRUE(fixed([&](int i) { return std::exp(-3 * b[i]); }));
  EXPECT_TRUE(fixed([&](int i) { return a[i] > 0.3; }));
  EXPECT_FALSE(fixed([&](int i) { return a[i] + b[i] + 1e-4 * random.normal(); }));
  const Values left = column([&](int i) { return a[i] > 0; });
  const Values right = column([&](int i) { return b[i] > 0; });
  const Values parity = column([&](int i) { return left[i] != right[i]; });
  EXPECT_TRUE(
      is_exact(table_of({y}), table_of({parity}), table_of({left, right}, Kind::categorical)));
  // A vector is tested by the columns that are left.
  EXPECT_EQ(p_of(table_of({a, x}), table_of({y}), z), p_of(table_of({x}), table_of({y}), z));
}

TEST_P(KernelTest, DependenceShowsUnderATinyNoise) {
  const Values shared = noise();
  const auto effect = [&](int i) { return a[i] + b[i] + 1e-4 * (shared[i] + random.normal()); };
  EXPECT_LT(p_of(column(effect), column(effect), {a, b}), kClear);
}

TEST_P(KernelTest, ConstantColumnsCarryNothing) {
  const Values constant(kRows, 0.1);
  EXPECT_EQ(p_of(constant, y, {a}), 1);
  EXPECT_EQ(p_of(x, y, {constant}), p_of(x, y, {}));
}

TEST_P(KernelTest, ATinyPValueKeepsItsLogarithm) {
  const Table many = table_of({normals(20000, random)});
  const Result result = test(many, many, {});
  EXPECT_EQ(result.get<double>("p_value"), 0);
  EXPECT_TRUE(std::isfinite(result.get<double>("log_p_value")));
}

TEST_P(KernelTest, BadCellsAndTooFewRowsAreRefusedOrDropped) {
  Values holed = a;
  holed.back() = NAN;
  const auto call = [&] { p_of(x, y, {holed}); };
  EXPECT_TRUE(refuses(call, Status::bad_data, "row 299"));
  const auto first = [](const Values& values, std::size_t n) {
    return Values(values.begin(), values.begin() + n);
  };
  EXPECT_EQ(p_of(table_of({x}), table_of({y}), table_of({holed}), "missing=drop"),
            p_of(first(x, 299), first(y, 299), {first(a, 299)}));
  EXPECT_TRUE(refuses([&] { p_of(first(x, 9), first(y, 9), {first(a, 9)}); }, Status::bad_data,
                      "at least 10"));
}

TEST_P(KernelTest, MoreColumnsOrLabelsThanItCanUseGiveAnAnswerAndAWarning) {
  std::vector<Values> wide(70);
  for (Values& values : wide) values = normals(40, random);
  const Table one = table_of({normals(40, random)});
  EXPECT_GT(p_of(one, table_of({normals(40, random)}), table_of(wide)), 0);
  EXPECT_TRUE(warns(test(table_of(wide), one, {}), "24 principal features"));
  const Table labels = table_of({column([](int i) { return i % 50; })}, Kind::categorical);
  EXPECT_TRUE(warns(test(labels, table_of({y}), table_of({a})), "50 labels"));
}

TEST_P(KernelTest, CapsShowInTheResult) {
  const Result capped = test(table_of({x}), table_of({y}), table_of({a, b}));
  EXPECT_EQ(capped.get<std::int64_t>("given_capped"), 1);
  EXPECT_EQ(capped.get<std::int64_t>("x_rank"), 7);
  const Table groups = table_of({column([](int i) { return i % 4; })}, Kind::categorical);
  const Result complete = test(table_of({x}), table_of({y}), groups);
  EXPECT_EQ(complete.get<std::int64_t>("given_capped"), 0);
  EXPECT_EQ(complete.get<std::int64_t>("given_rank"), 3);
}

TEST_P(KernelTest, ASearchIsToldOfTheCaps) {
  const ConditionalMethod& method = method_named(conditional_methods(), GetParam(), "test");
  const Table labels = table_of({column([](int i) { return i % 50; })}, Kind::categorical);
  const TableTest bound(side_by_side(table_of({x, y}), labels), method,
                        {{}, method.options, method.name}, Context());
  const auto& [warnings, bounds] = bound.caveats();
  ASSERT_EQ(bounds.size(), 1);
  EXPECT_TRUE(bounds.begin()->starts_with(GetParam() + " regresses on up to"));
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_NE(warnings.begin()->find("50 labels"), std::string::npos);
}

TEST_P(KernelTest, ThreadsDoNotChangeABit) {
  constexpr std::size_t kMany = 6000;
  const std::vector<Values> z = {normals(kMany, random), normals(kMany, random)};
  const auto effect = [&](int i) { return std::tanh(z[0][i] + z[1][i]) + 0.3 * random.normal(); };
  const Table first = table_of({values_of(kMany, effect)});
  const Table second = table_of({values_of(kMany, effect)});
  const double p = p_of(first, second, table_of(z), "threads=1");
  EXPECT_EQ(p_of(first, second, table_of(z), "threads=2"), p);
  EXPECT_EQ(p_of(first, second, table_of(z), "threads=16"), p);
}

TEST_P(KernelTest, TheCacheDoesNotChangeABit) {
  const ConditionalMethod& method = method_named(conditional_methods(), GetParam(), "test");
  const Settings settings({}, method.options, method.name);
  const Context context;
  const Table table = table_of({x, y, a, b, c});
  using Positions = std::vector<std::size_t>;
  for (const double cache_bytes : {0.0, 1e9}) {
    const auto bound = method.bind(table, settings, cache_bytes, context);
    bound->run(Positions{4}, Positions{0}, Positions{2, 3}, context, nullptr);
    bound->run(Positions{1}, Positions{3}, Positions{2}, context, nullptr);
    const Verdict verdict =
        bound->run(Positions{1}, Positions{0}, Positions{3, 2}, context, nullptr);
    EXPECT_EQ(verdict.tail.p, p_of(x, y, {a, b}));
  }
}

TEST_P(KernelTest, MemoryLimitIsCheckedUpFront) {
  const auto many = [&] { return table_of({normals(100000, random)}); };
  EXPECT_TRUE(refuses([&] { test(many(), many(), many(), "memory_limit=20MB"); },
                      Status::memory_limit, "bytes"));
  EXPECT_EQ(test(many(), many(), many(), "memory_limit=1GB").get<std::int64_t>("n"), 100000);
}

TEST_P(KernelTest, ACancelledRunLeavesTheTestUsable) {
  const ConditionalMethod& method = method_named(conditional_methods(), GetParam(), "test");
  const auto token = std::make_shared<CancelToken>(false);
  const Context context(Options{.cancel = token});
  const auto bound =
      method.bind(table_of({x, y, a}), {{}, method.options, method.name}, 1e9, context);
  const std::vector<std::size_t> columns = {0, 1, 2};
  const Columns all = columns;
  const auto run = [&] {
    return bound->run(all.first(1), all.subspan(1, 1), all.last(1), context, nullptr);
  };
  *token = true;
  EXPECT_TRUE(refuses(run, Status::cancelled, "cancelled"));
  *token = false;
  EXPECT_EQ(run().tail.p, p_of(x, y, {a}));
}

TEST(Kci, RemovesAnOscillationThatHasNoPartOfLowDegree) {
  RandomStream random(0, "oscillation");
  constexpr std::size_t kRows = 400;
  int rejections = 0;
  for (int run = 0; run < 40; ++run) {
    const std::vector<Values> z = {normals(kRows, random), normals(kRows, random),
                                   normals(kRows, random)};
    const auto effect = [&](int i) {
      return std::cos(2 * (z[0][i] - z[1][i] + z[2][i])) + 0.3 * random.normal();
    };
    const Result result =
        test_conditionally(table_of({values_of(kRows, effect)}),
                           table_of({values_of(kRows, effect)}), table_of(z), "kci", {});
    rejections += !(result.get<double>("p_value") > 0.05);
  }
  EXPECT_LE(rejections, 7);
}

TEST(Kci, FindsDependenceWhoseSignFollowsZ) {
  RandomStream random(0, "sign");
  const Values z = normals(300, random);
  const Values x = normals(300, random);
  const Values y =
      values_of(300, [&](int i) { return std::copysign(1, z[i]) * x[i] + random.normal(); });
  const auto test = [&](std::string_view options) {
    return test_conditionally(table_of({x}), table_of({y}), table_of({z}), "kci",
                              Options::from_text(options));
  };
  EXPECT_LT(test("").get<double>("p_value"), kClear);
  EXPECT_LE(test("rank=10").get<std::int64_t>("given_rank"), 12);
}

}  // namespace
}  // namespace causant
