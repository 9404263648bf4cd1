#include "base/csv/cells.hpp"

#include <gtest/gtest.h>

namespace causant::csv {
namespace {

TEST(CsvCells, NumbersAreRoundedOnceHoweverWritten) {
  for (const char* cell : {"-1234.56", "-1,234.56", "-1 234.56", "-1'234.56", "\u22121234.56",
                           "-1.23456E3", "-123456%"}) {
    EXPECT_EQ(parse_number(cell, '.'), -1234.56) << cell;
  }
  for (const char* cell : {"1234,56", "+1.234,56", "1\u202F234,56", "1,23456e+3", "123456 %"}) {
    EXPECT_EQ(parse_number(cell, ','), 1234.56) << cell;
  }
  EXPECT_EQ(parse_number("2.2250738585072011e-308", '.'), 2.2250738585072011e-308);
}

TEST(CsvCells, NearNumbersAreNot) {
  for (const char* cell : {"1,5", "0,123", "1234,567", "1,23,456", "1.2.3", "12kg", "1-2", "-", ".",
                           "%", "0x10", "1e", "--1", "1e999"}) {
    EXPECT_FALSE(parse_number(cell, '.')) << cell;
  }
  EXPECT_FALSE(parse_number("1.5", ','));
}

// 2024-03-15 is 19,797 days after 1970-01-01.
TEST(CsvCells, DateSpellingsAgree) {
  for (const char* cell : {"2024-03-15", "2024/3/15", "15.03.2024", "15.03.24", "15-Mar-24",
                           "March 15th, 2024", "15 MARCH 2024", "15mar2024", "2024-03-15 00:00"}) {
    EXPECT_EQ(parse_date(cell).day_first, 19797) << cell;
    EXPECT_EQ(parse_date(cell).month_first, 19797) << cell;
  }
  for (const char* cell : {"2024-03-15T18:00:00.000Z", "2024-03-15 6:00 PM",
                           "2024-03-15T20:30:00+02:30", "2024-03-15 13:00-0500"}) {
    EXPECT_EQ(parse_date(cell).day_first, 19797.75) << cell;
  }
  EXPECT_EQ(parse_date("2024-03").day_first, 19783);
}

TEST(CsvCells, SlashedDateKeepsEachPossibleReading) {
  EXPECT_EQ(parse_date("01/02/1970").day_first, 31);
  EXPECT_EQ(parse_date("01/02/1970").month_first, 1);
  EXPECT_FALSE(parse_date("3/15/2024").day_first);
  EXPECT_FALSE(parse_date("15/3/2024").month_first);
}

TEST(CsvCells, NearDatesAreNot) {
  for (const char* cell : {"2023-02-29", "1.2.10", "10 11 12", "18-24", "March", "555-12-1234",
                           "2024-03-15 25:00", "2024-03-15x", "10.0.0.1"}) {
    EXPECT_FALSE(parse_date(cell)) << cell;
  }
}

}  // namespace
}  // namespace causant::csv
