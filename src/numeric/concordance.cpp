#include "numeric/concordance.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/concordance.cpp"
#include <hwy/foreach_target.h>

#include "numeric/prefix_tree-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace causant::HWY_NAMESPACE {

// Rows that tie in x are all counted before any is marked, so they never meet.
std::int64_t count_concordance(const Ranking& x, const Ranking& y, std::span<const Row> positions) {
  PositionCounter counter(positions.size());
  std::int64_t balance = 0;
  for (std::size_t begin = 0, end = 0; begin < positions.size(); begin = end) {
    end = x.runs.empty() ? begin + 1 : x.runs[begin].end;
    for (std::size_t k = begin; k < end; ++k) {
      balance -= static_cast<std::int64_t>(begin);
      if (y.runs.empty()) {
        balance += 2 * std::int64_t{counter.count_before(positions[k])};
      } else {
        const Ranking::Run run = y.runs[positions[k]];
        balance += std::int64_t{counter.count_before(run.begin)} + counter.count_before(run.end);
      }
    }
    for (std::size_t k = begin; k < end; ++k) counter.mark(positions[k]);
  }
  return balance;
}

void count_corners(const Ranking& x, const Ranking& y, std::span<const Row> positions,
                   std::span<Corner> corners) {
  PositionCounter counter(positions.size());
  for (std::size_t begin = 0, end = 0; begin < positions.size(); begin = end) {
    end = x.run_at(begin).end;
    for (std::size_t k = begin; k < end; ++k) {
      const Ranking::Run run = y.run_at(positions[k]);
      const Row below = counter.count_before(run.begin);
      const Row up_to = y.runs.empty() ? below : counter.count_before(run.end);
      corners[k] = {below, up_to, below, up_to + 1};
    }
    for (std::size_t k = begin; k < end; ++k) counter.mark(positions[k]);
    for (std::size_t k = begin; k < end && end - begin > 1; ++k) {
      const Ranking::Run run = y.run_at(positions[k]);
      corners[k].below_y = counter.count_before(run.begin);
      corners[k].up_to_both = counter.count_before(run.end);
    }
  }
}

}  // namespace causant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace causant {

Ranking::Ranking(SortedColumn sorted) : order(std::move(sorted.order)), positions(order.size()) {
  for (std::size_t k = 0; k < order.size(); ++k) positions[order[k]] = k;
  if (std::ranges::adjacent_find(sorted.values) == sorted.values.end()) return;
  runs.resize(order.size());
  for_each_run(sorted.values, [&](Row begin, Row end) {
    std::fill(runs.begin() + begin, runs.begin() + end, Run{begin, end});
  });
}

std::int64_t concordance(const Ranking& x, const Ranking& y, std::span<const Row> positions) {
  return CAUSANT_DISPATCH(count_concordance)(x, y, positions);
}

Array<Corner> lower_corners(const Ranking& x, const Ranking& y, std::span<const Row> positions) {
  Array<Corner> corners(positions.size());
  CAUSANT_DISPATCH(count_corners)(x, y, positions, corners);
  return corners;
}

}  // namespace causant
#endif
