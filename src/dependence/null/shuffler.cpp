#include "dependence/null/shuffler.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "kernel/pairing.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

bool sorts_later(const Table& x, std::span<const Row> x_order, const Table& y,
                 std::span<const Row> y_order) {
  if (x.width() != y.width()) return x.width() > y.width();
  for (std::size_t j = 0; j < x.width(); ++j) {
    for (std::size_t k = 0; k < x.rows(); ++k) {
      const double of_x = x[j].values[x_order[k]];
      const double of_y = y[j].values[y_order[k]];
      if (of_x != of_y) return of_x > of_y;
    }
    if (x[j].kind != y[j].kind) return x[j].kind > y[j].kind;
  }
  return false;
}

// Pairs the rows of one group, which are in the order of time, with their blocks in a random order.
void pair_blocks(std::span<const Row> rows, std::size_t block, RandomStream& random,
                 Array<Row>& partners) {
  Array<Row> blocks(block_count(rows.size(), block));
  std::iota(blocks.begin(), blocks.end(), 0);
  random.shuffle(blocks);
  for (std::size_t k = 0; const Row first : blocks) {
    for (const Row row : rows.subspan(first * block, std::min(block, rows.size() - first * block)))
      partners[rows[k++]] = row;
  }
}

}  // namespace

Shuffler::Shuffler(const Table& x, const Table& y, const ShufflePlan& plan, std::uint64_t seed)
    : x_order_(row_order(side_by_side(plan.groups, x))),
      y_order_(plan.is_set_by_x ? x_order_ : row_order(side_by_side(plan.groups, y))),
      shuffles_x_(!plan.is_set_by_x && sorts_later(x, x_order_, y, y_order_)),
      block_(plan.block),
      purpose_(plan.purpose),
      seed_(seed) {
  for (std::size_t k = 1; plan.groups.width() > 0 && k < x.rows(); ++k) {
    const auto differs = [&](const ColumnPtr& column) {
      return column->values[x_order_[k]] != column->values[x_order_[k - 1]];
    };
    if (std::ranges::any_of(plan.groups.columns(), differs)) group_ends_.push_back(k);
  }
  group_ends_.push_back(x.rows());
  if (block_ == 1) return;
  for (std::size_t begin = 0; const std::size_t end : group_ends_) {
    std::sort(x_order_.begin() + begin, x_order_.begin() + end);
    begin = end;
  }
}

Array<Row> Shuffler::pairing(std::size_t replicate) const {
  RandomStream random(seed_, purpose_, replicate);
  if (block_ > 1) {
    Array<Row> order(x_order_.size());
    for (std::size_t begin = 0; const std::size_t end : group_ends_) {
      pair_blocks({&x_order_[begin], end - begin}, block_, random, order);
      begin = end;
    }
    return shuffles_x_ ? reversed(order) : order;
  }
  Array<Row> shuffled = shuffles_x_ ? x_order_ : y_order_;
  for (std::size_t begin = 0; const std::size_t end : group_ends_) {
    random.shuffle({&shuffled[begin], end - begin});
    begin = end;
  }
  const Array<Row>& from = shuffles_x_ ? shuffled : x_order_;
  const Array<Row>& to = shuffles_x_ ? y_order_ : shuffled;
  Array<Row> partners(from.size());
  for (std::size_t k = 0; k < from.size(); ++k) partners[from[k]] = to[k];
  return partners;
}

}  // namespace causant
