// Random forests of regression trees. With indicators as targets they give class probabilities.
#pragma once

#include "base/context.hpp"
#include "base/model/fields.hpp"
#include "learn/tree.hpp"

namespace causant {

class Forest {
 public:
  // One row of `features` and of `targets` for each example. Each tree sees a bootstrap sample.
  Forest(ConstView features, ConstView targets, std::size_t trees, const TreeShape& shape,
         const Context& context);
  // The same on features that are binned already. The examples' `weights` may be empty.
  Forest(const BinnedFeatures& features, ConstView targets, std::span<const double> weights,
         std::size_t trees, const TreeShape& shape, const Context& context);
  // Checks it against the numbers of features and of targets that it must have.
  Forest(const Fields& saved, std::size_t features, std::size_t targets);

  // The mean of the trees' leaves.
  std::vector<double> predict(std::span<const double> features) const;
  Fields save() const;
  std::size_t size() const { return trees_.size(); }
  std::vector<Tree> take_trees() { return std::move(trees_); }

 private:
  std::vector<Tree> trees_;
  std::size_t targets_;
};

}  // namespace causant
