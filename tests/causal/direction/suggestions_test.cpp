#include "causal/direction/suggestions.hpp"

#include "graph/paths.hpp"
#include "support/tables.hpp"

namespace causant::direction {
namespace {

// Dependent columns that are far from Gaussian, so that no pair has an obstacle.
Table dependent_table(std::size_t width) {
  RandomStream random(0, "suggestions");
  const Values shared = cauchys(100, random);
  std::vector<Values> columns(width);
  for (Values& column : columns) {
    column = values_of(100, [&](std::size_t i) { return shared[i] + random.normal(); });
  }
  return table_of(columns);
}

// Its score is arbitrary but fixed, so its arrows clash as often as they can.
Judge arbitrary_judge(double frequency) {
  const Finder finder = [=](const Pair& pair, const Context&) {
    return Finding{std::sin(frequency * (pair.forward.cause[50] - pair.backward.cause[50])), {}};
  };
  return {direction_method("igci"), finder, {}};
}

std::vector<std::string> texts(const Result& fields, const char* key) {
  return fields.get<Grid<std::string>>(key).cells;
}

TEST(Suggestions, NeverMakeACycleOrANewColliderOrShareAParent) {
  const Table table = dependent_table(6);
  std::set<std::string> reasons;
  for (int run = 0; run < 60; ++run) {
    RandomStream random(0, "graph", run);
    Graph graph(table.names());
    for (Node a = 0; a < 6; ++a) {
      for (Node b = 0; b < a; ++b) {
        if (random.uniform() < 0.45) graph.set_undirected(a, b);
      }
    }
    const Result found = suggestions(graph, table, arbitrary_judge(1e4 + 777 * run), {}, Context());
    ASSERT_EQ(texts(found, "from").size(), graph.edges().size());
    for (std::size_t k = 0; k < texts(found, "from").size(); ++k) {
      reasons.insert(texts(found, "reason")[k].substr(0, 14));
      if (!found.get<Grid<std::int64_t>>("suggested").cells[k]) continue;
      graph.set_directed(std::stoi(texts(found, "from")[k]), std::stoi(texts(found, "to")[k]));
    }
    for (Node a = 0; a < 6; ++a) {
      EXPECT_FALSE(has_directed_path(graph, a, a));
      for (const Node b : graph.neighbours(a)) {
        for (const Node c : graph.neighbours(a)) {
          EXPECT_FALSE(b != c && graph.directed(b, a) && graph.directed(c, a) &&
                       !graph.adjacent(b, c));
          EXPECT_FALSE(graph.directed(a, b) && graph.directed(a, c) && graph.directed(b, c));
        }
      }
    }
  }
  EXPECT_EQ(reasons,
            (std::set<std::string>{"", "it would make ", "it would force", "its ends share"}));
}

TEST(Suggestions, SayWhyTheyAreWithheld) {
  std::vector<ColumnPtr> columns = dependent_table(3).columns();
  const Values thirds = values_of(100, [](std::size_t i) { return i % 3; });
  columns.push_back(column_of("colour", thirds, Kind::categorical));
  columns.push_back(column_of("count", thirds));
  const Table table(columns);
  Graph graph(table.names());
  graph.set_directed(0, 1);
  graph.set_directed(0, 2);
  graph.set_undirected(1, 2);
  graph.set_undirected(0, 3);
  graph.set_undirected(0, 4);
  const Result found = suggestions(graph, table, arbitrary_judge(1), {}, Context());
  EXPECT_EQ(texts(found, "reason"),
            (std::vector<std::string>{
                "'colour' is categorical, a kind that the method was not validated on",
                "'count' has under 10 distinct values, a kind that the method was not validated on",
                "its ends share the parent '0'"}));
}

}  // namespace
}  // namespace causant::direction
