#include "copula/vine/structure.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace causant::copula {
namespace {

template <class... Parts>
[[noreturn]] void fail_structure(const Parts&... reason) {
  fail(Status::invalid_argument, "the structure is not a regular vine: ", reason...);
}

Variables with(Variables set, std::size_t variable) {
  set.insert(std::ranges::lower_bound(set, variable), variable);
  return set;
}

}  // namespace

std::string Link::text(std::span<const std::string> names) const {
  std::string text = concat(names[first], ", ", names[second]);
  for (std::size_t k = 0; k < conditioning.size(); ++k)
    text += concat(k ? ", " : " | ", names[conditioning[k]]);
  return text;
}

Structure::Structure(std::size_t dimension) : dimension_(dimension) {
  std::vector<std::size_t>& slots = open_[{}];
  slots.resize(dimension);
  std::iota(slots.begin(), slots.end(), 0);
}

Structure::Structure(std::span<const std::string> names, std::vector<Link> links)
    : Structure(names.size()) {
  std::map<std::size_t, std::vector<Link>> by_tree;
  for (Link& link : links) by_tree[link.conditioning.size()].push_back(std::move(link));
  while (links_.size() < links.size()) add_tree(names, by_tree[trees_]);
}

std::size_t Structure::variable_in(std::size_t slot) const {
  if (slot < dimension_) return slot;
  const Link& link = links_[(slot - dimension_) / 2];
  return (slot - dimension_) % 2 ? link.second : link.first;
}

std::size_t Structure::node_of(std::size_t slot) const {
  return slot < dimension_ ? slot : (slot - dimension_) / 2 - tree_start(trees_ - 1);
}

void Structure::add_tree(std::span<const std::string> names, std::span<const Link> tree) {
  limits::kNetworkColumns.check(dimension_);
  const std::size_t nodes = dimension_ - trees_;
  if (nodes < 2) fail_structure(dimension_, " variables have only ", trees_, " trees");
  if (tree.size() != nodes - 1)
    fail_structure("tree ", trees_ + 1, " has ", tree.size(), " edges, not ", nodes - 1);
  DisjointSets joined(nodes);
  std::map<Variables, std::vector<std::size_t>> next;
  for (Link link : tree) {
    std::ranges::sort(link.conditioning);
    const Variables all = with(with(link.conditioning, link.first), link.second);
    if (std::ranges::adjacent_find(all) != all.end()) {
      fail_structure("the edge ", in_quotes(link.text(names)), " names a variable twice");
    }
    const std::vector<std::size_t>& slots = open_[link.conditioning];
    const auto slot_of = [&](std::size_t variable) {
      const auto found =
          std::ranges::find(slots, variable, [&](std::size_t slot) { return variable_in(slot); });
      if (found != slots.end()) return *found;
      fail_structure("the edge ", in_quotes(link.text(names)),
                     " breaks the proximity condition, since tree ", trees_,
                     " has no edge that gives ", in_quotes(names[variable]), " those conditions");
    };
    inputs_.push_back({slot_of(link.first), slot_of(link.second)});
    if (!joined.join(node_of(inputs_.back()[0]), node_of(inputs_.back()[1]))) {
      fail_structure("the edge ", in_quotes(link.text(names)), " closes a cycle in tree ",
                     trees_ + 1);
    }
    next[with(link.conditioning, link.second)].push_back(output(links_.size(), 0));
    next[with(link.conditioning, link.first)].push_back(output(links_.size(), 1));
    links_.push_back(std::move(link));
  }
  open_ = std::move(next);
  ++trees_;
}

// A variable can come last if no edge is conditioned on it, and it has one edge in each tree.
// Taking it away leaves a vine.
std::vector<Structure::Step> Structure::steps(std::span<const int> priorities) const {
  std::vector<std::vector<std::size_t>> edges_of(dimension_);
  std::vector<std::size_t> conditioned_on(dimension_, 0);
  for (std::size_t edge = 0; edge < links_.size(); ++edge) {
    edges_of[links_[edge].first].push_back(edge);
    edges_of[links_[edge].second].push_back(edge);
    for (const std::size_t variable : links_[edge].conditioning) ++conditioned_on[variable];
  }
  Variables left(dimension_);
  std::iota(left.begin(), left.end(), 0);
  std::ranges::sort(left, {}, [&](std::size_t variable) {
    return std::pair(priorities[variable], dimension_ - variable);
  });
  std::vector<Step> steps(dimension_);
  while (!left.empty()) {
    const auto last = std::ranges::find_if(left, [&](std::size_t variable) {
      return conditioned_on[variable] == 0 &&
             edges_of[variable].size() == std::min(trees_, left.size() - 1);
    });
    if (last == left.end()) fail(Status::internal, "a vine has no variable that can be drawn last");
    const Step& step = steps[left.size() - 1] = {*last, edges_of[*last]};
    left.erase(last);
    for (const std::size_t edge : step.edges) {
      const Link& link = links_[edge];
      std::erase(edges_of[link.first + link.second - step.variable], edge);
      for (const std::size_t variable : link.conditioning) --conditioned_on[variable];
    }
  }
  return steps;
}

std::vector<Link> c_vine_links(const Variables& order, std::size_t trees) {
  std::vector<Link> links;
  for (auto root = order.begin(); root != order.begin() + trees; ++root) {
    for (auto other = root + 1; other != order.end(); ++other)
      links.push_back({*root, *other, {order.begin(), root}});
  }
  return links;
}

std::vector<Link> d_vine_links(const Variables& order, std::size_t trees) {
  std::vector<Link> links;
  for (std::size_t gap = 1; gap <= trees; ++gap) {
    for (auto from = order.begin(); from + gap != order.end(); ++from) {
      links.push_back({*from, from[gap], {from + 1, from + gap}});
    }
  }
  return links;
}

DisjointSets::DisjointSets(std::size_t size) : parents_(size) {
  std::iota(parents_.begin(), parents_.end(), 0);
}

std::size_t DisjointSets::root(std::size_t member) {
  while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
  return member;
}

bool DisjointSets::join(std::size_t a, std::size_t b) {
  a = root(a);
  b = root(b);
  parents_[a] = b;
  return a != b;
}

}  // namespace causant::copula
