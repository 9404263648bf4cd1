#include "numeric/grouping.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/ranks.hpp"

namespace causant {
namespace {

// Renumbers ids below `count` by counting, with no sort.
void compact_dense(Grouping& grouping) {
  std::vector<std::uint32_t> new_id(grouping.count);
  for (const std::uint32_t id : grouping.ids) new_id[id] = 1;
  grouping.count = 0;
  for (std::uint32_t& id : new_id) {
    if (id) id = grouping.count++;
  }
  for (std::uint32_t& id : grouping.ids) id = new_id[id];
}

Grouping group_by_key(const std::vector<std::uint64_t>& keys) {
  std::vector<std::uint64_t> distinct = keys;
  std::sort(distinct.begin(), distinct.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  Grouping grouping{Array<std::uint32_t>(keys.size()), distinct.size()};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    grouping.ids[i] =
        std::lower_bound(distinct.begin(), distinct.end(), keys[i]) - distinct.begin();
  }
  return grouping;
}

}  // namespace

std::vector<std::size_t> Grouping::sizes() const {
  std::vector<std::size_t> sizes(count);
  for (const std::uint32_t id : ids) ++sizes[id];
  return sizes;
}

double Grouping::match_probability() const {
  double matches = 0;
  for (const double size : sizes()) matches += size * size;
  return matches / ids.size() / ids.size();
}

Grouping group_by_value(std::span<const double> values) {
  // The codes of categories need no sort.
  constexpr std::size_t kCodes = 256;
  const auto is_code = [](double value) {
    return value >= 0 && value < kCodes && value == static_cast<int>(value);
  };
  if (std::all_of(values.begin(), values.end(), is_code)) {
    Grouping coded{Array<std::uint32_t>(values.begin(), values.end()), kCodes};
    compact_dense(coded);
    return coded;
  }
  Array<double> keys(values.size());
  std::transform(values.begin(), values.end(), keys.begin(),
                 [](double value) { return std::isfinite(value) ? value : HUGE_VAL; });
  const SortedColumn sorted = sort_column(keys);
  Grouping grouping{Array<std::uint32_t>(values.size())};
  for_each_run(sorted.values, [&](std::size_t begin, std::size_t end) {
    for (std::size_t k = begin; k < end; ++k) grouping.ids[sorted.order[k]] = grouping.count;
    ++grouping.count;
  });
  return grouping;
}

Grouping group_by_quantile(const Grouping& by_value, std::size_t bins) {
  const std::size_t n = by_value.ids.size();
  std::vector<std::size_t> bin_of;
  std::size_t below = 0;
  for (const std::size_t size : by_value.sizes()) {
    bin_of.push_back((2 * below + size) * bins / (2 * n));  // By the mid-rank.
    below += size;
  }
  Grouping binned{Array<std::uint32_t>(n), bins};
  for (std::size_t i = 0; i < n; ++i) binned.ids[i] = bin_of[by_value.ids[i]];
  compact_dense(binned);
  return binned;
}

void refine(Grouping& grouping, const Grouping& by) {
  const std::size_t n = grouping.ids.size();
  if (grouping.count * by.count > UINT32_MAX) {
    std::vector<std::uint64_t> keys(n);
    for (std::size_t i = 0; i < n; ++i) keys[i] = grouping.ids[i] * by.count + by.ids[i];
    grouping = group_by_key(keys);
    return;
  }
  const std::uint32_t radix = by.count;
  for (std::size_t i = 0; i < n; ++i) grouping.ids[i] = grouping.ids[i] * radix + by.ids[i];
  grouping.count *= by.count;
}

void compact(Grouping& grouping) {
  if (grouping.count <= 16 * grouping.ids.size()) {
    compact_dense(grouping);
  } else {
    grouping = group_by_key({grouping.ids.begin(), grouping.ids.end()});
  }
}

}  // namespace causant
