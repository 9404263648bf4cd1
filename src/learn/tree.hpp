// A regression tree with any number of targets, grown on binned features.
#pragma once

#include "base/context.hpp"
#include "base/model/fields.hpp"
#include "base/random.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// Each feature cut into bins of about equal counts. A split is sought only between bins.
struct BinnedFeatures {
  static constexpr std::size_t kBins = 64;

  BinnedFeatures(ConstView features, const Context& context);
  // For a caller that cuts its own, into at most 256.
  explicit BinnedFeatures(std::size_t features) : bins(features), edges(features) {}
  // Fails if a tree could not number so many features.
  static void require_width(std::size_t features);

  std::vector<Array<std::uint8_t>> bins;
  // A value is in bin k or below exactly when it is less than edge k.
  std::vector<std::vector<float>> edges;
};

struct TreeShape {
  std::size_t candidates = 1;  // How many random features each split considers.
  double least_leaf = 1;       // The least weight of a leaf.
  std::size_t depth = SIZE_MAX;
  // A node that no candidate splits tries further features, and a threshold lies in the middle of
  // the bins that its node has no row in.
  bool is_thorough = false;
};

class Tree {
 public:
  Tree() = default;
  // Splits to lower the weighted squared error, until no split does.
  Tree(const BinnedFeatures& features, ConstView targets, std::span<const double> weights,
       const TreeShape& shape, RandomStream& random, const Context& context);
  Tree(const Fields& saved, std::size_t features, std::size_t targets);

  // The mean targets of the leaf that these features reach.
  std::span<const float> leaf_of(std::span<const double> features) const;
  Fields save() const;

 private:
  static constexpr std::int16_t kLeaf = -1;
  void count_splits();

  // Nodes lie level by level, so split s has the children 2s + 1 and 2s + 2 and no links are kept.
  std::vector<std::int16_t> features_;
  std::vector<std::uint32_t> splits_before_;
  std::vector<float> thresholds_;  // For each split.
  std::vector<float> leaves_;      // `targets_` for each leaf.
  std::size_t targets_ = 0;
};

}  // namespace causant
