#include "graph/graph.hpp"

#include <algorithm>
#include <numeric>
#include <string_view>
#include <tuple>

#include "base/error.hpp"

namespace causant {
namespace {

const char* mark_text(Mark at_from, Mark at_to) {
  if (at_from == Mark::arrow) return "<->";
  if (at_from == Mark::circle) return at_to == Mark::arrow ? "o->" : "o-o";
  if (at_to == Mark::circle) return "--o";
  return at_to == Mark::arrow ? "-->" : "---";
}

}  // namespace

Graph::Graph(std::vector<std::string> names)
    : names_(std::move(names)), marks_(size() * size(), Mark::none), neighbours_(size()) {}

void Graph::set_edge(Node a, Mark at_a, Mark at_b, Node b) {
  const auto insert = [](Nodes& nodes, Node node) {
    nodes.insert(std::lower_bound(nodes.begin(), nodes.end(), node), node);
  };
  if (!adjacent(a, b)) {
    insert(neighbours_[a], b);
    insert(neighbours_[b], a);
  }
  marks_[a * size() + b] = at_b;
  marks_[b * size() + a] = at_a;
}

void Graph::remove_edge(Node a, Node b) {
  marks_[a * size() + b] = marks_[b * size() + a] = Mark::none;
  std::erase(neighbours_[a], b);
  std::erase(neighbours_[b], a);
}

Node Graph::node(std::string_view name, std::string_view argument) const {
  const auto found = std::ranges::find(names_, name);
  if (found != names_.end()) return found - names_.begin();
  fail(Status::invalid_argument, argument, ": the graph has no node ", in_quotes(name),
       "; the nearest is ", in_quotes(nearest_name(name, names_)));
}

std::vector<Edge> Graph::edges() const {
  const Nodes order = name_order(names_);
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < size(); ++i) {
    for (std::size_t j = 0; j < size(); ++j) {
      const Mark at_to = mark(order[i], order[j]);
      if (at_to == Mark::none) continue;
      const Mark at_from = mark(order[j], order[i]);
      if (std::tie(at_from, i) < std::tie(at_to, j)) {
        edges.push_back({order[i], order[j], mark_text(at_from, at_to)});
      }
    }
  }
  return edges;
}

Graph Graph::renumbered(std::span<const Node> places) const {
  std::vector<std::string> names(size());
  for (Node a = 0; a < size(); ++a) names[places[a]] = names_[a];
  Graph moved(std::move(names));
  for (Node a = 0; a < size(); ++a) {
    for (const Node b : neighbours_[a])
      moved.set_edge(places[a], mark(b, a), mark(a, b), places[b]);
  }
  return moved;
}

Nodes name_order(std::span<const std::string> names) {
  const auto key = [&](Node node) {
    const std::string_view name = names[node];
    const std::size_t stem = name.find_last_not_of("0123456789") + 1;  // 0 if all are digits.
    return std::tuple(name.substr(0, stem), name.size(), name);
  };
  Nodes order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](Node a, Node b) { return key(a) < key(b); });
  return order;
}

}  // namespace causant
