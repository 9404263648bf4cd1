#include "causal/scores/ges_steps.hpp"

#include <algorithm>

#include "graph/order.hpp"

namespace causant {
namespace {

Nodes undirected_neighbours(const Graph& pdag, Node node) {
  Nodes near = pdag.neighbours(node);
  std::erase_if(near, [&](Node other) { return !pdag.undirected(node, other); });
  return near;
}

bool is_adjacent_to_all(const Graph& graph, Node node, const Nodes& others) {
  return std::ranges::all_of(others, [&](Node other) { return graph.adjacent(node, other); });
}

// Every clique among the nodes, the empty one first; nothing if they are too many to score.
std::optional<std::vector<Nodes>> all_cliques(const Graph& graph, const Nodes& nodes) {
  const std::size_t most = 256 + 4 * nodes.size();
  std::vector<Nodes> cliques(1);
  for (const Node node : nodes) {
    for (std::size_t k = 0, known = cliques.size(); k < known; ++k) {
      if (!is_adjacent_to_all(graph, node, cliques[k])) continue;
      if (cliques.size() == most) return std::nullopt;
      cliques.push_back(with_node(cliques[k], node));
    }
  }
  return cliques;
}

// The stages by which one clique grows from nothing, taking the nodes in turn.
std::vector<Nodes> nested_cliques(const Graph& graph, const Nodes& nodes) {
  std::vector<Nodes> cliques(1);
  for (const Node node : nodes) {
    if (is_adjacent_to_all(graph, node, cliques.back())) {
      cliques.push_back(with_node(cliques.back(), node));
    }
  }
  return cliques;
}

// Whether a path of undirected and forward edges, other than a single one, leads from y to x.
bool has_open_path(const Graph& pdag, Node y, Node x, const Nodes& blocked) {
  std::vector<bool> is_closed(pdag.size());
  for (const Node node : blocked) is_closed[node] = true;
  is_closed[y] = true;
  for (Nodes open = {y}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    for (const Node next : pdag.neighbours(node)) {
      if (is_closed[next] || pdag.directed(next, node) || (node == y && next == x)) continue;
      if (next == x) return true;
      is_closed[next] = true;
      open.push_back(next);
    }
  }
  return false;
}

class StepFinder {
 public:
  StepFinder(const ScoreProblem& problem, const Graph& pdag, Node y)
      : problem_(problem), pdag_(pdag), y_(y), near_(undirected_neighbours(pdag, y)) {}

  std::vector<GesStep> find(GesPhase phase) {
    const Nodes own_parents = parents_of(pdag_, y_);
    const auto all = all_cliques(pdag_, near_);
    for (const Nodes& clique : all ? *all : nested_cliques(pdag_, near_)) {
      problem_.context.check_cancel();
      Nodes parents(own_parents.size() + clique.size());
      std::ranges::merge(own_parents, clique, parents.begin());
      if (phase == GesPhase::remove) {
        add_removals(clique, parents);
      } else if (parents.size() < problem_.max_parents) {
        add_new_parents(clique, parents, phase == GesPhase::turn);
      }
    }
    std::ranges::stable_sort(steps_, std::greater(), &GesStep::gain);
    return std::move(steps_);
  }

 private:
  void add(double gain, Node x, Nodes clique) {
    if (gain > kLeastGain) steps_.push_back({gain, x, y_, std::move(clique)});
  }

  double loss(Node child, const Nodes& parents, Node lost) const {
    return problem_.score.of(child, parents) -
           problem_.score.of(child, without_node(parents, lost));
  }

  // The clique must hold every neighbour of y that is adjacent to x.
  void add_new_parents(const Nodes& clique, const Nodes& parents, bool turns) {
    std::vector<bool> is_barred(pdag_.size());
    is_barred[y_] = true;
    for (const Node left_out : near_) {
      if (std::ranges::binary_search(clique, left_out)) continue;
      for (const Node x : pdag_.neighbours(left_out)) is_barred[x] = true;
    }
    Nodes candidates;
    for (Node x = 0; x < pdag_.size(); ++x) {
      const bool suits = turns ? pdag_.directed(y_, x) : !pdag_.adjacent(y_, x);
      if (suits && !is_barred[x] && !problem_.knowledge.is_forbidden(x, y_))
        candidates.push_back(x);
    }
    if (candidates.empty()) return;
    const std::vector<double> gains = problem_.score.gains(y_, parents, candidates);
    for (std::size_t k = 0; k < candidates.size(); ++k) {
      const Node x = candidates[k];
      add(gains[k] - (turns ? loss(x, parents_of(pdag_, x), y_) : 0), x, clique);
    }
  }

  // The clique must be adjacent to x, if it does not hold it.
  void add_removals(const Nodes& clique, const Nodes& parents) {
    for (const Node x : parents) {
      const auto is_near = [&](Node node) { return node == x || pdag_.adjacent(node, x); };
      if (problem_.knowledge.is_required(x, y_) || !std::ranges::all_of(clique, is_near)) continue;
      add(-loss(y_, parents, x), x, without_node(clique, x));
    }
  }

  const ScoreProblem& problem_;
  const Graph& pdag_;
  Node y_;
  Nodes near_;
  std::vector<GesStep> steps_;
};

}  // namespace

std::vector<GesStep> improving_steps(const ScoreProblem& problem, GesPhase phase, const Graph& pdag,
                                     Node y) {
  return StepFinder(problem, pdag, y).find(phase);
}

bool tries_every_step(const Graph& pdag, Node y) {
  return all_cliques(pdag, undirected_neighbours(pdag, y)).has_value();
}

std::optional<Graph> take_step(GesPhase phase, const Graph& pdag, const GesStep& step) {
  const Node x = step.x;
  const Node y = step.y;
  if (phase != GesPhase::remove) {
    Nodes blocked = phase == GesPhase::turn ? undirected_neighbours(pdag, x) : Nodes();
    blocked.insert(blocked.end(), step.clique.begin(), step.clique.end());
    if (has_open_path(pdag, y, x, blocked)) return std::nullopt;
  }
  Graph next = pdag;
  if (phase == GesPhase::remove) {
    next.remove_edge(x, y);
    for (const Node near : undirected_neighbours(next, y)) {
      if (!next.adjacent(near, x) || std::ranges::binary_search(step.clique, near)) continue;
      next.set_directed(y, near);
      if (next.undirected(x, near)) next.set_directed(x, near);
    }
  } else {
    for (const Node near : step.clique) {
      if (!next.adjacent(near, x)) next.set_directed(near, y);
    }
    next.set_directed(x, y);
  }
  return dag_extension(next);
}

}  // namespace causant
