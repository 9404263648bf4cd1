#include "graph/distance.hpp"

#include "base/error.hpp"
#include "base/records.hpp"

namespace causant {
namespace {

struct Tally {
  double found = 0;
  double real = 0;
  double both = 0;

  void add(bool is_found, bool is_real) {
    found += is_found;
    real += is_real;
    both += is_found && is_real;
  }
  // NaN where there is nothing to divide by.
  void describe(const std::string& prefix, Result& result) const {
    result.set(prefix + "precision", both / found);
    result.set(prefix + "recall", both / real);
    result.set(prefix + "f1", 2 * both / (found + real));
  }
};

std::string mark_text(const Graph& graph, Node a, Node b) {
  if (!graph.adjacent(a, b)) return "";
  return {" -o<"[static_cast<int>(graph.mark(b, a))], '-',
          " -o>"[static_cast<int>(graph.mark(a, b))]};
}

}  // namespace

Result compare_graphs(const Graph& found, const Graph& truth) {
  for (const std::string& name : truth.names())
    found.node(name, "the second graph has a node that the first lacks");
  Nodes places;
  for (const std::string& name : found.names())
    places.push_back(truth.node(name, "the first graph has a node that the second lacks"));
  const Graph graph = found.renumbered(places);

  struct Difference {
    std::string x, y, mark, true_mark;
  };
  std::vector<Difference> differences;
  Tally edges, arrows;
  const Nodes order = name_order(truth.names());
  for (auto a = order.begin(); a != order.end(); ++a) {
    for (auto b = a + 1; b != order.end(); ++b) {
      edges.add(graph.adjacent(*a, *b), truth.adjacent(*a, *b));
      arrows.add(graph.mark(*a, *b) == Mark::arrow, truth.mark(*a, *b) == Mark::arrow);
      arrows.add(graph.mark(*b, *a) == Mark::arrow, truth.mark(*b, *a) == Mark::arrow);
      if (graph.mark(*a, *b) == truth.mark(*a, *b) && graph.mark(*b, *a) == truth.mark(*b, *a))
        continue;
      differences.push_back({truth.names()[*a], truth.names()[*b], mark_text(graph, *a, *b),
                             mark_text(truth, *a, *b)});
    }
  }
  const auto missing = static_cast<std::size_t>(edges.real - edges.both);
  const auto extra = static_cast<std::size_t>(edges.found - edges.both);
  Result result;
  result.set("shd", differences.size());
  result.set("missing", missing);
  result.set("extra", extra);
  result.set("misdirected", differences.size() - missing - extra);
  edges.describe("", result);
  arrows.describe("arrow_", result);
  Result fields;
  set_field(fields, "x", differences, [](const Difference& each) { return each.x; });
  set_field(fields, "y", differences, [](const Difference& each) { return each.y; });
  set_field(fields, "mark", differences, [](const Difference& each) { return each.mark; });
  set_field(fields, "true_mark", differences,
            [](const Difference& each) { return each.true_mark; });
  result.set_records("differences", std::move(fields));
  return result;
}

}  // namespace causant
