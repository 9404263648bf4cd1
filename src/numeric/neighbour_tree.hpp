// Exact nearest neighbours and counts in a ball, under the maximum norm.
#pragma once

#include <optional>

#include "base/context.hpp"
#include "numeric/matrix.hpp"

namespace causant {

struct Neighbour {
  double distance;
  Row row;
};

// A k-d tree over the rows of a matrix. Equal points share a leaf, so ties cost nothing extra.
class NeighbourTree {
 public:
  // Working space for queries, one for each thread.
  using Stack = std::vector<std::pair<double, Row>>;

  NeighbourTree(ConstView points, const Context& context);

  // The rows, near ones together: the quickest order in which to query them.
  std::span<const Row> order() const { return rows_; }
  // The coordinates of the row order()[position].
  const double* point(std::size_t position) const { return &points_[position * width_]; }

  // Fills `found`, which is no longer than the rows, with the nearest rows: the farthest of them
  // first, and the rest in no order.
  void find_nearest(const double* point, std::span<Neighbour> found, Stack& stack) const;
  // How many rows are no farther than `radius`.
  std::size_t count_within(const double* point, double radius, Stack& stack) const;

 private:
  struct Node {
    Row begin;
    Row end;
    Row children = 0;  // The first of the two; 0 for a leaf.
  };

  void add_node(ConstView points, Row begin, Row end);
  void split(ConstView points, Row node);
  // The least coordinates of a node's points, then the greatest.
  const double* box(Row node) const { return &boxes_[2 * width_ * node]; }
  // `kWidth` is the number of columns, or 0 for any.
  template <std::size_t kWidth>
  void search(const double* point, std::span<Neighbour> found, Stack& stack) const;

  std::size_t width_;
  Array<Row> rows_;
  Array<double> points_;
  std::vector<Node> nodes_;
  std::vector<double> boxes_;
};

// Counts the rows near a point in the cheapest way for their width, which may be 0.
class BallCounter {
 public:
  BallCounter(ConstView points, const Context& context);

  std::size_t count_within(const double* point, double radius, NeighbourTree::Stack& stack) const;

 private:
  std::size_t rows_;
  Array<double> sorted_;  // For one column.
  std::optional<NeighbourTree> tree_;
};

}  // namespace causant
