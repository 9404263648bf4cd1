#include "dependence/screen.hpp"

#include "dependence/corrections.hpp"
#include "support/measures.hpp"

namespace causant {
namespace {

const Values& cells(const Result& result, std::string_view key) {
  return result.get<Grid<double>>(key).cells;
}

// With heavy tails, ties, two labels, missing cells and a constant.
Table mixed_table(std::size_t n) {
  RandomStream random(1, "screen");
  const Values base = normals(n, random);
  Values holes = plus(normals(n, random), 0.3, base);
  holes[3] = holes[50] = std::nan("");
  const Values labels = values_of(n, [&](std::size_t i) { return base[i] + random.normal() > 0; });
  return Table({column_of("base", base), column_of("heavy", plus(cauchys(n, random), 0.3, base)),
                column_of("rare", mostly_zeros(n, random)), column_of("holes", holes),
                column_of("label", labels, Kind::categorical), column_of("flat", Values(n, 0.1)),
                column_of("twin", plus(base, 0.1, normals(n, random)))});
}

// A measure that can only permute would draw thousands for each strong pair.
Options dropping(std::string_view method, std::string_view more) {
  return Options::from_text(
      concat("missing=drop ", has_analytic_null(method) ? "" : "permutations=19 ", more));
}

using Screen = EachMeasure;
INSTANTIATE_TEST_SUITE_P(Measures, Screen, measure_names());

TEST_P(Screen, EachCellIsThePairAlone) {
  const Table table = mixed_table(300);
  const Options options = dropping(GetParam(), "seed=5");
  const Result result = screen(table, GetParam(), options);
  EXPECT_TRUE(warns(result, "'flat' is constant"));
  for (std::size_t i = 0; i < table.width(); ++i) {
    for (std::size_t j = 0; j < table.width(); ++j) {
      SCOPED_TRACE(table[i].name + " and " + table[j].name);
      const Result alone =
          test(table.select({&i, 1}), table.select({&j, 1}), {}, GetParam(), options);
      const std::size_t cell = i * table.width() + j;
      EXPECT_NEAR(cells(result, "value")[cell], alone.get<double>("statistic"), 1e-12);
      EXPECT_EQ(result.get<Grid<std::int64_t>>("n").cells[cell], alone.get<std::int64_t>("n"));
      if (i == j) {
        EXPECT_TRUE(std::isnan(cells(result, "q_value")[cell]));
      } else {
        EXPECT_NEAR(cells(result, "p_value")[cell], p_of(alone), 1e-8 * p_of(alone));
      }
    }
  }
  const Result& pairs = *result.get<Records>("pairs").fields;
  EXPECT_EQ(cells(pairs, "effect").size(), is_symmetric(GetParam()) ? 21 : 42);
  EXPECT_TRUE(std::ranges::is_sorted(cells(pairs, "effect"), std::greater()));
  const auto first = [&](const char* key) { return pairs.get<Grid<std::string>>(key).cells[0]; };
  EXPECT_EQ(is_symmetric(GetParam()) ? first("y") : std::max(first("x"), first("y")), "twin");
}

TEST_P(Screen, ATargetGivesOneColumn) {
  const Table table = mixed_table(300);
  const Result all = screen(table, GetParam(), dropping(GetParam(), ""));
  const Result row = screen(table, GetParam(), dropping(GetParam(), "target=heavy"));
  ASSERT_EQ(cells(row, "p_value").size(), 7);
  for (const std::size_t j : {0, 2, 3, 4, 5, 6})
    EXPECT_NEAR(cells(row, "p_value")[j], cells(all, "p_value")[7 * j + 1], 1e-9);
  EXPECT_TRUE(std::isnan(cells(row, "p_value")[1]));
  EXPECT_EQ(cells(*row.get<Records>("pairs").fields, "effect").size(),
            is_symmetric(GetParam()) ? 6 : 12);
}

TEST(Screen, PanelsThreadsAndMemoryChangeNothing) {
  RandomStream random(2, "screen");
  Variables columns;
  while (columns.size() < 70) columns.push_back(normals(500, random));
  const Table table = table_of(columns);
  const Result plain = screen(table, "", {});
  EXPECT_EQ(to_json(screen(table, "", Options::from_text("threads=16"))), to_json(plain));
  const Result tight = screen(table, "", Options::from_text("memory_limit=2MB"));
  for (std::size_t i = 0; i < 70; ++i) {
    for (std::size_t j = 0; j < i; ++j)
      EXPECT_NEAR(cells(tight, "p_value")[70 * i + j], cells(plain, "p_value")[70 * i + j], 1e-9);
  }
  EXPECT_NEAR(cells(plain, "p_value")[69], p_of(tested("hsic", {columns[0]}, {columns[69]})), 1e-9);
}

TEST(Screen, GoesOnPastWhatItCannotTest) {
  const double gap = std::nan("");
  const Table table({column_of("a", {1, 2, 3, 4, 5, 7}), column_of("b", {2, 1, 4, 3, 6, 9}),
                     column_of("kinds", {0, 1, 2, 0, 1, 2}, Kind::categorical),
                     column_of("short", {1, gap, 2, gap, gap, 0})});
  const Result result = screen(table, "pearson", Options::from_text("missing=drop"));
  EXPECT_TRUE(warns(result, "'kinds' has 3 categories"));
  EXPECT_TRUE(warns(result, "not tested: 2 of them"));
  EXPECT_EQ(cells(*result.get<Records>("pairs").fields, "q_value"),
            Values{cells(result, "p_value")[1]});
}

TEST(Screen, Refusals) {
  const Table table = mixed_table(100);
  const auto with = [&](const char* options) {
    return [&, options] { screen(table, "", Options::from_text(options)); };
  };
  EXPECT_TRUE(refuses(with(""), Status::bad_data, "row 3, column 'holes'"));
  EXPECT_TRUE(refuses(with("target=bse"), Status::invalid_argument, "the nearest is 'base'"));
  EXPECT_TRUE(refuses(with("columns=base"), Status::bad_data, "at least 2 columns"));
  EXPECT_TRUE(refuses(with("exclude=holes bandwidth_x=1"), Status::invalid_argument, "no x or y"));
}

TEST(Corrections, WorkedExample) {
  const Values p = {0.04, 0.01, std::nan(""), 0.03, 0.5};
  const Values bh = {0.16 / 3, 0.04, 0, 0.16 / 3, 0.5};
  const Values holm = {0.09, 0.04, 0, 0.09, 0.5};
  for (const std::size_t k : {0, 1, 3, 4}) {
    EXPECT_DOUBLE_EQ(adjusted_p_values(p, "bh")[k], bh[k]);
    EXPECT_DOUBLE_EQ(adjusted_p_values(p, "by")[k], std::min(1.0, bh[k] * 25 / 12));
    EXPECT_DOUBLE_EQ(adjusted_p_values(p, "holm")[k], holm[k]);
    EXPECT_EQ(adjusted_p_values(p, "none")[k], p[k]);
  }
  EXPECT_TRUE(std::isnan(adjusted_p_values(p, "bh")[2]));
}

}  // namespace
}  // namespace causant
