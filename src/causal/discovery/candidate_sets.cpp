#include "causal/discovery/candidate_sets.hpp"

#include <algorithm>
#include <numeric>

namespace causant {

CandidateSets::CandidateSets(const Graph& graph, Node x, Nodes near_x, Nodes near_y)
    : graph_(&graph), x_(x), sides_{{{std::move(near_x)}, {std::move(near_y)}}} {}

void CandidateSets::start(std::size_t size) {
  for (Side& side : sides_) {
    side.is_done = side.nodes.size() < size;
    if (side.is_done) continue;
    side.chosen.resize(size);
    std::iota(side.chosen.begin(), side.chosen.end(), 0);
  }
}

// Writes the current choice, and steps to the next in colexicographic order.
void CandidateSets::Side::take(Nodes& set) {
  const std::size_t size = chosen.size();
  set.resize(size);
  for (std::size_t k = 0; k < size; ++k) {
    const Node node = nodes[chosen[k]];
    std::size_t place = k;
    for (; place > 0 && set[place - 1] > node; --place) set[place] = set[place - 1];
    set[place] = node;
  }
  std::size_t k = 0;
  for (; k + 1 < size && chosen[k] + 1 == chosen[k + 1]; ++k) chosen[k] = k;
  is_done = size == 0 || ++chosen[k] == nodes.size();
}

bool CandidateSets::next(Nodes& set) {
  auto& [of_x, of_y] = sides_;
  is_turn_of_y_ = !is_turn_of_y_;
  while (!of_y.is_done && (is_turn_of_y_ || of_x.is_done)) {
    of_y.take(set);
    const auto is_near_x = [&](Node node) { return graph_->adjacent(x_, node); };
    if (!std::all_of(set.begin(), set.end(), is_near_x)) return true;
  }
  if (of_x.is_done) return false;
  of_x.take(set);
  return true;
}

}  // namespace causant
