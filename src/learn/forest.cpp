#include "learn/forest.hpp"

#include "base/parallel.hpp"

namespace causant {

Forest::Forest(ConstView features, ConstView targets, std::size_t trees, const TreeShape& shape,
               const Context& context)
    : Forest(BinnedFeatures(features, context), targets, {}, trees, shape, context) {}

Forest::Forest(const BinnedFeatures& features, ConstView targets, std::span<const double> weights,
               std::size_t trees, const TreeShape& shape, const Context& context)
    : trees_(trees), targets_(targets.columns) {
  const auto grow = [&](std::size_t index) {
    RandomStream random(context.seed(), "forest", index);
    Array<double> drawn(targets.rows, 0.0);
    for (std::size_t draw = 0; draw < drawn.size(); ++draw) {
      const Row row = random.below(targets.rows);
      drawn[row] += weights.empty() ? 1 : weights[row];
    }
    trees_[index] = Tree(features, targets, drawn, shape, random, context);
  };
  parallel_for(context, trees, grow, "growing trees");
}

Forest::Forest(const Fields& saved, std::size_t features, std::size_t targets) : targets_(targets) {
  for (const Fields& tree : saved.parts("trees")) trees_.emplace_back(tree, features, targets);
  if (trees_.empty()) fail_damaged("a forest has no trees");
}

std::vector<double> Forest::predict(std::span<const double> features) const {
  std::vector<double> means(targets_);
  for (const Tree& tree : trees_) {
    const std::span<const float> leaf = tree.leaf_of(features);
    for (std::size_t k = 0; k < targets_; ++k) means[k] += leaf[k];
  }
  for (double& mean : means) mean /= trees_.size();
  return means;
}

Fields Forest::save() const {
  std::vector<Fields> trees;
  trees.reserve(trees_.size());
  for (const Tree& tree : trees_) trees.push_back(tree.save());
  Fields saved;
  saved.set("trees", std::move(trees));
  return saved;
}

}  // namespace causant
