#include "graph/adjustment.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "graph/ancestral.hpp"
#include "graph/order.hpp"
#include "graph/parent_sets.hpp"

namespace causant {
namespace {

using Flags = std::vector<bool>;

// The `starts`, and the nodes that steps(from, to) lead to from them.
template <class Steps>
Flags spread_from(const Graph& graph, Nodes starts, const Steps& steps) {
  Flags seen(graph.size());
  while (!starts.empty()) {
    const Node node = starts.back();
    starts.pop_back();
    if (seen[node]) continue;
    seen[node] = true;
    for (const Node next : graph.neighbours(node)) {
      if (steps(node, next)) starts.push_back(next);
    }
  }
  return seen;
}

bool may_point(const Graph& graph, Node from, Node to) {
  return graph.mark(to, from) != Mark::arrow;
}

// The nodes with a possibly directed path to y that avoids x.
Flags leading_to(const Graph& graph, Node y, Node x) {
  return spread_from(
      graph, {y}, [&](Node node, Node next) { return next != x && may_point(graph, next, node); });
}

// Whether some member directs x --- first and a path on to y. The shortest such path has no chord,
// and no parent of x.
bool may_start_causal_path(const Graph& pdag, Node x, Node first, Node y) {
  std::set<std::pair<Node, Node>> seen;
  for (std::vector<std::pair<Node, Node>> open = {{first, first}}; !open.empty();) {
    const auto [last, node] = open.back();
    open.pop_back();
    if (node == y) return true;
    for (const Node next : pdag.neighbours(node)) {
      if (next == x || next == last || !may_point(pdag, node, next) || pdag.directed(next, x) ||
          (last != node && pdag.adjacent(last, next))) {
        continue;
      }
      if (seen.emplace(node, next).second) open.emplace_back(node, next);
    }
  }
  return false;
}

// Zhang's test that no hidden cause joins the ends of x --> child: a node that is not adjacent to
// the child points into x, perhaps through colliders that are the child's parents.
bool is_visible(const Graph& graph, Node x, Node child) {
  if (!graph.directed(x, child)) return false;
  const Flags colliders = spread_from(graph, {x}, [&](Node node, Node next) {
    return graph.mark(node, next) == Mark::arrow && graph.mark(next, node) == Mark::arrow &&
           graph.directed(next, child);
  });
  for (Node node = 0; node < graph.size(); ++node) {
    const auto is_witness = [&](Node near) {
      return graph.mark(near, node) == Mark::arrow && near != child && !graph.adjacent(near, child);
    };
    if (colliders[node] && std::ranges::any_of(graph.neighbours(node), is_witness)) return true;
  }
  return false;
}

std::string link_text(const Graph& graph, Node a, Node b) {
  const auto end = [](Mark mark, char arrow) {
    return mark == Mark::arrow ? arrow : mark == Mark::circle ? 'o' : '-';
  };
  return {' ', end(graph.mark(b, a), '<'), '-', end(graph.mark(a, b), '>'), ' '};
}

Graph ancestral_member(const Graph& graph, std::string_view kind) {
  for (const Edge& edge : graph.edges()) {
    if (graph.mark(edge.to, edge.from) != Mark::tail || graph.directed(edge.from, edge.to))
      continue;
    fail(Status::invalid_argument, "adjustment does not allow for selection, but the ", kind,
         " has the edge ", graph.names()[edge.from], " ", edge.mark, " ", graph.names()[edge.to]);
  }
  if (kind == "pag") {
    if (std::optional<Graph> mag = mag_in(graph)) return *mag;
    fail(Status::invalid_argument, "the graph is not a PAG: no ancestral graph has its marks");
  }
  const std::string fault = mag_fault(graph);
  if (fault.empty()) return graph;
  fail(Status::invalid_argument, "the graph is not a MAG, since it has ", fault,
       "; draw a DAG with each hidden cause as a node");
}

}  // namespace

Adjustment::Adjustment(const Graph& graph, std::string_view kind, Node x, Node y,
                       const Nodes& hidden, const Context& context)
    : x_(x), y_(y), back_doors_(graph), hidden_(graph.size()), parents_(graph.size()) {
  if (x == y) fail(Status::invalid_argument, "x and y are both ", in_quotes(graph.names()[x]));
  if (kind == "undirected")
    fail(Status::invalid_argument, "an undirected graph says nothing of causes");
  if (const Nodes cycle = directed_cycle(graph); !cycle.empty()) {
    fail(Status::invalid_argument, "adjustment needs an acyclic graph, but this has the cycle ",
         cycle_text(graph.names(), cycle));
  }
  for (const Node node : hidden) hidden_[node] = true;
  for (const Node node : parents_of(graph, x)) parents_[node] = true;
  const bool is_ancestral = kind == "mag" || kind == "pag";
  if (is_ancestral) {
    back_doors_ = ancestral_member(graph, kind);
    find_obstacle(graph, true);
  } else if (kind != "dag") {
    const std::optional<Graph> pdag = completed(graph, context);
    if (!pdag) fail(Status::invalid_argument, "no DAG has the edges and colliders of this ", kind);
    back_doors_ = *dag_extension(*pdag);
    find_obstacle(*pdag, false);
  }
  // In an amenable class of DAGs, all members forbid the same nodes.
  const Graph& causes = is_ancestral ? graph : back_doors_;
  const Flags leads = leading_to(causes, y, x);
  Nodes firsts = causes.neighbours(x);
  std::erase_if(firsts, [&](Node near) { return !leads[near] || !may_point(causes, x, near); });
  may_cause_ = !firsts.empty() || !obstacle_.empty();
  forbidden_ = spread_from(causes, firsts,
                           [&](Node node, Node next) { return may_point(causes, node, next); });
  const Flags leads_here = leading_to(back_doors_, y, x);
  for (const Node child : children_of(back_doors_, x)) {
    if (leads_here[child]) back_doors_.remove_edge(x, child);
  }
}

void Adjustment::find_obstacle(const Graph& graph, bool has_hidden_causes) {
  const Flags leads = leading_to(graph, y_, x_);
  for (const Node near : name_order(graph.names())) {
    if (!graph.adjacent(x_, near) || !leads[near] || !may_point(graph, x_, near)) continue;
    if (has_hidden_causes
            ? is_visible(graph, x_, near)
            : graph.directed(x_, near) || !may_start_causal_path(graph, x_, near, y_)) {
      continue;
    }
    obstacle_ = concat("the edge ", graph.names()[x_], link_text(graph, x_, near),
                       graph.names()[near], " may start a causal path, and ",
                       graph.directed(x_, near) ? "the graph allows a hidden cause of both its ends"
                                                : "its direction is open");
    return;
  }
}

// Breadth first over walks, each of which knows whether it came by an arrowhead.
template <class Passes>
Adjustment::Search Adjustment::search(Node from, const Flags& within, const Passes& passes) const {
  const Graph& graph = back_doors_;
  const std::size_t unseen = 2 * graph.size();
  std::vector<std::size_t> before(unseen, unseen);
  Search found{Flags(graph.size())};
  std::vector<std::size_t> queue = {2 * from};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Node node = queue[head] / 2;
    for (const Node next : graph.neighbours(node)) {
      const bool is_collider = queue[head] % 2 && graph.mark(next, node) == Mark::arrow;
      const std::size_t state = 2 * next + (graph.mark(node, next) == Mark::arrow);
      if (next == from || !within[next] || before[state] != unseen) continue;
      if (node != from && !passes(node, is_collider)) continue;
      before[state] = queue[head];
      found.reached[next] = true;
      queue.push_back(state);
      if (next != x_ && next != y_) continue;
      for (std::size_t at = state; at != unseen; at = before[at]) found.path.push_back(at / 2);
      return found;
    }
  }
  return found;
}

// Among the ancestors of x and y every collider may be opened, so only other nodes can block.
Adjustment::Search Adjustment::border(Node from, const Flags& allowed) const {
  const Flags ancestors = spread_from(back_doors_, {x_, y_}, [&](Node node, Node next) {
    return back_doors_.directed(next, node);
  });
  Search found = search(from, ancestors,
                        [&](Node node, bool is_collider) { return is_collider || !allowed[node]; });
  for (Node node = 0; node < allowed.size(); ++node)
    found.reached[node] = found.reached[node] && allowed[node];
  return found;
}

Flags Adjustment::allowed() const {
  Flags flags(hidden_.size());
  for (Node node = 0; node < flags.size(); ++node)
    flags[node] = node != x_ && node != y_ && !hidden_[node] && !forbidden_[node];
  return flags;
}

Nodes Adjustment::listed(const Flags& flags) const {
  Nodes nodes = name_order(back_doors_.names());
  std::erase_if(nodes, [&](Node node) { return !flags[node] || node == x_; });
  return nodes;
}

std::string Adjustment::path_text(const Nodes& path) const {
  std::string text = back_doors_.names()[path.front()];
  for (std::size_t k = 1; k < path.size(); ++k)
    text += link_text(back_doors_, path[k - 1], path[k]) + back_doors_.names()[path[k]];
  return text;
}

std::string Adjustment::fault(const Nodes& set) const {
  if (!obstacle_.empty()) return obstacle_;
  Flags is_given(hidden_.size());
  for (const Node node : set) {
    const std::string name = in_quotes(back_doors_.names()[node]);
    if (node == x_ || node == y_) return concat(name, " is ", node == x_ ? "x" : "y", " itself");
    if (hidden_[node]) return name + " is hidden";
    if (forbidden_[node]) return name + " may lie on a causal path, or descend from a node on one";
    is_given[node] = true;
  }
  const Search open = search(y_, Flags(hidden_.size(), true), [&](Node node, bool is_collider) {
    return is_collider == is_given[node];
  });
  return open.path.empty() ? "" : concat("it leaves open the path ", path_text(open.path));
}

void Adjustment::fail_unidentified() const {
  const std::string cause =
      obstacle_.empty() ? concat("no set of observed nodes blocks the path ",
                                 path_text(border(y_, allowed()).path), " along with all others")
                        : obstacle_;
  fail(Status::invalid_argument, "the effect of ", in_quotes(back_doors_.names()[x_]), " on ",
       in_quotes(back_doors_.names()[y_]), " cannot be identified by adjustment: ", cause);
}

std::optional<Nodes> Adjustment::optimal() const {
  const Search found = border(y_, allowed());
  if (!obstacle_.empty() || !found.path.empty()) return std::nullopt;
  return listed(found.reached);
}

std::optional<Nodes> Adjustment::minimal() const {
  if (!optimal()) return std::nullopt;
  return listed(border(x_, border(y_, allowed()).reached).reached);
}

std::optional<Nodes> Adjustment::parents() const {
  const Nodes set = listed(parents_);
  return fault(set).empty() ? std::optional(set) : std::nullopt;
}

Nodes Adjustment::forbidden() const { return listed(forbidden_); }

bool is_possible_ancestor(const Graph& graph, Node x, Node y) {
  return leading_to(graph, y, graph.size())[x];
}

}  // namespace causant
