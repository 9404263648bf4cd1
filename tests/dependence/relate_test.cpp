// What every measure does with hard and bad input.
#include "support/measures.hpp"

namespace causant {
namespace {

Values example_x() { return {0, 1, 3, 7, 8, 12}; }
Values example_y() { return {5, 1, 0, 2, 9, 4}; }

using HardInput = EachMeasure;
INSTANTIATE_TEST_SUITE_P(Measures, HardInput, measure_names());

TEST_P(HardInput, TiesInventNoDependenceAndRowOrderChangesNothing) {
  RandomStream random(1, "ties");
  const Values x = mostly_zeros(2000, random);
  const Values y = mostly_zeros(2000, random);
  const Array<Row> rows = shuffled_rows(2000, random);
  const Result before = tested(GetParam(), {x}, {y});
  const Result after = tested(GetParam(), {reordered(x, rows)}, {reordered(y, rows)});
  EXPECT_LT(before.get<double>("effect"), 0.1);
  EXPECT_NEAR(after.get<double>("statistic"), before.get<double>("statistic"), 1e-10);
  EXPECT_NEAR(p_of(after), p_of(before), 1e-9);
}

TEST_P(HardInput, SwappingTheArgumentsChangesNothingIfSymmetric) {
  RandomStream random(2, "swap");
  const Values x = cauchys(90, random);
  const Values y = five_valued(90, random);
  if (!is_symmetric(GetParam())) {
    EXPECT_NE(measured(GetParam(), {x}, {y}), measured(GetParam(), {y}, {x}));
    return;
  }
  for (const char* options :
       {has_analytic_null(GetParam()) ? "null=analytic" : "", "permutations=499"}) {
    EXPECT_NEAR(p_of(tested(GetParam(), {x}, {y}, options)),
                p_of(tested(GetParam(), {y}, {x}, options)), 1e-9);
  }
}

TEST_P(HardInput, ConstantColumn) {
  const Result result =
      test(Table({column_of("flat", Values(6, 0.1))}), table_of({example_y()}), {}, GetParam(), {});
  EXPECT_EQ(result.get<double>("statistic"), 0);
  EXPECT_EQ(p_of(result), 1);
  EXPECT_TRUE(warns(result, "'flat' of x is constant"));
  EXPECT_EQ(measured(GetParam(), {example_x()}, {Values(6, 0.1)}), 0);
}

TEST_P(HardInput, OneRareValueIsNoEvidence) {
  Values x(50, 0);
  x[7] = 1;
  RandomStream random(3, "rare");
  EXPECT_GT(p_of(tested(GetParam(), {x}, {x})), 0.01);
  EXPECT_GT(p_of(tested(GetParam(), {x}, {normals(50, random)})), 0.01);
}

TEST_P(HardInput, MissingCellsAreRefusedOrDropped) {
  for (const double bad : {std::nan(""), HUGE_VAL}) {
    Values x = example_x();
    Values y = example_y();
    x.insert(x.begin() + 2, 4);
    y.insert(y.begin() + 2, bad);
    EXPECT_TRUE(
        refuses([&] { tested(GetParam(), {x}, {y}); }, Status::bad_data, "y: row 2, column '0'"));
    const Result dropped = tested(GetParam(), {x}, {y}, "missing=drop");
    EXPECT_EQ(dropped.get<std::int64_t>("n"), 6);
    EXPECT_EQ(p_of(dropped), p_of(tested(GetParam(), {example_x()}, {example_y()})));
  }
}

TEST_P(HardInput, OffsetAndScale) {
  const double plain = measured(GetParam(), {example_x()}, {example_y()});
  for (const Values& x :
       {plus(Values(6, 1e12), 1, example_x()), plus(Values(6, 0), 1e200, example_x()),
        plus(Values(6, 0), 1e-200, example_x())}) {
    EXPECT_NEAR(measured(GetParam(), {x}, {example_y()}) / plain, 1, 1e-10);
  }
}

TEST_P(HardInput, SmallestPermutationPValue) {
  RandomStream random(4, "small p");
  const Values x = normals(100, random);
  const Result result = tested(GetParam(), {x}, {x}, "permutations=199");
  EXPECT_EQ(p_of(result), 1 / 200.0);
  EXPECT_EQ(result.get<std::int64_t>("permutations"), 199);
}

TEST_P(HardInput, LogOfAPValueThatUnderflows) {
  if (!has_analytic_null(GetParam())) return expect_no_analytic_null(GetParam());
  RandomStream random(5, "small p");
  const Values x = normals(20000, random);
  const Result result =
      tested(GetParam(), {x}, {plus(x, 0.3, normals(20000, random))}, analytic_options(GetParam()));
  EXPECT_EQ(p_of(result), 0);
  EXPECT_LT(result.get<double>("log_p_value"), -750);
  EXPECT_TRUE(std::isfinite(result.get<double>("log_p_value")));
}

TEST_P(HardInput, SameBitsOnAnyNumberOfThreads) {
  RandomStream random(6, "threads");
  // Enough to be shared out; those that can only permute would be slow.
  const std::size_t n = !has_analytic_null(GetParam()) ? 600 : 9000;
  const Values x = cauchys(n, random);
  const Values y = normals(n, random);
  for (const std::string options : {"seed=3", "seed=3 permutations=40"}) {
    const std::string alone = to_json(tested(GetParam(), {x}, {y}, options));
    EXPECT_EQ(to_json(tested(GetParam(), {x}, {y}, options + " threads=2")), alone);
    EXPECT_EQ(to_json(tested(GetParam(), {x}, {y}, options + " threads=16")), alone);
  }
}

TEST_P(HardInput, TooFewOrUnequalRows) {
  EXPECT_TRUE(refuses(
      [&] {
        tested(GetParam(), {{1, 2, 3}}, {{3, 1, 2}});
      },
      Status::bad_data, GetParam() == "hoeffding" ? "at least 5" : "at least 4"));
  EXPECT_TRUE(refuses([&] { measured(GetParam(), {Values(100)}, {Values(50)}); }, Status::bad_data,
                      "x has 100 rows, but y has 50"));
  const auto of_two_rows = [] { return measured(GetParam(), {{1, 2}}, {{3, 5}}); };
  if (GetParam() == "hoeffding") {
    EXPECT_TRUE(refuses(of_two_rows, Status::bad_data, "at least 5"));
  } else if (GetParam() == "hsic_agg") {
    EXPECT_TRUE(refuses(of_two_rows, Status::bad_data, "at least 4"));
  } else if (GetParam() == "xi") {
    EXPECT_EQ(of_two_rows(), 0);  // It has mean 0 over the pairings, and both are alike.
  } else {
    EXPECT_GT(of_two_rows(), 0);
  }
}

TEST_P(HardInput, GivenIsNeverIgnored) {
  RandomStream random(9, "given");
  const Values z = normals(80, random);
  const Table x = table_of({plus(z, 1, normals(80, random))});
  const Table y = table_of({plus(z, 1, normals(80, random))});
  const auto measure_given = [&] { return measure(x, y, table_of({z}), GetParam(), {}); };
  const auto test_given = [&] { return test(x, y, table_of({z}), GetParam(), {}); };
  const std::string& form = find_method(measures(), GetParam())->conditional;
  if (form.empty()) {
    EXPECT_TRUE(refuses(measure_given, Status::invalid_argument, "given"));
    EXPECT_TRUE(refuses(test_given, Status::invalid_argument, "given"));
    return;
  }
  EXPECT_EQ(test_given().get<std::string>("method"), form);
  EXPECT_NE(measure_given().get<double>("value"),
            measure(x, y, {}, GetParam(), {}).get<double>("value"));
}

TEST_P(HardInput, Cancelled) {
  Options options = Options::from_text("permutations=100000000");
  options.progress = [](const char* /*stage*/, double /*fraction*/) { return false; };
  const Table x = table_of({example_x()});
  EXPECT_TRUE(refuses([&] { test(x, x, {}, GetParam(), options); }, Status::cancelled, ""));
}

TEST(HardInputs, DcorOfTheExample) {
  EXPECT_NEAR(measured("dcor", {example_x()}, {example_y()}), 0.571025669751, 1e-12);
  const Result result = tested("dcor", {example_x()}, {example_y()}, "null=chi_square");
  EXPECT_NEAR(result.get<double>("statistic"), -0.0919018277617, 1e-13);
  EXPECT_NEAR(p_of(result), 0.503005762539, 1e-12);
}

TEST(HardInputs, StackedCopiesKeepScaleFreeMeasures) {
  for (const std::size_t copies : {4, 500000}) {
    const auto stacked = [&](const Values& values) {
      return values_of(6 * copies, [&](std::size_t i) { return values[i % 6]; });
    };
    for (const char* method : {"pearson", "spearman", "kendall", "dcor"}) {
      EXPECT_NEAR(measured(method, {stacked(example_x())}, {stacked(example_y())}),
                  measured(method, {example_x()}, {example_y()}), 1e-10)
          << method;
    }
  }
}

TEST(HardInputs, ZeroMedianDistance) {
  const Values x = values_of(100, [](std::size_t i) { return i >= 90; });
  const Result result = tested("hsic", {x}, {x});
  EXPECT_EQ(result.get<double>("bandwidth_x"), 1);
  EXPECT_EQ(result.get<std::string>("bandwidth_rule_x"), "median non-zero distance");
}

TEST(HardInputs, SubsetsAreReported) {
  RandomStream random(7, "subset");
  const Result result =
      tested("hsic", {normals(1200, random), normals(1200, random), normals(1200, random)},
             {normals(1200, random)});
  EXPECT_EQ(result.get<std::string>("bandwidth_rule_x"),
            "median distance of a subset of 1000 rows");
  EXPECT_EQ(result.get<std::int64_t>("spectrum_rows_x"), 192);
  EXPECT_EQ(result.get<std::string>("bandwidth_rule_y"), "median distance");
}

TEST(HardInputs, MemoryLimitGivesTilesOrARefusal) {
  RandomStream random(8, "memory");
  const Variables x = {normals(3000, random), normals(3000, random)};
  const Variables y = {plus(x[0], 1, normals(3000, random))};
  const Result small = tested("hsic", x, y, "memory_limit=1MB");
  EXPECT_EQ(small.get<std::string>("engine_x"), "tiles");
  EXPECT_NEAR(small.get<double>("statistic") / measured("hsic", x, y), 1, 1e-8);
  EXPECT_TRUE(refuses([&] { measured("hsic", x, y, "features=50000 memory_limit=1GB"); },
                      Status::memory_limit, "exact"));
}

TEST(Relate, CorrelationsNeedOneOrderedColumn) {
  const Table y = table_of({example_y()});
  for (const char* method : {"pearson", "spearman", "kendall"}) {
    EXPECT_TRUE(refuses(
        [&] {
          measured(method, {example_x(), example_x()}, {example_y()});
        },
        Status::bad_data, "2 columns"));
    EXPECT_TRUE(
        refuses([&] { measure(table_of({example_x()}, Kind::categorical), y, {}, method, {}); },
                Status::bad_data, "6 categories"));
  }
}

TEST(Relate, OptionsThatWouldBeIgnoredAreRefused) {
  for (const char* options :
       {"kernel=linear bandwidth=1", "feature_map=nystrom", "features=9 engine=tiles",
        "null=analytic permutations=9", "bandwidth=0"}) {
    EXPECT_TRUE(refuses([&] { tested("hsic", {example_x()}, {example_y()}, options); },
                        Status::invalid_argument, ""))
        << options;
  }
  EXPECT_TRUE(refuses([&] { tested("rdc", {example_x()}, {example_y()}, "null=chi_square"); },
                      Status::invalid_argument, "dcor"));
  EXPECT_TRUE(refuses([&] { tested("hisc", {example_x()}, {example_y()}); },
                      Status::invalid_argument, "the nearest is 'hsic'"));
}

}  // namespace
}  // namespace causant
