// Searches on data.
#include "causal/discovery/search.hpp"

#include "dependence/conditional/table_test.hpp"
#include "support/graphs.hpp"

namespace causant {
namespace {

DescribedGraph discovered_pc(const Table& table, std::string_view options = "") {
  Options given = Options::from_text("test=fisher_z alpha=0.001");
  given.add_text(options);
  return discover(table, "pc", given);
}

// A -> C <- B, C -> D
Table collider_sample(std::size_t n) {
  RandomStream random(0, "collider");
  return linear_sample({graph_from(4, "A>C B>C C>D"), {0, 1, 2, 3}}, n, 0.8, random);
}

Table with_holes(const Table& table, std::size_t column, std::size_t every) {
  std::vector<ColumnPtr> columns = table.columns();
  columns[column] = column_of(table[column].name, values_of(table.rows(), [&](std::size_t i) {
                                return i % every ? table[column].values[i] : NAN;
                              }));
  return Table(columns);
}

TEST(Discover, FindsAColliderAndShowsTheTestBehindEachRemoval) {
  const Table table = collider_sample(1000);
  const DescribedGraph found = discovered_pc(table);
  EXPECT_EQ(edge_text(found.graph), "A --> C; B --> C; C --> D");
  const Result& description = *found.description;
  EXPECT_EQ(field<std::string>(description, "removed", "given"), (Texts{"", "C", "C"}));
  const Result alone = test_conditionally(table.select(Nodes{0}), table.select(Nodes{3}),
                                          table.select(Nodes{2}), "fisher_z", {});
  EXPECT_NEAR(field<double>(description, "removed", "p_value")[1], alone.get<double>("p_value"),
              1e-12);
  for (const double p : field<double>(description, "edges", "p_value")) EXPECT_LT(p, 0.001);
  EXPECT_TRUE(description.get<Grid<std::string>>("bounds").cells.empty());
  EXPECT_TRUE(description.warnings().empty());
}

TEST(Discover, All120ColumnOrdersGiveOneGraphWithOrWithoutNames) {
  RandomStream random(0, "orders");
  for (int trial = 0; trial < 10; ++trial) {
    const Table table = linear_sample(random_dag(5, 0.7, random), 100, 0.25, random);
    const DescribedGraph first = discovered_pc(table, "alpha=0.1");
    for (Nodes order = {0, 1, 2, 3, 4}; std::next_permutation(order.begin(), order.end());) {
      const DescribedGraph named = discovered_pc(table.select(order), "alpha=0.1");
      ASSERT_EQ(named.graph.renumbered(order), first.graph);
      ASSERT_EQ(field<double>(*named.description, "removed", "p_value"),
                field<double>(*first.description, "removed", "p_value"));
      std::vector<Values> bare;
      for (const Node j : order) bare.emplace_back(table[j].values.begin(), table[j].values.end());
      const Graph unnamed = discovered_pc(table_of(bare), "alpha=0.1").graph.renumbered(order);
      for (Node k = 0; k < 25; ++k) {
        ASSERT_EQ(unnamed.mark(k / 5, k % 5), first.graph.mark(k / 5, k % 5));
      }
    }
  }
}

TEST(Discover, SmallSamplesNeverGiveADirectedCycle) {
  RandomStream random(0, "cycles");
  std::size_t conflicts = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const DescribedGraph found =
        discovered_pc(linear_sample(random_dag(8, 0.5, random), 50, 0.6, random), "alpha=0.2");
    ASSERT_FALSE(has_cycle(found.graph));
    conflicts += field<std::string>(*found.description, "conflicts", "reason").size();
  }
  EXPECT_GT(conflicts, 0);
}

TEST(Discover, ThreadsChangeNoBit) {
  RandomStream random(0, "threads");
  const Table table = with_holes(linear_sample(random_dag(6, 0.5, random), 150, 0.7, random), 2, 9);
  for (const char* test : {"fisher_z", "g_test", "auto"}) {
    const auto json = [&](int threads) {
      return to_json(*discovered_pc(table, concat("missing=drop test=", test, " threads=", threads))
                          .description);
    };
    const std::string alone = json(1);
    EXPECT_EQ(json(2), alone);
    EXPECT_EQ(json(16), alone);
  }
}

TEST(Discover, MissingCellsAreRefusedOrDroppedTestByTest) {
  const Table table = with_holes(collider_sample(1000), 3, 10);
  EXPECT_TRUE(refuses([&] { discovered_pc(table); }, Status::bad_data, "row 0, column 'D'"));
  const DescribedGraph found = discovered_pc(table, "missing=drop");
  EXPECT_EQ(edge_text(found.graph), "A --> C; B --> C; C --> D");
  EXPECT_EQ(field<std::int64_t>(*found.description, "removed", "n"),
            (std::vector<std::int64_t>{1000, 900, 900}));
  EXPECT_EQ(field<std::int64_t>(*found.description, "edges", "n")[2], 900);
}

TEST(Discover, APairThatCannotBeTestedKeepsItsEdge) {
  const Table table = table_of({{1, 2, 3, 4, NAN, NAN, NAN}, {NAN, NAN, NAN, 1, 5, 2, 3}});
  const DescribedGraph found = discovered_pc(table, "missing=drop");
  EXPECT_EQ(edge_text(found.graph), "0 --- 1");
  EXPECT_TRUE(std::isnan(field<double>(*found.description, "edges", "p_value")[0]));
  EXPECT_TRUE(warns(*found.description, "too few complete rows"));
}

TEST(Discover, AConstantColumnIsAnIsolatedNode) {
  const DescribedGraph found = discovered_pc(
      side_by_side(Table({column_of("flat", Values(1000, 0.1))}), collider_sample(1000)));
  EXPECT_EQ(found.graph.names(), (Texts{"flat", "A", "B", "C", "D"}));
  EXPECT_EQ(edge_text(found.graph), "A --> C; B --> C; C --> D");
  EXPECT_TRUE(warns(*found.description, "'flat' is constant"));
}

TEST(Discover, ARemovalGivenAnExactCopyIsUnreliable) {
  const Table table = collider_sample(1000).select(Nodes{2, 3});
  const DescribedGraph found =
      discovered_pc(side_by_side(table, Table({numeric_column("C, again", table[0].values)})));
  EXPECT_EQ(field<std::string>(*found.description, "removed", "given"),
            (Texts{"\"C, again\"", "C"}));
  EXPECT_EQ(field<std::int64_t>(*found.description, "removed", "unreliable"),
            (std::vector<std::int64_t>{1, 1}));
  EXPECT_TRUE(warns(*found.description, "2 edges were removed by conditioning"));
}

TEST(Discover, SaysWhenItsGraphSeparatesDependentColumns) {
  const Table table = collider_sample(1000).select(Nodes{2, 3});
  const Table twins = side_by_side(table, Table({numeric_column("twin", table[0].values)}));
  EXPECT_TRUE(
      warns(*discovered_pc(twins).description, "depend on each other (one of 2 such pairs)"));
  RandomStream random(0, "apart");
  const Table apart = side_by_side(table, Table({column_of("noise", normals(1000, random))}));
  EXPECT_EQ(discovered_pc(apart).description->warnings(), Texts());
}

TEST(Discover, SaysWhenHiddenCausesMakeItsArrowsClash) {
  RandomStream random(0, "hidden");
  const Graph ring = graph_from(8, "E>A E>B F>B F>C G>C G>D H>D H>A");
  const Table table = linear_sample({ring, {4, 5, 6, 7, 0, 1, 2, 3}}, 20000, 0.8, random);
  EXPECT_TRUE(
      warns(*discovered_pc(table, "columns=A,B,C,D").description, "each other on 4 of the 4"));
  EXPECT_EQ(discovered_pc(table).description->warnings(), Texts());
}

TEST(Discover, SaysWhenItsTablesAreSparseOrItsEdgesUntested) {
  RandomStream random(0, "sparse");
  const auto labels = [&] { return values_of(100, [&](int) { return random.below(8); }); };
  const Table table = table_of({labels(), labels()}, Kind::categorical);
  EXPECT_TRUE(
      warns(*discovered_pc(table, "test=auto").description, "1 of 1 tests had too few rows for"));
  EXPECT_TRUE(
      warns(*discovered_pc(collider_sample(6), "test=kci").description, "behind 6 of the edges"));
}

TEST(Discover, StatesNoBoundOfATestThatNeverRan) {
  RandomStream random(0, "ratings");
  const auto ratings = [&] { return values_of(400, [&](int) { return random.below(5); }); };
  const DescribedGraph found =
      discovered_pc(table_of({ratings(), ratings()}), "test=auto test.max_rows=200");
  EXPECT_EQ(found.description->get<Grid<std::string>>("bounds").cells, Texts());
}

TEST(Discover, SaysWhatBoundsIt) {
  const Table table = collider_sample(300);
  const DescribedGraph found = discovered_pc(table, "max_depth=0 test=auto test.max_rows=200");
  const std::string bounds = join(found.description->get<Grid<std::string>>("bounds").cells, "\n");
  EXPECT_NE(bounds.find("stopped at depth 0"), std::string::npos);
  EXPECT_NE(bounds.find("uses 200 rows"), std::string::npos);
  EXPECT_EQ(field<std::int64_t>(*found.description, "edges", "n")[0], 200);
  EXPECT_TRUE(
      warns(*discovered_pc(table, "test=chi_square").description, "'B' has over 10 values"));
}

TEST(Discover, TakesDeclarations) {
  EXPECT_EQ(edge_text(discovered_pc(collider_sample(1000), "exclude=B").graph), "A --- C; C --- D");
}

TEST(Discover, ReportsProgressAndStopsWhenTold) {
  Options options = Options::from_text("test=fisher_z");
  Texts stages;
  options.progress = [&](const char* stage, double /*fraction*/) {
    stages.emplace_back(stage);
    return stages.back() != "searching at depth 1";
  };
  EXPECT_TRUE(refuses([&] { discover(collider_sample(100), "", options); }, Status::cancelled, ""));
  EXPECT_EQ(stages.front(), "searching at depth 0");
}

TEST(Discover, RefusesBadInputByName) {
  const Table table = collider_sample(20);
  const auto is_refused = [](const Table& data, const char* options, Status status,
                             const char* part) {
    return refuses([&] { discovered_pc(data, options); }, status, part);
  };
  EXPECT_TRUE(is_refused(table, "test=fisher", Status::invalid_argument, "nearest is 'fisher_z'"));
  EXPECT_TRUE(is_refused(table, "alpha=2", Status::invalid_argument, "'alpha' must be at most 1"));
  EXPECT_TRUE(is_refused(table, "test.bins=3", Status::invalid_argument, "no option 'bins'"));
  EXPECT_TRUE(is_refused(table, "memory_limit=100", Status::memory_limit, "bytes"));
  EXPECT_TRUE(is_refused(table, "columns=A", Status::bad_data, "at least 2 columns"));
  EXPECT_TRUE(is_refused(collider_sample(3), "", Status::bad_data, "at least 4 rows"));
  EXPECT_TRUE(is_refused(table.select(Nodes{0, 0}), "", Status::bad_data, "called 'A'"));
  EXPECT_TRUE(is_refused(with_holes(table, 1, 1), "missing=drop", Status::bad_data, "no values"));
  EXPECT_TRUE(refuses([&] { discover(table, "cp", {}); }, Status::invalid_argument, "'pc'"));
}

}  // namespace
}  // namespace causant
