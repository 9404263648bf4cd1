#include "base/declarations.hpp"

#include "support/table_text.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

ColumnPtr words(const char* name, const std::vector<std::optional<std::string_view>>& cells) {
  return text_column(name, cells);
}

const Table& sample() {
  static const Table table({column_of("dose", {0, -99, 2.5}), column_of("a=b", {-99, 0, 1}),
                            words("size", {"mid", "low", "high"}),
                            words("power", {"130", "?", "95"})});
  return table;
}

Table with(std::string_view options) {
  return declared(sample(), Settings(Options::from_text(options), declaration_options(), "test"));
}

testing::AssertionResult refused(std::string_view options, std::string_view part,
                                 Status status = Status::invalid_argument) {
  return refuses([&] { with(options); }, status, part);
}

TEST(Declarations, ChooseAndOrderColumnsWithoutCopying) {
  const Table table = with("columns=size,dose,power exclude=power");
  EXPECT_EQ(table.names(), (std::vector<std::string>{"size", "dose"}));
  EXPECT_EQ(table.columns()[1], sample().columns()[0]);
}

TEST(Declarations, MissingCodeHoldsInOneColumnOrAll) {
  EXPECT_EQ(table_text(with("columns=dose,a=b na=dose=0")), "dose: _ -99 2.5; a=b: -99 0 1");
  EXPECT_EQ(table_text(with("columns=dose,a=b na=-99.0,a=b=1")), "dose: 0 _ 2.5; a=b: _ 0 _");
  EXPECT_EQ(table_text(with("columns=size na=low")), "size(categorical): mid _ high");
  EXPECT_EQ(with("columns=size na=low")[0].labels.size(), 2);
}

TEST(Declarations, NumbersFreedOfTheirMissingWordAreNumbers) {
  EXPECT_EQ(table_text(with("columns=power na=?")), "power: 130 _ 95");
  EXPECT_EQ(table_text(with("columns=power na=? categorical=power")),
            "power(categorical): 130 _ 95");
}

TEST(Declarations, MissingCodeDoesNotBecomeACategory) {
  const Table table = with("columns=dose categorical=dose na=-99");
  EXPECT_EQ(table[0].labels, (std::vector<std::string>{"0", "2.5"}));
  EXPECT_EQ(table[0].missing, 1);
}

TEST(Declarations, OrdinalTextFollowsTheGivenOrder) {
  const Table table = with("columns=size,dose ordinal=size=low<mid<high<huge,dose");
  EXPECT_EQ(table_text(table), "size(ordinal): mid low high; dose(ordinal): 0 -99 2.5");
  EXPECT_EQ(table[0].values, (Array<double>{1, 0, 2}));
  EXPECT_EQ(with("columns=dose ordinal=dose=2.50<0<-99")[0].values, (Array<double>{1, 2, 0}));
}

TEST(Declarations, UnknownNameGetsTheNearest) {
  for (const char* option : {"columns", "exclude", "categorical", "ordinal"}) {
    EXPECT_TRUE(refused(concat(option, "=Dos"),
                        concat(option, ": there is no column 'Dos'; the nearest is 'dose'")));
  }
  EXPECT_TRUE(refused("na=Dos=0", "na: there is no column 'Dos'; the nearest is 'dose'"));
}

TEST(Declarations, ContradictionsAreRefused) {
  EXPECT_TRUE(refused("ordinal=size", "size=high<low<mid"));
  EXPECT_TRUE(refused("ordinal=size=low<mid", "row 2, column 'size' is 'high'", Status::bad_data));
  EXPECT_TRUE(refused("ordinal=size=low<mid<low", "each label once"));
  EXPECT_TRUE(refused("ordinal=dose categorical=dose", "both categorical and ordinal"));
  EXPECT_TRUE(refused("columns=dose,dose", "listed twice"));
}

}  // namespace
}  // namespace causant
