#include "learn/predictors/tree_sum.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "numeric/ranks.hpp"

namespace causant::predictors {
namespace {

constexpr std::size_t kMostBins = 256;
constexpr std::size_t kBlockRows = 1024;

std::vector<double> cuts_of(Array<double> sorted) {
  sort_values(sorted);
  std::vector<std::size_t> starts;
  for_each_run(sorted, [&](std::size_t begin, std::size_t /*end*/) { starts.push_back(begin); });
  std::vector<double> cuts;
  for (std::size_t run = 1, last = 0; run < starts.size() && cuts.size() + 1 < kMostBins; ++run) {
    const std::size_t at = starts[run];
    const std::size_t bins_left = kMostBins - cuts.size();
    const bool is_full = (at - last) * bins_left >= sorted.size() - last;
    if (!is_full && starts.size() - run >= bins_left) continue;
    const double middle = std::midpoint(sorted[at - 1], sorted[at]);
    cuts.push_back(middle > sorted[at - 1] ? middle : sorted[at]);
    last = at;
  }
  return cuts;
}

// Without branches, which random numbers would mispredict.
std::size_t bin_of(double value, const std::vector<double>& cuts) {
  if (cuts.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t size = cuts.size(); size > 1; size -= size / 2)
    first += (cuts[first + size / 2] <= value) * (size / 2);
  return first + (cuts[first] <= value);
}

}  // namespace

TreeSum::TreeSum(const Table& x, std::vector<double> starts, double rate, const Context& context)
    : inputs_(x, Scaling::none, Layout::by_name),
      cuts_(inputs_.width(), {0.5}),
      starts_(std::move(starts)),
      rate_(rate) {
  BinnedFeatures::require_width(inputs_.width());
  parallel_for(context, x.width(), [&](std::size_t j) {
    if (!x[j].is_categorical()) cuts_[inputs_.columns()[j].first] = cuts_of(x[j].values);
  });
}

TreeSum::TreeSum(const Fields& saved, std::size_t outputs)
    : inputs_(saved.part("inputs")),
      starts_(saved.numbers<double>("starts", outputs)),
      rate_(saved.numbers<double>("rate", 1)[0]),
      width_(saved.integer("width", 1, outputs)),
      first_(saved.integer("first", 0, outputs - 1)) {
  for (const Fields& number : saved.parts("numbers"))
    cuts_.push_back(number.numbers<double>("cuts"));
  if (cuts_.size() != inputs_.width() || (outputs - first_) % width_ != 0 ||
      !std::ranges::all_of(cuts_, std::ranges::is_sorted))
    fail_damaged("its trees do not suit its columns or its targets");
  for (const Fields& tree : saved.parts("trees")) trees_.emplace_back(tree, cuts_.size(), width_);
}

LearnerPtr TreeSum::load(const Fields& saved, std::size_t outputs) {
  return std::make_unique<const TreeSum>(saved, outputs);
}

Fields TreeSum::save() const {
  std::vector<Fields> numbers(cuts_.size());
  for (std::size_t j = 0; j < cuts_.size(); ++j) numbers[j].set("cuts", cuts_[j]);
  std::vector<Fields> trees(trees_.size());
  std::ranges::transform(trees_, trees.begin(), &Tree::save);
  Fields saved;
  saved.set("inputs", std::vector{inputs_.save()});
  saved.set("numbers", std::move(numbers));
  saved.set("starts", starts_);
  saved.set("rate", std::vector{rate_});
  saved.set("width", static_cast<std::int64_t>(width_));
  saved.set("first", static_cast<std::int64_t>(first_));
  saved.set("trees", std::move(trees));
  return saved;
}

Matrix TreeSum::bins_by_row(const Table& matched, std::size_t begin, std::size_t end) const {
  Matrix numbers(end - begin, cuts_.size());
  inputs_.fill(matched, begin, numbers);
  for (std::size_t j = 0; j < cuts_.size(); ++j) {
    for (double& number : numbers.column(j)) number = bin_of(number, cuts_[j]);
  }
  return transposed(numbers);
}

BinnedFeatures TreeSum::binned(const Table& matched, const Context& context) const {
  BinnedFeatures features(cuts_.size());
  for (std::size_t j = 0; j < cuts_.size(); ++j) {
    features.bins[j].resize(matched.rows());
    features.edges[j].resize(cuts_[j].size());
    std::iota(features.edges[j].begin(), features.edges[j].end(), 0.5F);
  }
  parallel_blocks(context, matched.rows(), kBlockRows, [&](std::size_t begin, std::size_t end) {
    const Matrix bins = bins_by_row(matched, begin, end);
    for (std::size_t j = 0; j < cuts_.size(); ++j) {
      for (std::size_t i = begin; i < end; ++i)
        features.bins[j][i] = static_cast<std::uint8_t>(bins(j, i - begin));
    }
  });
  return features;
}

void TreeSum::set_trees(std::vector<Tree> trees, std::size_t width, std::size_t first) {
  trees_ = std::move(trees);
  width_ = width;
  first_ = first;
}

Matrix TreeSum::scores(const Table& matched, const Context& context) const {
  Matrix scores(matched.rows(), starts_.size());
  const auto fill = [&](std::size_t begin, std::size_t end) {
    const Matrix bins = bins_by_row(matched, begin, end);
    Matrix sums(starts_.size(), end - begin, 0.0);
    for (std::size_t t = 0; t < trees_.size(); ++t) {
      context.check_cancel();
      const std::size_t first = first_ + t * width_ % (starts_.size() - first_);
      for (std::size_t i = 0; i < bins.columns(); ++i) {
        const std::span<const float> leaf = trees_[t].leaf_of(bins.column(i));
        for (std::size_t k = 0; k < width_; ++k) sums(first + k, i) += leaf[k];
      }
    }
    for (std::size_t k = 0; k < starts_.size(); ++k) {
      for (std::size_t i = begin; i < end; ++i)
        scores(i, k) = starts_[k] + rate_ * sums(k, i - begin);
    }
  };
  parallel_blocks(context, matched.rows(), kBlockRows, fill, "rows");
  return scores;
}

}  // namespace causant::predictors
