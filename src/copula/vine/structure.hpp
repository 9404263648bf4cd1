// The trees of a regular vine.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace causant::copula {

using Variables = std::vector<std::size_t>;

struct Link {
  std::size_t first;
  std::size_t second;
  Variables conditioning;

  // "a, b | c, d"
  std::string text(std::span<const std::string> names) const;
};

// Values move through a vine in slots. Slot j holds variable j. Each edge fills two more: its first
// variable's distribution given all its others, and then its second's.
class Structure {
 public:
  explicit Structure(std::size_t dimension);
  // Whole trees, in any order. Fails unless they are a regular vine, naming the cause.
  Structure(std::span<const std::string> names, std::vector<Link> links);

  std::size_t dimension() const { return dimension_; }
  std::size_t trees() const { return trees_; }
  // Tree by tree, with sorted conditioning sets.
  const std::vector<Link>& links() const { return links_; }
  // The first edge of a tree, counted from 0.
  std::size_t tree_start(std::size_t tree) const {
    return tree * dimension_ - tree * (tree + 1) / 2;
  }
  const std::array<std::size_t, 2>& inputs(std::size_t edge) const { return inputs_[edge]; }
  std::size_t output(std::size_t edge, std::size_t side) const {
    return dimension_ + 2 * edge + side;
  }
  std::size_t slot_count() const { return output(links_.size(), 0); }

  // The slots that the next tree may join, by their conditioning set: any two within one set.
  const std::map<Variables, std::vector<std::size_t>>& open_slots() const { return open_; }
  std::size_t variable_in(std::size_t slot) const;
  // The node of the next tree that holds an open slot.
  std::size_t node_of(std::size_t slot) const;

  void add_tree(std::span<const std::string> names, std::span<const Link> tree);

  struct Step {
    std::size_t variable;
    std::vector<std::size_t> edges;  // Those that join it to earlier variables, one in each tree.
  };
  // An order in which the variables can be drawn, with higher priorities as early as possible.
  std::vector<Step> steps(std::span<const int> priorities) const;

 private:
  std::size_t dimension_;
  std::size_t trees_ = 0;
  std::vector<Link> links_;
  std::vector<std::array<std::size_t, 2>> inputs_;
  std::map<Variables, std::vector<std::size_t>> open_;
};

// The first trees of the C-vine with these roots, and of the D-vine along this path.
std::vector<Link> c_vine_links(const Variables& order, std::size_t trees);
std::vector<Link> d_vine_links(const Variables& order, std::size_t trees);

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size);
  // False if they were joined already.
  bool join(std::size_t a, std::size_t b);

 private:
  std::size_t root(std::size_t member);
  std::vector<std::size_t> parents_;
};

}  // namespace causant::copula
