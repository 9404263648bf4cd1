#include "jobs/checks/relations.hpp"

#include "support/graphs.hpp"

namespace causant {
namespace {

class Relations : public testing::Test {
 protected:
  static constexpr std::size_t kRows = 400;

  // The inputs found for a last column that is `formula` of the columns A to F.
  template <class Formula>
  std::string inputs_of(const Formula& formula) {
    std::vector<ColumnPtr> all;
    for (const std::string& name : letters(6)) all.push_back(column_of(name, columns[all.size()]));
    all.push_back(column_of("derived", values_of(kRows, [&](std::size_t i) {
                              return formula([&](char name) { return columns[name - 'A'][i]; });
                            })));
    Texts found;
    for (const Relation& relation : check_relations(Table(all), Context()).relations) {
      if (relation.derived != "derived") continue;
      found.push_back(join(Texts(relation.inputs.begin(), relation.inputs.end()), ""));
    }
    return join(found, " ");
  }

  template <class Draw>
  void fill(const Draw& draw) {
    for (Values& column : columns) column = values_of(kRows, [&](std::size_t) { return draw(); });
  }

  RandomStream random{0, "relations"};
  std::vector<Values> columns{6};
};

TEST_F(Relations, FormulasAreFound) {
  fill([&] { return std::exp(random.normal()); });
  EXPECT_EQ(inputs_of([](auto at) { return std::pow(at('C'), -5); }), "C");
  EXPECT_EQ(inputs_of([](auto at) { return at('A') / at('D') / at('D'); }), "AD");
  EXPECT_EQ(inputs_of([](auto at) { return at('B') * at('C') / (at('B') + 0.4 * at('C')); }), "BC");
  EXPECT_EQ(inputs_of([](auto at) { return at('A') + at('B') - at('D') + at('E') + at('F'); }),
            "ABDEF");
  fill([&] { return random.normal(); });
  for (std::size_t i = 0; i < 40; ++i) columns[0][i] = columns[4][i + 30] = NAN;
  EXPECT_EQ(inputs_of([](auto at) { return at('A') * at('B'); }), "AB");
}

TEST_F(Relations, LookupsAreFound) {
  fill([&] { return random.below(4); });
  EXPECT_EQ(inputs_of([](auto at) { return at('B') > 1; }), "B");
  EXPECT_EQ(inputs_of([](auto at) { return (at('A') > 1) != (at('F') > 1); }), "AF");
  fill([&] { return random.normal(); });
  EXPECT_EQ(inputs_of([&](auto at) { return at('E') + 0.03 * random.normal() > 0.5; }), "E");
  EXPECT_EQ(inputs_of([&](auto at) { return at('E') + 0.3 * random.normal() > 0.5; }), "");
}

TEST_F(Relations, StrongButNoisyDependenceIsNot) {
  fill([&] { return random.normal(); });
  EXPECT_EQ(inputs_of([&](auto at) { return at('A') + at('B') + 0.25 * random.normal(); }), "");
  fill([&] { return cauchys(1, random)[0]; });
  EXPECT_EQ(inputs_of([&](auto at) { return at('A') + 2 * random.normal(); }), "");
  fill([&] { return random.below(4); });
  EXPECT_EQ(inputs_of([&](auto at) { return (at('B') > 1) != (random.below(20) == 0); }), "");
}

TEST_F(Relations, SmallOrCopiedTablesShowNoFalseOnes) {
  for (const std::size_t n : {10, 16, 30, 50}) {
    const Table table = linear_sample(random_dag(8, 0.2, random), n, 0.5, random);
    Array<Row> copied(8 * n);
    for (std::size_t i = 0; i < copied.size(); ++i) copied[i] = i % n;
    EXPECT_TRUE(check_relations(table, Context()).findings.empty()) << n;
    EXPECT_TRUE(check_relations(table.take_rows(copied), Context()).findings.empty()) << n;
  }
}

}  // namespace
}  // namespace causant
