#include "dependence/information/local_permutation.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "dependence/information/coordinates.hpp"
#include "numeric/grouping.hpp"
#include "numeric/neighbour_tree.hpp"

namespace causant {

LocalPermutation::LocalPermutation(ConstView z, std::size_t candidates, const Context& context)
    : rows_(z.rows) {
  candidates = std::min(candidates, rows_);
  Grouping equal{Array<std::uint32_t>(rows_, 0), 1};
  for (std::size_t j = 0; j < z.columns; ++j) {
    refine(equal, group_by_value(z.column(j)));
    compact(equal);
  }
  const std::vector<std::size_t> sizes = equal.sizes();
  const auto is_in_stratum = [&](Row row) { return sizes[equal.ids[row]] >= candidates; };
  strata_.resize(equal.count);
  for (Row row = 0; row < rows_; ++row) {
    if (is_in_stratum(row)) strata_[equal.ids[row]].push_back(row);
  }
  std::erase_if(strata_, [](const Array<Row>& stratum) { return stratum.empty(); });
  if (strata_.size() == equal.count) return;

  const NeighbourTree tree(z, context);
  NeighbourTree::Stack stack;
  std::vector<Neighbour> nearest(candidates);
  for (std::size_t position = 0; position < rows_; ++position) {
    context.check_cancel();
    if (is_in_stratum(tree.order()[position])) continue;
    others_.push_back(tree.order()[position]);
    tree.find_nearest(tree.point(position), nearest, stack);
    for (const Neighbour& each : nearest) {
      if (each.distance < kLabelDistance) candidates_.push_back(each.row);
    }
    starts_.push_back(candidates_.size());
  }
}

Array<Row> LocalPermutation::pairing(std::uint64_t seed, std::size_t replicate) const {
  RandomStream random(seed, "local permutation", replicate);
  Array<Row> partners(rows_);
  for (const Array<Row>& stratum : strata_) {
    Array<Row> shuffled = stratum;
    random.shuffle(shuffled);
    for (std::size_t k = 0; k < stratum.size(); ++k) partners[stratum[k]] = shuffled[k];
  }
  Array<Row> turns(others_.size());
  std::iota(turns.begin(), turns.end(), 0);
  random.shuffle(turns);
  std::vector<char> is_taken(rows_);
  std::vector<Row> free;
  for (const Row k : turns) {
    const std::span<const Row> all(&candidates_[starts_[k]], starts_[k + 1] - starts_[k]);
    free.clear();
    for (const Row row : all) {
      if (!is_taken[row]) free.push_back(row);
    }
    const std::span<const Row> choices = free.empty() ? all : std::span<const Row>(free);
    partners[others_[k]] = choices[random.below(choices.size())];
    is_taken[partners[others_[k]]] = 1;
  }
  return partners;
}

}  // namespace causant
