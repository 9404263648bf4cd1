#include "dependence/two_sample/pooled_tree.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "kernel/points.hpp"

namespace causant::two_samples {
namespace {

// The tree hung from one node.
struct RootedTree {
  struct Link {
    Row node;
    double length;
  };
  std::vector<std::vector<Link>> links;
  Array<Row> parents;  // The root is its own.
  Array<Row> by_depth;

  explicit RootedTree(std::span<const SpanningEdge> edges)
      : links(edges.size() + 1), parents(links.size()) {
    for (const SpanningEdge& edge : edges) {
      links[edge.from].push_back({edge.to, edge.squared_length});
      links[edge.to].push_back({edge.from, edge.squared_length});
    }
  }

  void hang_from(Row root) {
    parents[root] = root;
    by_depth.clear();
    by_depth.push_back(root);
    for (std::size_t k = 0; k < by_depth.size(); ++k) {
      const Row node = by_depth[k];
      for (const Link& link : links[node]) {
        if (link.node == parents[node]) continue;
        parents[link.node] = node;
        by_depth.push_back(link.node);
      }
    }
  }
};

}  // namespace

std::vector<SpanningEdge> pooled_tree(const Samples& samples, const Context& context) {
  std::vector<SpanningEdge> tree;
  const std::span<const Row> ends = samples.run_ends;
  Array<Row> starts(ends.size(), 0);
  std::copy(ends.begin(), ends.end() - 1, starts.begin() + 1);
  const Points points(samples.rows, Reading::values);
  if (points.is_scalar()) {
    for (Row run = 1; run < starts.size(); ++run) {
      const double gap = points.sorted[starts[run]] - points.sorted[starts[run - 1]];
      tree.push_back({run - 1, run, gap * gap});
    }
  } else {
    Array<double> groups;
    for (std::size_t run = 0; !points.groups.empty() && run < starts.size(); ++run)
      groups.push_back(points.groups[starts[run]]);
    tree = minimum_spanning_tree(gather_rows(points.numbers, starts), groups,
                                 std::ldexp(1.0, -2 * points.exponent), context);
  }
  for (SpanningEdge& edge : tree) {
    const auto [earlier, later] = std::minmax(edge.from, edge.to);
    edge = {ends[earlier] - 1, starts[later], edge.squared_length};
  }
  for (std::size_t run = 0; run < starts.size(); ++run) {
    for (Row row = starts[run] + 1; row < ends[run]; ++row) tree.push_back({row - 1, row, 0});
  }
  return tree;
}

Array<Row> height_directed_preorder(std::span<const SpanningEdge> edges) {
  RootedTree tree(edges);
  // The node farthest from any node ends a longest path.
  tree.hang_from(0);
  tree.hang_from(tree.by_depth.back());
  Array<Row> heights(tree.links.size(), 0);
  for (std::size_t k = tree.by_depth.size() - 1; k > 0; --k) {
    const Row node = tree.by_depth[k];
    heights[tree.parents[node]] = std::max(heights[tree.parents[node]], heights[node] + 1);
  }
  Array<Row> order;
  for (std::vector<Row> waiting = {tree.by_depth[0]}; !waiting.empty();) {
    const Row node = waiting.back();
    waiting.pop_back();
    order.push_back(node);
    std::ranges::sort(tree.links[node], std::greater(), [&](const RootedTree::Link& link) {
      return std::tuple(heights[link.node], link.length, link.node);
    });
    for (const RootedTree::Link& link : tree.links[node]) {
      if (link.node != tree.parents[node]) waiting.push_back(link.node);
    }
  }
  return order;
}

}  // namespace causant::two_samples
