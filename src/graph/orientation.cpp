#include "graph/orientation.hpp"

#include <algorithm>

#include "graph/paths.hpp"

namespace causant {

std::vector<Triple> unshielded_triples(const Graph& graph) {
  std::vector<Triple> triples;
  for (Node middle = 0; middle < graph.size(); ++middle) {
    for (const Node x : graph.neighbours(middle)) {
      for (const Node y : graph.neighbours(middle)) {
        if (x < y && !graph.adjacent(x, y)) triples.push_back({x, middle, y});
      }
    }
  }
  return triples;
}

void Orienter::leave_out(Arrow arrow, const char* reason) {
  conflicts_.push_back({arrow, reason});
  frozen_.insert(arrow);
  frozen_.insert({arrow.to, arrow.from});
}

void Orienter::add_arrows(const std::set<Arrow>& arrows) {
  std::vector<Arrow> added;
  for (const Arrow& arrow : arrows) {
    if (graph_.directed(arrow.from, arrow.to)) continue;
    if (ruled_out_.contains(arrow)) {
      conflicts_.push_back({arrow, kAgainstKnowledge});
    } else if (arrows.contains({arrow.to, arrow.from}) || frozen_.contains(arrow) ||
               graph_.directed(arrow.to, arrow.from)) {
      leave_out(arrow, "the opposite arrow is implied too");
    } else {
      graph_.set_directed(arrow.from, arrow.to);
      added.push_back(arrow);
    }
  }
  std::erase_if(added, [&](const Arrow& arrow) {
    context_.check_cancel();
    return !has_directed_path(graph_, arrow.to, arrow.from);
  });
  for (const Arrow& arrow : added) {
    graph_.set_undirected(arrow.from, arrow.to);
    leave_out(arrow, "it would close a directed cycle");
  }
}

void Orienter::add_knowledge(const Constraints& knowledge) {
  std::set<Arrow> arrows;
  for (Node a = 0; a < graph_.size(); ++a) {
    for (const Node b : graph_.neighbours(a)) {
      if (!knowledge.is_forbidden(b, a) || frozen_.contains({a, b})) continue;
      ruled_out_.insert({b, a});
      if (knowledge.is_required(a, b)) graph_.set_directed(a, b);
      arrows.insert({a, b});
    }
  }
  add_arrows(arrows);
}

void Orienter::add_colliders(std::span<const Triple> colliders) {
  std::set<Arrow> arrows;
  std::set<Arrow> refused;
  for (const auto& [x, middle, y] : colliders) {
    context_.check_cancel();
    bool is_possible = true;
    for (const Node end : {x, y}) {
      if (!ruled_out_.contains({end, middle})) continue;
      refused.insert({end, middle});
      is_possible = false;
    }
    if (is_possible) arrows.insert({Arrow{x, middle}, Arrow{y, middle}});
  }
  for (const Arrow& arrow : refused) conflicts_.push_back({arrow, kAgainstKnowledge});
  add_arrows(arrows);
}

bool Orienter::is_non_collider(Node x, Node middle, Node y) const {
  return x != y && !graph_.adjacent(x, y) &&
         !ambiguous_.contains({std::min(x, y), middle, std::max(x, y)});
}

// Whether a rule turns a --- b into a --> b.
bool Orienter::is_implied(Node a, Node b) const {
  const Nodes& near = graph_.neighbours(a);
  for (const Node c : near) {
    if (graph_.directed(c, a) && is_non_collider(c, a, b)) return true;  // 1: c -> a - b
    if (!graph_.directed(c, b)) continue;
    if (graph_.directed(a, c)) return true;  // 2: a -> c -> b
    for (const Node d : near) {
      if (!graph_.undirected(a, d)) continue;
      // 3: a - c -> b and a - d -> b
      if (graph_.undirected(a, c) && graph_.directed(d, b) && is_non_collider(c, a, d)) return true;
      // 4: a - d -> c -> b
      if (graph_.directed(d, c) && is_non_collider(d, a, b)) return true;
    }
  }
  return false;
}

void Orienter::apply_meek_rules() {
  std::set<Arrow> implied;
  do {
    implied.clear();
    for (Node a = 0; a < graph_.size(); ++a) {
      for (const Node b : graph_.neighbours(a)) {
        context_.check_cancel();
        if (is_open(a, b) && is_implied(a, b)) {
          implied.insert({a, b});
        }
      }
    }
    add_arrows(implied);
  } while (!implied.empty());
}

Graph cpdag_of(const Graph& dag, const Context& context) {
  Graph cpdag(dag.names());
  std::vector<Triple> colliders;
  for (Node middle = 0; middle < dag.size(); ++middle) {
    for (const Node x : dag.neighbours(middle)) {
      if (!dag.directed(x, middle)) continue;
      cpdag.set_undirected(x, middle);
      for (const Node y : dag.neighbours(middle)) {
        if (x < y && dag.directed(y, middle) && !dag.adjacent(x, y)) {
          colliders.push_back({x, middle, y});
        }
      }
    }
  }
  const std::set<Triple> ambiguous;
  Orienter orienter(cpdag, ambiguous, context);
  orienter.add_colliders(colliders);
  orienter.apply_meek_rules();
  return cpdag;
}

}  // namespace causant
