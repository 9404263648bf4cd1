#include "learn/tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

struct Split {
  double gain = 1e-9;  // Less is rounding.
  int feature = -1;
  std::size_t bin = 0;       // The last one on the left.
  std::size_t next_bin = 0;  // The first one on the right.
};

// The rows of one node. Each has its weight, then its weighted targets.
class Node {
 public:
  void take(std::span<const Row> rows, ConstView targets, std::span<const double> weights) {
    rows_ = rows;
    width_ = targets.columns + 1;
    cells_.resize(rows.size() * width_);
    totals_.assign(width_, 0.0);
    for (std::size_t k = 0; k < width_; ++k) {
      double total = 0;
      for (std::size_t i = 0; i < rows.size(); ++i)
        total += cells_[i * width_ + k] = weights[rows[i]] * (k == 0 ? 1 : targets(rows[i], k - 1));
      totals_[k] = total;
    }
  }

  double weight() const { return totals_[0]; }
  double mean(std::size_t target) const { return totals_[target + 1] / totals_[0]; }

  void improve(Split& best, const BinnedFeatures& features, int feature, double least_leaf) {
    sums_.resize(std::max(sums_.size(), (features.edges[feature].size() + 1) * width_));
    // A small node reaches few bins, and only those are read and cleared.
    std::array<std::uint64_t, 4> reached{};
    const bool is_small = rows_.size() < 256;
    for (std::size_t i = 0; is_small && i < rows_.size(); ++i) {
      const std::uint8_t bin = features.bins[feature][rows_[i]];
      reached[bin / 64] |= std::uint64_t{1} << bin % 64;
    }
    if (width_ == 2) {
      add_rows<2>(features.bins[feature].data());
    } else {
      add_rows<0>(features.bins[feature].data());
    }
    for (std::size_t bin = 0; !is_small && bin <= features.edges[feature].size(); ++bin)
      reached[bin / 64] |= static_cast<std::uint64_t>(sums_[bin * width_] != 0) << bin % 64;
    left_.assign(width_, 0.0);
    std::size_t last = 0;
    for (std::size_t word = 0; word < reached.size(); ++word) {
      for (std::uint64_t bits = reached[word]; bits != 0; bits &= bits - 1) {
        const std::size_t bin = 64 * word + std::countr_zero(bits);
        consider(best, {0, feature, last, bin}, least_leaf);
        for (std::size_t k = 0; k < width_; ++k)
          left_[k] += std::exchange(sums_[bin * width_ + k], 0);
        last = bin;
      }
    }
  }

 private:
  // A width that is known here makes each row one vector addition.
  template <std::size_t kWidth>
  void add_rows(const std::uint8_t* bins) {
    const std::size_t width = kWidth ? kWidth : width_;
    const double* cell = cells_.data();
    double* sums = sums_.data();
    for (const Row row : rows_) {
      double* sum = sums + bins[row] * width;
      const std::array leading = {sum[0] + cell[0], sum[1] + cell[1]};
      std::ranges::copy(leading, sum);
      for (std::size_t k = 2; k < width; ++k) sum[k] += cell[k];
      cell += width;
    }
  }

  // The fall in squared error: Σ (left sum - left weight * mean)² weight / (left * right).
  void consider(Split& best, const Split& split, double least_leaf) const {
    const double right = weight() - left_[0];
    if (left_[0] == 0 || left_[0] < least_leaf || right < least_leaf) return;
    double squares = 0;
    for (std::size_t k = 1; k < width_; ++k) {
      const double excess = left_[k] * weight() - left_[0] * totals_[k];
      squares += excess * excess;
    }
    const double divisor = left_[0] * right * weight();
    if (squares > best.gain * divisor)
      best = {squares / divisor, split.feature, split.bin, split.next_bin};
  }

  std::span<const Row> rows_;
  std::size_t width_ = 0;
  Array<double> cells_;
  std::vector<double> totals_;
  std::vector<double> sums_;  // Zeros, between calls.
  std::vector<double> left_;
};

bool are_alike(std::span<const Row> rows, ConstView targets) {
  for (std::size_t k = 0; k < targets.columns; ++k) {
    const auto differs = [&](Row row) { return targets(row, k) != targets(rows[0], k); };
    if (std::ranges::any_of(rows, differs)) return false;
  }
  return true;
}

}  // namespace

void BinnedFeatures::require_width(std::size_t features) {
  if (features > INT16_MAX) {
    fail(Status::invalid_argument, "a tree takes at most ", INT16_MAX, " features, not ", features);
  }
}

BinnedFeatures::BinnedFeatures(ConstView features, const Context& context)
    : bins(features.columns), edges(features.columns) {
  require_width(features.columns);
  parallel_for(context, features.columns, [&](std::size_t j) {
    const SortedColumn sorted = sort_column(features.column(j));
    bins[j].resize(features.rows);
    for (std::size_t k = 0; k < features.rows; ++k) {
      if (k * kBins >= (edges[j].size() + 1) * features.rows) {
        const auto edge = static_cast<float>(std::midpoint(sorted.values[k - 1], sorted.values[k]));
        if (sorted.values[k - 1] < edge && edge <= sorted.values[k]) edges[j].push_back(edge);
      }
      bins[j][sorted.order[k]] = edges[j].size();
    }
  });
}

Tree::Tree(const BinnedFeatures& features, ConstView targets, std::span<const double> weights,
           const TreeShape& shape, RandomStream& random, const Context& context)
    : targets_(targets.columns) {
  Array<Row> rows;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    if (weights[row] > 0) rows.push_back(row);
  }
  std::vector<int> order(features.bins.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::span<Row>> nodes{rows};
  Node node;
  Array<Row> right(rows.size());
  for (std::size_t next = 0, depth = 0, level_end = 1; next < nodes.size(); ++next) {
    if (next == level_end) {
      ++depth;
      level_end = nodes.size();
    }
    context.check_cancel();
    const std::span<Row> own = nodes[next];
    node.take(own, targets, weights);
    Split best;
    const bool can_split = node.weight() >= 2 * shape.least_leaf && depth < shape.depth &&
                           !(shape.is_thorough && are_alike(own, targets));
    for (std::size_t k = 0; can_split && k < order.size(); ++k) {
      if (k >= shape.candidates && (best.feature != kLeaf || !shape.is_thorough)) break;
      std::swap(order[k], order[k + random.below(order.size() - k)]);
      node.improve(best, features, order[k], shape.least_leaf);
    }
    features_.push_back(best.feature);
    if (best.feature == kLeaf) {
      for (std::size_t k = 0; k < targets_; ++k) leaves_.push_back(node.mean(k));
      continue;
    }
    const std::size_t edge = shape.is_thorough ? (best.bin + best.next_bin - 1) / 2 : best.bin;
    thresholds_.push_back(features.edges[best.feature][edge]);
    const std::uint8_t* bins = features.bins[best.feature].data();
    // Both sides keep their order, and so read each feature's bins from front to back.
    std::size_t left = 0;
    std::size_t others = 0;
    for (const Row row : own) {
      const bool is_left = bins[row] <= best.bin;
      own[left] = right[others] = row;
      left += is_left;
      others += !is_left;
    }
    std::copy_n(right.begin(), others, own.begin() + left);
    nodes.push_back(own.first(left));
    nodes.push_back(own.subspan(left));
  }
  count_splits();
}

Tree::Tree(const Fields& saved, std::size_t features, std::size_t targets)
    : features_(saved.numbers<std::int16_t>("features")), targets_(targets) {
  std::size_t splits = 0;
  for (std::size_t node = 0; node < features_.size(); ++node) {
    if (node > 2 * splits) fail_damaged("a tree has a node without a parent");
    if (features_[node] == kLeaf) continue;
    if (features_[node] < 0 || static_cast<std::size_t>(features_[node]) >= features) {
      fail_damaged("a tree splits on feature ", features_[node], " of ", features);
    }
    ++splits;
  }
  if (features_.size() != 2 * splits + 1) fail_damaged("a tree has a split without children");
  thresholds_ = saved.numbers<float>("thresholds", splits);
  leaves_ = saved.numbers<float>("leaves", (splits + 1) * targets);
  count_splits();
}

void Tree::count_splits() {
  std::uint32_t splits = 0;
  splits_before_.reserve(features_.size());
  for (const std::int16_t feature : features_) {
    splits_before_.push_back(splits);
    splits += feature != kLeaf;
  }
}

std::span<const float> Tree::leaf_of(std::span<const double> features) const {
  std::size_t node = 0;
  while (features_[node] != kLeaf) {
    const std::size_t split = splits_before_[node];
    node = 2 * split + 2 - (features[features_[node]] < thresholds_[split]);
  }
  return std::span(leaves_).subspan((node - splits_before_[node]) * targets_, targets_);
}

Fields Tree::save() const {
  Fields saved;
  saved.set("features", features_);
  saved.set("thresholds", thresholds_);
  saved.set("leaves", leaves_);
  return saved;
}

}  // namespace causant
