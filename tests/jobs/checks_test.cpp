#include "jobs/checks/checks.hpp"

#include <algorithm>

#include "numeric/ranks.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

class Checks : public testing::Test {
 protected:
  template <class Check>
  static std::string said(const Check& check, const Table& table) {
    std::string text;
    for (const Finding& finding : check(table, Context())) text += finding.message + "\n";
    return text;
  }

  // How many of 100 tables from `draw` the check speaks of.
  template <class Check, class Draw>
  static int alarms(const Check& check, const Draw& draw) {
    int count = 0;
    for (int run = 0; run < 100; ++run) count += !said(check, draw()).empty();
    return count;
  }

  // Each column is `keep` times the one before plus noise, rounded to `step` if that is not 0.
  Table chain(std::size_t n, std::size_t width, double keep, double step = 0) {
    std::vector<Values> columns = {normals(n, random)};
    while (columns.size() < width) {
      columns.push_back(values_of(n, [&](std::size_t i) {
        return keep * columns.back()[i] + std::sqrt(1 - keep * keep) * random.normal();
      }));
    }
    for (Values& column : columns) {
      for (double& value : column) value = step > 0 ? std::round(value / step) : value;
    }
    return table_of(columns);
  }

  Values autoregression(std::size_t n, double keep) {
    double state = 0;
    return values_of(n, [&](std::size_t) { return state = keep * state + random.normal(); });
  }

  static Table with_copies(const Table& table, std::size_t copies) {
    Array<Row> rows(table.rows() + copies);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = i % table.rows();
    return table.take_rows(rows);
  }

  RandomStream random{0, "checks"};
};

#define EXPECT_SAYS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST_F(Checks, CopiedRowsAreReported) {
  EXPECT_SAYS(said(check_repeated_rows, with_copies(chain(1000, 5, 0.5, 0.05), 50)),
              "50 of the 1050 rows repeat");
  EXPECT_SAYS(said(check_repeated_rows, with_copies(chain(500, 4, 0.5, 2), 1500)), "too small");
  const Table six = table_of({{0, 1, 3, 7, 8, 12}, {5, 1, 0, 2, 9, 4}});
  EXPECT_SAYS(said(check_repeated_rows, with_copies(six, 18)), "18 of the 24");
}

TEST_F(Checks, ChanceRepeatsAreNot) {
  for (const std::size_t width : {2, 4, 8, 16}) {
    for (const double keep : {0.0, 0.9, 0.99}) {
      for (const double step : {0.1, 1.0, 3.0}) {
        EXPECT_EQ(said(check_repeated_rows, chain(2000, width, keep, step)), "")
            << width << " " << keep << " " << step;
      }
    }
  }
}

TEST_F(Checks, RowsThatShareReadingsAreReportedAndComputedColumnsAreNot) {
  const Table own({column_of("own", normals(900, random))});
  const Table stations = with_copies(chain(100, 5, 0.5, 0.05), 800);
  const std::string text = said(check_repeated_rows, side_by_side(own, stations));
  EXPECT_SAYS(text, "800 of the 900 rows repeat");
  EXPECT_EQ(text.find("'own'"), std::string::npos);

  const Values a = values_of(900, [&](int) { return random.below(30); });
  const Values b = values_of(900, [&](int) { return random.below(30); });
  const Table computed = table_of({a, b, values_of(900, [&](int i) { return a[i] + b[i]; }),
                                   values_of(900, [&](int i) { return a[i] - b[i]; })});
  EXPECT_EQ(said(check_repeated_rows, side_by_side(own, computed)), "");
}

TEST_F(Checks, SeriesAreReportedWithOrWithoutAClock) {
  const Values clock = values_of(200, [](double i) { return i; });
  EXPECT_SAYS(said(check_row_order, table_of({autoregression(200, 0.6), autoregression(200, 0.6)})),
              "p-values are then too small");
  EXPECT_SAYS(said(check_row_order, table_of({clock, autoregression(200, 0.8)})), "(in '1')");
  Values spell = autoregression(200, 0.9);
  for (double& value : spell) value = value > 0;
  EXPECT_SAYS(said(check_row_order, table_of({spell, spell}, Kind::categorical)), "in time");
}

TEST_F(Checks, IndependentRowsAreNotEvenWhenSorted) {
  EXPECT_LE(alarms(check_row_order, [&] { return chain(200, 6, 0.8); }), 3);
  for (const double step : {0.0, 1.0}) {
    const auto sorted = [&] {
      const Table table = chain(300, 5, 0.8, step);
      return table.take_rows(sort_column(table[0].values).order);
    };
    EXPECT_LE(alarms(check_row_order, sorted), 3);
    const auto sorted_then_appended = [&] {
      const Table table = chain(300, 5, 0.8, step);
      Array<Row> order = sort_column(table[0].values).order;
      std::stable_partition(order.begin(), order.end(), [](Row row) { return row >= 5; });
      return table.take_rows(order);
    };
    EXPECT_LE(alarms(check_row_order, sorted_then_appended), 3);
  }
  EXPECT_EQ(said(check_row_order, table_of({autoregression(200, 0.9), normals(200, random)})), "");
}

TEST_F(Checks, MissingnessThatDependsOnAColumnIsReported) {
  const Values age = values_of(400, [](int i) { return 20 + i % 50; });
  const Values site = values_of(400, [&](int) { return random.below(4); });
  const auto table_missing = [&](const auto& is_missing) {
    const Values dose =
        values_of(400, [&](int i) { return is_missing(i) ? NAN : random.normal(); });
    return Table({column_of("age", age), column_of("dose", dose),
                  column_of("site", site, Kind::categorical)});
  };
  EXPECT_SAYS(said(check_missingness, table_missing([&](int i) { return age[i] >= 60; })),
              "whether 'dose' is missing depends on 'age': it is missing in 0% of the rows where "
              "that is 20 to 59 and in 100% of the others");
  EXPECT_SAYS(said(check_missingness, table_missing([&](int i) { return site[i] == 2 && i % 3; })),
              "where that is '2' and in 0%");
  for (const double rate : {0.005, 0.3, 0.95}) {
    const auto at_random = [&] {
      return table_missing([&](int) { return random.uniform() < rate; });
    };
    EXPECT_LE(alarms(check_missingness, at_random), 3);
  }
}

TEST_F(Checks, CodesForMissingAreReportedAndOrdinaryPilesAreNot) {
  const auto with_pile = [&](double pile, double lowest, int values) {
    return said(check_missing_codes, Table({column_of("v", values_of(500, [&](int i) {
                                                        return i % 5 ? lowest + random.below(values)
                                                                     : pile;
                                                      }))}));
  };
  EXPECT_SAYS(with_pile(0, 14, 200), "spike at 0 (100 rows; the nearest other value is 14)");
  EXPECT_SAYS(with_pile(-99, 0, 50000), "say na=v=-99");
  EXPECT_SAYS(with_pile(-1, 0, 40), "say na=v=-1");
  EXPECT_SAYS(with_pile(99, 1, 5), "say na=v=99");
  EXPECT_SAYS(with_pile(-32768, -50, 100), "say na=v=-32768");
  EXPECT_EQ(with_pile(0, 1, 20), "");    // Counts.
  EXPECT_EQ(with_pile(99, 18, 81), "");  // Ages capped at 99.
  EXPECT_EQ(with_pile(-1, 0, 4), "");    // Levels.
  const Values cloud = values_of(500, [](int i) {
    return i < 30 ? 0 : i < 200 ? 20 : 21 + i % 70;
  });
  EXPECT_EQ(said(check_missing_codes, table_of({cloud})), "");
  EXPECT_EQ(said(check_missing_codes, table_of({cauchys(500, random), normals(500, random)})), "");
}

}  // namespace
}  // namespace causant
