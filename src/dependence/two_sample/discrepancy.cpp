#include "dependence/two_sample/discrepancy.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "dependence/two_sample/within_sums.hpp"
#include "numeric/vector_math.hpp"

namespace causant::two_samples {
namespace {

// The statistic is ⟨A, B⟩, for the centred Gram matrix A and a matrix B of the labels, so its null
// is that of a test of independence. Biased, B projects on the contrasts between the samples.
// Unbiased, it has 0 on the diagonal, (N - n_g) / (N (n_g - 1)) within sample g, and -1/N across.
QuadraticMargin label_margin(const Samples& samples, bool is_unbiased) {
  const double total = samples.size();
  const double contrasts = samples.count() - 1;
  QuadraticMargin margin;
  margin.rows = total;
  margin.trace = contrasts;
  double unbiased_norm = 2 * samples.pairs_across();
  for (const double n : samples.sizes) {
    margin.diagonal_spread += n * std::pow(1 / n - samples.count() / total, 2);
    unbiased_norm += n * (total - n) * (total - n) / (n - 1);
  }
  margin.unbiased_norm = is_unbiased ? unbiased_norm / (total * total)
                                     : contrasts - contrasts * contrasts / (total - 1) -
                                           total / (total - 2) * margin.diagonal_spread;
  margin.leading.assign(samples.count() - 1, 1 / std::sqrt(contrasts));
  margin.cubes = 1 / std::sqrt(contrasts);
  margin.is_coarse = samples.count() <= 3;
  return margin;
}

class Discrepancy final : public Contrast {
 public:
  Discrepancy(const Samples& samples, std::vector<PooledKernel> kernels, bool is_unbiased,
              const Context& context)
      : samples_(samples),
        kernels_(std::move(kernels)),
        is_unbiased_(is_unbiased),
        labels_(label_margin(samples, is_unbiased)) {
    const auto own = [&](std::size_t, std::span<Label> labels) {
      std::ranges::copy(samples.labels, labels.begin());
    };
    observed_ = products(1, own, context);
    for (std::size_t k = 1; k < kernels_.size(); ++k) {
      if (standardised(k, observed_(0, k)) > score()) best_ = k;
    }
  }

  double value() const override { return value_of(best_); }
  double score() const override { return standardised(best_, observed_(0, best_)); }

  std::vector<double> null_scores(std::size_t first, std::size_t count,
                                  const Context& context) const override {
    // The subsets take a bit for each row, and are small beside the rest of the memory.
    const double most_subsets = std::clamp(context.memory_budget() / samples_.size(), 64.0, 1024.0);
    const auto at_once = static_cast<std::size_t>(std::max(1.0, most_subsets / summed_samples()));
    std::vector<double> scores(count, -HUGE_VAL);
    for (std::size_t done = 0; done < count; done += at_once) {
      const auto deal = [&](std::size_t replicate, std::span<Label> labels) {
        samples_.relabel(context.seed(), first + done + replicate, labels);
      };
      const Matrix found = products(std::min(at_once, count - done), deal, context);
      for (std::size_t k = 0; k < kernels_.size(); ++k) {
        for (std::size_t r = 0; r < found.rows(); ++r)
          scores[done + r] = std::max(scores[done + r], standardised(k, found(r, k)));
      }
    }
    return scores;
  }

  bool analytic_holds() const override { return kernels_.size() == 1 && null_of(0).holds(); }

  Verdict analytic(const Context& /*context*/) const override {
    if (kernels_.size() > 1)
      fail(Status::invalid_argument, "null: a test over several bandwidths must permute");
    return {null_of(0).tail(score()), "analytic"};
  }

  // Cantelli's inequality, for each kernel.
  double tail_bound() const override {
    return kernels_.size() / (1 + std::pow(std::max(0.0, score()), 2));
  }

  void describe(Result& result) const override {
    kernels_[best_].variable->describe(result);
    if (kernels_.size() == 1) return;
    std::vector<double> bandwidths;
    std::vector<double> values;
    std::vector<double> scores;
    for (std::size_t k = 0; k < kernels_.size(); ++k) {
      if (const Result::Value* bandwidth = kernels_[k].variable->notes.find("bandwidth"))
        bandwidths.push_back(std::get<double>(*bandwidth));
      values.push_back(value_of(k));
      scores.push_back(standardised(k, observed_(0, k)));
    }
    if (!bandwidths.empty()) result.set("bandwidths", std::move(bandwidths));
    result.set("statistics", std::move(values));
    result.set("z_scores", std::move(scores));
  }

 private:
  using Deal = std::function<void(std::size_t replicate, std::span<Label> labels)>;

  // The rows of A sum to 0, so the sums within two samples are equal.
  std::size_t summed_samples() const { return samples_.count() == 2 ? 1 : samples_.count(); }
  QuadraticNull null_of(std::size_t k) const { return {kernels_[k].variable->margin, labels_}; }

  double standardised(std::size_t k, double product) const {
    return is_unbiased_ ? null_of(k).standardised_unbiased(product)
                        : null_of(k).standardised_sum(product);
  }

  double value_of(std::size_t k) const {
    const double product = is_unbiased_ ? observed_(0, k) : std::max(0.0, observed_(0, k));
    return std::ldexp(product * samples_.size() / samples_.pairs_across(),
                      kernels_[k].variable->exponent);
  }

  // B's weight on the sum of A within a sample, and on its trace there.
  std::pair<double, double> weights(Label label) const {
    const double total = samples_.size();
    const double n = samples_.sizes[label];
    const double trace_weight = is_unbiased_ ? (total - n) / (total * (n - 1)) : 0;
    return {(1 + trace_weight) / n, -trace_weight};
  }

  // ⟨A, B⟩, with a row for each labelling and a column for each kernel.
  Matrix products(std::size_t count, const Deal& deal, const Context& context) const {
    const std::size_t summed = summed_samples();
    std::vector<double> sum_weights(summed);
    std::vector<double> trace_weights(samples_.count());
    for (Label label = 0; label < samples_.count(); ++label) {
      sum_weights[label % summed] += weights(label).first;
      trace_weights[label] = weights(label).second;
    }
    context.require_memory(count * summed * (samples_.size() / 8.0), "the samples' members",
                           "compare fewer samples");
    Matrix found(count, kernels_.size(), 0.0);
    RowSubsets subsets(samples_.size(), count * summed);
    parallel_blocks(context, count, 16, [&](std::size_t begin, std::size_t end) {
      Array<Label> labels(samples_.size());
      Array<double> row_weights(is_unbiased_ ? labels.size() : 0);
      for (std::size_t r = begin; r < end; ++r) {
        context.check_cancel();
        deal(r, labels);
        for (Label label = 0; label < summed; ++label)
          subsets.assign(r * summed + label, labels, label);
        for (std::size_t i = 0; i < row_weights.size(); ++i)
          row_weights[i] = trace_weights[labels[i]];
        for (std::size_t k = 0; is_unbiased_ && k < kernels_.size(); ++k)
          found(r, k) = dot(row_weights, kernels_[k].variable->gram.diagonal());
      }
    });
    for (std::size_t k = 0; k < kernels_.size(); ++k) {
      const std::vector<double> sums =
          within_sums(kernels_[k].variable->gram, kernels_[k].gram, subsets, context);
      for (std::size_t s = 0; s < sums.size(); ++s)
        found(s / summed, k) += sum_weights[s % summed] * sums[s];
    }
    return found;
  }

  const Samples& samples_;
  std::vector<PooledKernel> kernels_;
  bool is_unbiased_;
  QuadraticMargin labels_;
  Matrix observed_;
  std::size_t best_ = 0;
};

}  // namespace

std::unique_ptr<Contrast> discrepancy(const Samples& samples, std::vector<PooledKernel> kernels,
                                      bool is_unbiased, const Context& context) {
  return std::make_unique<Discrepancy>(samples, std::move(kernels), is_unbiased, context);
}

}  // namespace causant::two_samples
