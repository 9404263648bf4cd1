#include "causal/scores/family_score.hpp"

#include <algorithm>

namespace causant {

Nodes with_node(std::span<const Node> nodes, Node added) {
  Nodes more(nodes.size() + 1);
  std::ranges::merge(nodes, std::span(&added, 1), more.begin());
  return more;
}

Nodes without_node(std::span<const Node> nodes, Node removed) {
  Nodes fewer(nodes.begin(), nodes.end());
  std::erase(fewer, removed);
  return fewer;
}

}  // namespace causant
