#include "numeric/neighbour_tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "numeric/ranks.hpp"

namespace causant {
namespace {

constexpr std::size_t kLeafRows = 20;

double distance_between(const double* a, const double* b, std::size_t width) {
  double distance = std::abs(a[0] - b[0]);
  for (std::size_t j = 1; j < width; ++j) distance = std::max(distance, std::abs(a[j] - b[j]));
  return distance;
}

// No point of the box is nearer. It is negative inside.
double distance_to_box(const double* point, const double* box, std::size_t width) {
  double distance = -HUGE_VAL;
  for (std::size_t j = 0; j < width; ++j)
    distance = std::max(distance, std::max(box[j] - point[j], point[j] - box[width + j]));
  return distance;
}

// Replaces the top of a heap that has its farthest first.
void replace_farthest(std::span<Neighbour> heap, Neighbour nearer) {
  std::size_t hole = 0;
  for (std::size_t child = 1; child < heap.size(); child = 2 * hole + 1) {
    if (child + 1 < heap.size()) child += heap[child + 1].distance > heap[child].distance;
    if (heap[child].distance <= nearer.distance) break;
    heap[hole] = heap[child];
    hole = child;
  }
  heap[hole] = nearer;
}

// Moves the rows whose value is below `cut` to the front, with no branch, and counts them.
Row partition_below(std::span<Row> rows, std::span<const double> values, double cut) {
  Row below = 0;
  for (Row& place : rows) {
    const Row row = place;
    place = rows[below];
    rows[below] = row;
    below += values[row] < cut;
  }
  return below;
}

}  // namespace

NeighbourTree::NeighbourTree(ConstView points, const Context& context)
    : width_(points.columns), rows_(points.rows), points_(points.rows * width_) {
  std::iota(rows_.begin(), rows_.end(), 0);
  add_node(points, 0, points.rows);
  for (Row node = 0; node < nodes_.size(); ++node) {
    context.check_cancel();
    split(points, node);
  }
  for (std::size_t position = 0; position < rows_.size(); ++position) {
    for (std::size_t j = 0; j < width_; ++j)
      points_[position * width_ + j] = points(rows_[position], j);
  }
}

void NeighbourTree::add_node(ConstView points, Row begin, Row end) {
  nodes_.push_back({begin, end});
  boxes_.resize(boxes_.size() + 2 * width_);
  double* bounds = &boxes_[boxes_.size() - 2 * width_];
  for (std::size_t j = 0; j < width_; ++j) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (Row position = begin; position < end; ++position) {
      least = std::min(least, points(rows_[position], j));
      most = std::max(most, points(rows_[position], j));
    }
    bounds[j] = least;
    bounds[width_ + j] = most;
  }
}

// Along the box's longest side, near the median.
void NeighbourTree::split(ConstView points, Row node) {
  const Row begin = nodes_[node].begin;
  const Row end = nodes_[node].end;
  if (end - begin <= kLeafRows) return;
  const auto side = [&](std::size_t j) { return box(node)[width_ + j] - box(node)[j]; };
  std::size_t longest = 0;
  for (std::size_t j = 1; j < width_; ++j) longest = side(j) > side(longest) ? j : longest;
  if (side(longest) == 0) return;

  const std::span<Row> rows(&rows_[begin], end - begin);
  const std::span<const double> values = points.column(longest);
  std::array<double, 9> sample{};
  for (std::size_t k = 0; k < sample.size(); ++k)
    sample[k] = values[rows[(2 * k + 1) * rows.size() / (2 * sample.size())]];
  std::ranges::nth_element(sample, sample.begin() + 4);
  // Both sides must get a point.
  const double cut =
      sample[4] > box(node)[longest] ? sample[4] : std::nextafter(sample[4], HUGE_VAL);
  const Row middle = begin + partition_below(rows, values, cut);
  nodes_[node].children = nodes_.size();
  add_node(points, begin, middle);
  add_node(points, middle, end);
}

template <std::size_t kWidth>
void NeighbourTree::search(const double* point, std::span<Neighbour> found, Stack& stack) const {
  const std::size_t width = kWidth ? kWidth : width_;
  std::ranges::fill(found, Neighbour{HUGE_VAL, 0});
  stack.assign(1, {0.0, 0});
  while (!stack.empty()) {
    auto [bound, node] = stack.back();
    stack.pop_back();
    while (bound < found[0].distance && nodes_[node].children) {
      const Row first = nodes_[node].children;
      const double to_first = distance_to_box(point, box(first), width);
      const double to_second = distance_to_box(point, box(first + 1), width);
      const bool is_second_nearer = to_second < to_first;
      stack.emplace_back(std::max(0.0, std::max(to_first, to_second)), first + !is_second_nearer);
      bound = std::max(0.0, std::min(to_first, to_second));
      node = first + is_second_nearer;
    }
    for (Row at = nodes_[node].begin; at < nodes_[node].end && bound < found[0].distance; ++at) {
      const double distance = distance_between(point, &points_[at * width], width);
      if (distance < found[0].distance) replace_farthest(found, {distance, rows_[at]});
    }
  }
}

void NeighbourTree::find_nearest(const double* point, std::span<Neighbour> found,
                                 Stack& stack) const {
  width_ == 2 ? search<2>(point, found, stack) : search<0>(point, found, stack);
}

std::size_t NeighbourTree::count_within(const double* point, double radius, Stack& stack) const {
  std::size_t count = 0;
  stack.assign(1, {0.0, 0});
  while (!stack.empty()) {
    const Row index = stack.back().second;
    const Node& node = nodes_[index];
    stack.pop_back();
    if (distance_to_box(point, box(index), width_) > radius) continue;
    if (distance_between(point, box(index), width_) <= radius &&
        distance_between(point, box(index) + width_, width_) <= radius) {
      count += node.end - node.begin;
    } else if (node.children) {
      stack.emplace_back(0.0, node.children);
      stack.emplace_back(0.0, node.children + 1);
    } else {
      for (Row at = node.begin; at < node.end; ++at)
        count += distance_between(point, this->point(at), width_) <= radius;
    }
  }
  return count;
}

BallCounter::BallCounter(ConstView points, const Context& context) : rows_(points.rows) {
  if (points.columns > 1) tree_.emplace(points, context);
  if (points.columns != 1) return;
  sorted_.assign(points.data, points.data + rows_);
  sort_values(sorted_);
}

std::size_t BallCounter::count_within(const double* point, double radius,
                                      NeighbourTree::Stack& stack) const {
  if (tree_) return tree_->count_within(point, radius, stack);
  if (sorted_.empty()) return rows_;
  // Two bisections in step, with no branch. They compare differences, which round as the tree's do.
  const auto is_below = [&](std::size_t k) { return *point - sorted_[k] > radius; };
  const auto is_not_above = [&](std::size_t k) { return sorted_[k] - *point <= radius; };
  std::size_t low = 0;
  std::size_t high = 0;
  for (std::size_t left = rows_; left > 1; left -= left / 2) {
    low += is_below(low + left / 2) * (left / 2);
    high += is_not_above(high + left / 2) * (left / 2);
  }
  return high + is_not_above(high) - low - is_below(low);
}

}  // namespace causant
