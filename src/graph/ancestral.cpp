#include "graph/ancestral.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "graph/order.hpp"
#include "graph/pag_orienter.hpp"
#include "graph/paths.hpp"

namespace causant {
namespace {

// The nodes, and all from which "-->" and "---" edges lead to one of them.
std::vector<bool> anterior_to(const Graph& graph, Nodes open) {
  std::vector<bool> is_anterior(graph.size());
  while (!open.empty()) {
    const Node node = open.back();
    open.pop_back();
    if (is_anterior[node]) continue;
    is_anterior[node] = true;
    for (const Node near : graph.neighbours(node)) {
      if (graph.mark(node, near) == Mark::tail) open.push_back(near);
    }
  }
  return is_anterior;
}

// If any set of the `usable` nodes separates two nodes, then those anterior to them do.
bool is_separable(const Graph& graph, Node x, Node y, const Nodes& usable,
                  std::span<const Node> selected) {
  Nodes given(selected.begin(), selected.end());
  Nodes ends = given;
  ends.insert(ends.end(), {x, y});
  const std::vector<bool> is_anterior = anterior_to(graph, std::move(ends));
  for (const Node node : usable) {
    if (is_anterior[node] && node != x && node != y) given.push_back(node);
  }
  return m_separated(graph, x, y, given);
}

bool has_edge(const Graph& graph, Node node, Mark here, Mark there) {
  return std::ranges::any_of(graph.neighbours(node), [&](Node near) {
    return graph.mark(near, node) == here && graph.mark(node, near) == there;
  });
}

std::string edge_fault(const Graph& graph, const Edge& edge) {
  const std::string_view mark = edge.mark;
  if (mark == "-->") return {};
  const std::vector<std::string>& names = graph.names();
  std::string text = concat("the edge ", names[edge.from], " ", mark, " ", names[edge.to]);
  if (mark != "<->" && mark != "---") return text;
  for (const auto& [end, other] : {std::pair(edge.from, edge.to), std::pair(edge.to, edge.from)}) {
    if (mark == "<->" && has_directed_path(graph, end, other)) {
      return concat(text, ", though ", names[end], " is an ancestor of ", names[other]);
    }
    if (mark == "---" && (has_edge(graph, end, Mark::arrow, Mark::tail) ||
                          has_edge(graph, end, Mark::arrow, Mark::arrow))) {
      return concat(text, ", and an arrowhead at ", names[end]);
    }
  }
  return {};
}

}  // namespace

// A walk is open when its colliders are all given and its other nodes are not. Since a walk may
// turn back at a given descendant, no ancestors need be found.
bool m_separated(const Graph& mag_or_dag, Node x, Node y, std::span<const Node> given) {
  const Graph& graph = mag_or_dag;
  std::vector<bool> is_given(graph.size());
  for (const Node node : given) is_given[node] = true;
  std::vector<bool> seen(2 * graph.size());
  for (std::vector<std::pair<Node, bool>> open = {{x, false}}; !open.empty();) {
    const auto [node, came_by_arrow] = open.back();
    open.pop_back();
    for (const Node next : graph.neighbours(node)) {
      const bool goes_by_arrow = graph.mark(node, next) == Mark::arrow;
      const bool is_collider = came_by_arrow && graph.mark(next, node) == Mark::arrow;
      if (is_collider != is_given[node] || seen[2 * next + goes_by_arrow]) continue;
      if (next == y) return false;
      seen[2 * next + goes_by_arrow] = true;
      open.emplace_back(next, goes_by_arrow);
    }
  }
  return true;
}

std::string mag_fault(const Graph& graph) {
  const std::vector<std::string>& names = graph.names();
  if (const Nodes cycle = directed_cycle(graph); !cycle.empty()) {
    return "the cycle " + cycle_text(names, cycle);
  }
  for (const Edge& edge : graph.edges()) {
    if (std::string fault = edge_fault(graph, edge); !fault.empty()) return fault;
  }
  // In an ancestral graph, only a path of "<->" edges can keep two nodes dependent given any set.
  const Nodes all = name_order(names);
  Nodes confounded = all;
  std::erase_if(confounded,
                [&](Node node) { return !has_edge(graph, node, Mark::arrow, Mark::arrow); });
  for (auto x = confounded.begin(); x != confounded.end(); ++x) {
    for (auto y = x + 1; y != confounded.end(); ++y) {
      if (graph.adjacent(*x, *y) || is_separable(graph, *x, *y, all, {})) continue;
      return concat("no edge between ", names[*x], " and ", names[*y], ", which no set separates");
    }
  }
  return {};
}

Graph mag_of(const Graph& dag, std::span<const Node> hidden, std::span<const Node> selected) {
  topological_order(dag, "hiding nodes");
  Nodes observed;
  std::vector<std::string> names;
  std::vector<std::vector<bool>> ancestors;
  for (Node node = 0; node < dag.size(); ++node) {
    if (std::ranges::count(hidden, node) + std::ranges::count(selected, node) > 0) continue;
    observed.push_back(node);
    names.push_back(dag.names()[node]);
    Nodes ends(selected.begin(), selected.end());
    ends.push_back(node);
    ancestors.push_back(anterior_to(dag, std::move(ends)));
  }
  Graph mag(std::move(names));
  const auto mark_at = [&](Node end, Node other) {
    return ancestors[other][observed[end]] ? Mark::tail : Mark::arrow;
  };
  for (Node b = 0; b < mag.size(); ++b) {
    for (Node a = 0; a < b; ++a) {
      if (is_separable(dag, observed[a], observed[b], observed, selected)) continue;
      mag.set_edge(a, mark_at(a, b), mark_at(b, a), b);
    }
  }
  return mag;
}

Graph pag_of(const Graph& mag, const Context& context) {
  if (const std::string fault = mag_fault(mag); !fault.empty()) {
    fail(Status::invalid_argument, "a PAG is made from a DAG or a MAG, but the graph has ", fault);
  }
  const auto is_collider = [&](Node x, Node middle, Node y) {
    return mag.mark(x, middle) == Mark::arrow && mag.mark(y, middle) == Mark::arrow;
  };
  std::vector<Triple> colliders = unshielded_triples(mag);
  std::erase_if(colliders, [&](Triple t) { return !is_collider(t.x, t.middle, t.y); });
  Graph pag = with_circles(mag);
  const std::set<Triple> ambiguous;
  PagOrienter orienter(pag, ambiguous, context);
  orienter.add_colliders(colliders);
  orienter.apply_rules([&](const Nodes& path) {
    return std::optional(is_collider(path.end()[-3], path.end()[-2], path.back()));
  });
  return pag;
}

// Zhang's construction: "o->" and "--o" become "-->", and the "o-o" edges are directed with no
// cycle and no new unshielded collider.
std::optional<Graph> mag_in(const Graph& pag) {
  Graph pdag(pag.names());
  std::vector<Edge> kept;
  for (const Edge& edge : pag.edges()) {
    const std::string_view mark = edge.mark;
    if (mark == "<->" || mark == "---") {
      kept.push_back(edge);
    } else if (mark == "o-o") {
      pdag.set_undirected(edge.from, edge.to);
    } else {
      pdag.set_directed(edge.from, edge.to);
    }
  }
  std::optional<Graph> mag = dag_extension(pdag);
  if (!mag) return std::nullopt;
  for (const Edge& edge : kept) {
    const Mark mark = pag.mark(edge.from, edge.to);
    mag->set_edge(edge.from, mark, mark, edge.to);
  }
  for (const Triple& triple : unshielded_triples(pag)) {
    const auto is_collider_in = [&](const Graph& graph) {
      return graph.mark(triple.x, triple.middle) == Mark::arrow &&
             graph.mark(triple.y, triple.middle) == Mark::arrow;
    };
    if (is_collider_in(*mag) != is_collider_in(pag)) return std::nullopt;
  }
  return mag_fault(*mag).empty() ? mag : std::nullopt;
}

}  // namespace causant
