#include "causal/discovery/outcome.hpp"

namespace causant {

TestedPart::TestedPart(const Skeleton& skeleton, std::set<Triple> ambiguous, Mark open_mark,
                       const Context& context)
    : open_mark(open_mark), graph(skeleton.graph.names()), undecided(std::move(ambiguous)) {
  for (Node y = 0; y < graph.size(); ++y) {
    for (const Node x : skeleton.graph.neighbours(y)) {
      if (x > y) break;
      if (skeleton.is_untested(x, y)) {
        untested.emplace_back(x, y);
      } else {
        graph.set_edge(x, open_mark, open_mark, y);
      }
    }
  }
  for (const auto& [x, y] : untested) {
    context.check_cancel();
    for (const Node middle : graph.neighbours(x)) {
      if (graph.adjacent(middle, y)) undecided.insert({x, middle, y});
    }
  }
}

void TestedPart::restore_untested() {
  for (const auto& [x, y] : untested) graph.set_edge(x, open_mark, open_mark, y);
}

}  // namespace causant
