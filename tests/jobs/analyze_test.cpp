#include "jobs/analyze.hpp"

#include "causal/discovery/search.hpp"
#include "jobs/chance_edges.hpp"
#include "support/graphs.hpp"

namespace causant {
namespace {

class Analyze : public testing::Test {
 protected:
  static constexpr std::size_t kRows = 400;

  template <class Formula>
  Values add(const char* name, const Formula& formula, Kind kind = Kind::continuous) {
    Values values = values_of(kRows, formula);
    columns.push_back(column_of(name, values, kind));
    return values;
  }

  // No correlation shows the edge from dose.
  void add_curved_collider() {
    const Values dose = add("dose", [&](int) { return random.normal(); });
    const Values group = add(
        "group", [&](int) { return random.below(3); }, Kind::categorical);
    add("response",
        [&](int i) { return dose[i] * dose[i] + 2 * (group[i] == 1) + 0.5 * random.normal(); });
  }

  Result run(std::string_view options = "") const {
    Options given = Options::from_text("alpha=0.001");
    given.add_text(options);
    return analyze(Table(columns), given);
  }

  static const Graph& graph_of(const Result& result) {
    return static_cast<const DescribedGraph*>(result.get<Handle>("graph").object.get())->graph;
  }

  RandomStream random{0, "analyze"};
  std::vector<ColumnPtr> columns;
};

TEST_F(Analyze, FindsNonlinearCausesAmongMixedColumnsAndIsQuietOnCleanData) {
  add_curved_collider();
  const Result result = run();
  EXPECT_EQ(edge_text(graph_of(result)), "dose --> response; group --> response");
  EXPECT_EQ(field<std::string>(result, "dependences", "y"),
            (Texts{"response", "response", "group"}));
  EXPECT_EQ(result.warnings(), Texts());
  EXPECT_EQ(to_json(run("threads=2")), to_json(result));
}

TEST_F(Analyze, DropsMissingCellsTestByTestUnlessToldNotTo) {
  add_curved_collider();
  add("copy", [&](int i) { return i % 4 ? columns[0]->values[i] + random.normal() : NAN; });
  const Result result = run();
  EXPECT_EQ(field<std::string>(result, "edges", "from")[0], "copy");
  EXPECT_EQ(field<std::int64_t>(result, "edges", "n")[0], 300);
  EXPECT_TRUE(refuses([&] { run("missing=error"); }, Status::bad_data, "row 0, column 'copy'"));
}

TEST_F(Analyze, ASpikeIsNamedAndRecodedOnlyWhenDeclared) {
  const Values age = add("age", [&](int) { return 20 + random.below(50); });
  add("insulin", [&](int i) { return age[i] > 60 ? 0 : 50 + random.below(100); });
  const Result plain = run();
  EXPECT_TRUE(warns(plain, "say na=insulin=0"));
  EXPECT_EQ(field<std::int64_t>(plain, "columns", "missing")[1], 0);
  const Result declared = run("na=insulin=0");
  EXPECT_EQ(field<std::string>(declared, "findings", "kind"), Texts{"missingness"});
  EXPECT_EQ(edge_text(graph_of(declared)), "");
}

TEST_F(Analyze, AnEdgeRemovedGivenADerivedColumnsInputsIsUnreliable) {
  const Values a = add("a", [&](int) { return random.normal(); });
  const Values b = add("b", [&](int) { return random.normal(); });
  const Values sum = add("sum", [&](int i) { return a[i] + b[i] + 0.001 * random.normal(); });
  add("z", [&](int i) { return 2 * a[i] + 0.5 * b[i] + random.normal(); });
  const Result result = run("test=fisher_z");
  EXPECT_TRUE(warns(result, "column 'sum' is nearly determined by 'a' and 'b'"));
  const Texts& given = field<std::string>(result, "removed", "given");
  ASSERT_GT(given.size(), 1);
  for (std::size_t k = 0; k < given.size(); ++k) {
    EXPECT_EQ(field<std::int64_t>(result, "removed", "unreliable")[k],
              given[k].find(',') != std::string::npos)
        << given[k];
  }
  EXPECT_TRUE(warns(result, "removed by conditioning"));
}

TEST_F(Analyze, SaysThatEdgesAmongIndependentColumnsMayBeChance) {
  for (const std::string& name : letters(20))
    add(name.c_str(), [&](int) { return random.normal(); });
  EXPECT_TRUE(warns(run("test=fisher_z alpha=0.05"), "edges may be chance"));
}

TEST(ChanceEdges, AnEdgeStandsByItsQValueOrByASmallPValue) {
  Result pairs, edges, analysis;
  pairs.set("x", Texts{"a", "a", "b"});
  pairs.set("y", Texts{"b", "c", "c"});
  pairs.set("q_value", Values{0.01, 0.5, 0.5});
  edges.set("from", Texts{"a", "a", "c"});
  edges.set("to", Texts{"b", "c", "b"});
  edges.set("p_value", Values{0.04, 0.01, 0.04});
  warn_of_chance_edges(pairs, edges, analysis);
  EXPECT_TRUE(warns(analysis, "1 of the 3 edges may be chance"));
  EXPECT_TRUE(warns(analysis, "'c - b'"));
}

TEST_F(Analyze, LeavesOutColumnsThatCannotBeTestedAndSaysSo) {
  add_curved_collider();
  add("flat", [](int) { return 0.1; });
  add("empty", [](int) { return NAN; });
  add(
      "id", [](int i) { return i * 7 % kRows; }, Kind::categorical);
  const Result result = run("test=fisher_z");
  EXPECT_EQ(field<std::int64_t>(result, "columns", "used"),
            (std::vector<std::int64_t>{1, 1, 1, 0, 0, 0}));
  EXPECT_EQ(field<std::string>(result, "findings", "kind"),
            (Texts{"constant_column", "empty_column", "identifier"}));
  EXPECT_EQ(result.warnings().size(), 3);
  EXPECT_EQ(graph_of(result).names(), (Texts{"dose", "group", "response", "flat"}));
  EXPECT_EQ(graph_of(run("test=g_test categorical=id")).size(), 5);
  EXPECT_TRUE(refuses([&] { run("columns=dose,flat"); }, Status::bad_data, "'flat' is constant"));
}

TEST_F(Analyze, PassesOptionsToItsParts) {
  add_curved_collider();
  const Result result = run("measure=spearman test=g_test test.bins=3 max_depth=0");
  EXPECT_EQ(result.get<std::string>("measure"), "spearman");
  EXPECT_TRUE(warns(result, "cut into 3 bins"));
  EXPECT_EQ(result.get<Grid<std::string>>("bounds").cells.size(), 1);
  EXPECT_EQ(result.get<ResultPtr>("settings")->get<std::string>("missing"), "drop");
  EXPECT_TRUE(refuses([&] { run("alfa=1"); }, Status::invalid_argument, "nearest is 'alpha'"));
  EXPECT_TRUE(refuses([&] { run("search.exclude=dose"); }, Status::invalid_argument, "'exclude'"));
}

}  // namespace
}  // namespace causant
