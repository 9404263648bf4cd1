// A weighted sum of trees on binned rows: what random forests and boosting both predict with.
#pragma once

#include "learn/predictors/learner.hpp"
#include "learn/tree.hpp"

namespace causant::predictors {

class TreeSum : public Learner {
 public:
  // With no trees yet. Each number of a row is cut into at most 256 bins: at every gap between
  // values if there are so few, and otherwise into bins of about equal counts.
  TreeSum(const Table& x, std::vector<double> starts, double rate, const Context& context);
  TreeSum(const Fields& saved, std::size_t outputs);
  static LearnerPtr load(const Fields& saved, std::size_t outputs);

  // What trees are grown on.
  BinnedFeatures binned(const Table& matched, const Context& context) const;
  // What Tree::leaf_of() reads: one column for each of these rows.
  Matrix bins_by_row(const Table& matched, std::size_t begin, std::size_t end) const;
  // Trees of `width` targets each, which take the outputs from `first` in turn.
  void set_trees(std::vector<Tree> trees, std::size_t width, std::size_t first = 0);

  const Inputs& inputs() const override { return inputs_; }
  Matrix scores(const Table& matched, const Context& context) const override;
  Fields save() const override;

 private:
  Inputs inputs_;
  std::vector<std::vector<double>> cuts_;  // A number's bin is the count of cuts up to it.
  std::vector<double> starts_;
  double rate_;
  std::vector<Tree> trees_;
  std::size_t width_ = 1;
  std::size_t first_ = 0;
};

}  // namespace causant::predictors
