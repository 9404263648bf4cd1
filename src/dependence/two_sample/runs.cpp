#include "dependence/two_sample/runs.hpp"

#include <algorithm>
#include <cmath>

#include "dependence/two_sample/pooled_tree.hpp"

namespace causant::two_samples {
namespace {

// P(at most `runs` runs) along a line of m and n rows. The ways to make r runs are
// 2 C(m-1, s-1) C(n-1, s-1) for r = 2s, and that times (m + n - 2s) / 2s for r = 2s + 1.
Tail exact_runs_tail(double m, double n, std::size_t runs) {
  std::vector<double> logs;
  long double even = 0;
  for (std::size_t s = 1; s <= std::min(m, n); ++s) {
    if (s > 1) even += std::log((m - s + 1) * (n - s + 1) / ((s - 1.0) * (s - 1.0)));
    logs.push_back(even);
    logs.push_back(even + std::log((m + n - 2 * s) / (2 * s)));
  }
  const auto log_of_sum = [](std::span<const double> terms) {
    const double largest = std::ranges::max(terms);
    double sum = 0;
    for (const double term : terms) sum += std::exp(term - largest);
    return largest + std::log(sum);
  };
  return Tail::from_log(log_of_sum(std::span(logs).first(runs - 1)) - log_of_sum(logs));
}

// Cutting the edges that join different samples leaves the runs. The score counts the other edges.
class Runs final : public LabelContrast {
 public:
  Runs(const Samples& samples, std::vector<SpanningEdge> tree)
      : LabelContrast(samples), tree_(std::move(tree)) {
    std::vector<Row> degrees(samples.size());
    double adjacent_pairs = 0;
    for (const SpanningEdge& edge : tree_)
      adjacent_pairs += degrees[edge.from]++ + degrees[edge.to]++;
    largest_degree_ = std::ranges::max(degrees);
    set_moments(adjacent_pairs);
  }

  double value() const override { return samples_.size() - score(); }

  // The count must take many values, and no hub may decide it.
  bool analytic_holds() const override {
    return is_exact() || variance_ >= std::max(100.0, largest_degree_ * largest_degree_);
  }

  Verdict analytic(const Context& /*context*/) const override {
    if (is_exact()) {
      return {exact_runs_tail(samples_.sizes[0], samples_.sizes[1], std::llround(value())),
              "exact"};
    }
    const double excess = score() - 0.5 - mean_;
    return {variance_ > 0 ? normal_tail(excess / std::sqrt(variance_)) : Tail(), "analytic"};
  }

  void describe(Result& result) const override {
    result.set("expected_runs", samples_.size() - mean_);
    result.set("runs_deviation", std::sqrt(variance_));
    warn_of_broken_ties(samples_, result);
  }

 private:
  bool is_exact() const { return largest_degree_ <= 2 && samples_.count() == 2; }

  double score_of(Labels labels) const override {
    std::size_t within = 0;
    for (const SpanningEdge& edge : tree_) within += labels[edge.from] == labels[edge.to];
    return within;
  }

  // From the chances that one edge, two that meet, or two that do not, lie within samples.
  void set_moments(double adjacent_pairs) {
    const long double total = samples_.size();
    long double twos = 0;
    long double threes = 0;
    long double fours = 0;
    for (const long double n : samples_.sizes) {
      fours += n * (n - 1) * ((n - 2) * (n - 3) + 2 * twos);
      twos += n * (n - 1);
      threes += n * (n - 1) * (n - 2);
    }
    const long double edges = total - 1;
    const long double mean = twos / total;
    const long double apart = edges * (edges - 1) - 2 * adjacent_pairs;
    const long double products =
        (2 * adjacent_pairs * threes + apart * fours / (total - 3)) / (total * edges * (total - 2));
    mean_ = mean;
    variance_ = std::max<double>(mean + products - mean * mean, 0);
  }

  std::vector<SpanningEdge> tree_;
  double largest_degree_;
  double mean_ = 0;
  double variance_ = 0;
};

std::unique_ptr<Contrast> make_runs(const Samples& samples, const Settings& /*settings*/,
                                    bool /*permutes*/, const Context& context) {
  if (samples.rows.is_constant()) return nullptr;
  return std::make_unique<Runs>(samples, pooled_tree(samples, context));
}

}  // namespace

Method wald_wolfowitz_method() {
  return {
      {"wald_wolfowitz", "The runs of each sample's rows along one sorted column."},
      [](const Samples& samples, const Settings& settings, bool permutes, const Context& context) {
        samples.require_one_ordered_column("wald_wolfowitz");
        return make_runs(samples, settings, permutes, context);
      }};
}

Method friedman_rafsky_method() {
  return {{"friedman_rafsky",
           "Friedman and Rafsky's runs test: the runs along the minimum spanning tree."},
          make_runs};
}

}  // namespace causant::two_samples
