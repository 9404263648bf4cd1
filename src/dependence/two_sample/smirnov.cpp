#include "dependence/two_sample/smirnov.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

#include "dependence/two_sample/pooled_tree.hpp"

namespace causant::two_samples {
namespace {

// P(sup |Brownian bridge| > x)
Tail kolmogorov_tail(double x) {
  constexpr double kPi = std::numbers::pi;
  double series = 0;
  if (x < 1) {
    for (int k = 1; k <= 9; k += 2) series += std::exp(-std::pow(k * kPi / x, 2) / 8);
    return Tail::from_p(1 - std::sqrt(2 * kPi) / x * series);
  }
  for (int k = 1; k <= 5; ++k) series += (k % 2 ? 2 : -2) * std::exp(-2 * (k * k - 1) * x * x);
  return Tail::from_log(std::log(series) - 2 * x * x);
}

// Of all ways to deal m + n rows, the share in which |i (m + n) - k m| reaches `reach` at some k of
// `stops`, where i of the first k rows went to the m. It adds up the chance that leaves the band,
// so a small p keeps its digits. Empty if that takes too long, or underflows.
std::optional<Tail> exact_tail(std::int64_t m, std::int64_t n, std::int64_t reach,
                               std::span<const Row> stops, const Context& context) {
  constexpr int kHeadroom = 900;
  constexpr double kNegligible = 0x1p-960;
  const std::int64_t total = m + n;
  std::int64_t work_left = 200'000'000 + 100 * total;
  std::vector<double> chance(m + 2, 0.0);
  chance[0] = std::ldexp(1.0, kHeadroom);
  double escaped = 0;
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::int64_t k = 0;
  for (const Row stop : stops) {
    for (; k < stop; ++k) {
      if (k % 1024 == 0) context.check_cancel();
      work_left -= high - low;
      if (work_left < 0) return {};
      const double share = 1.0 / static_cast<double>(total - k);
      high = std::min(high + 1, m);
      for (std::int64_t i = high; i > low; --i)
        chance[i] = (chance[i] * (n - k + i) + chance[i - 1] * (m - i + 1)) * share;
      chance[low] *= (n - k + low) * share;
      while (low < high && chance[low] < kNegligible) chance[low++] = 0;
      while (low < high && chance[high] < kNegligible) chance[high--] = 0;
    }
    for (; low <= high && k * m - low * total >= reach; ++low)
      escaped += std::exchange(chance[low], 0);
    for (; low <= high && high * total - k * m >= reach; --high)
      escaped += std::exchange(chance[high], 0);
    if (low > high) return Tail();
  }
  if (escaped < std::ldexp(1.0, -kHeadroom)) return {};
  const double p = std::ldexp(escaped, -kHeadroom);
  if (p > 1e-300) return Tail::from_p(p);
  return Tail::from_log(std::log(escaped) - kHeadroom * std::numbers::ln2);
}

// Kiefer's sup Σ n_g (F_g - F)², which for two samples is D² m n / (m + n).
class Smirnov final : public LabelContrast {
 public:
  // Along the sorted rows.
  explicit Smirnov(const Samples& samples) : LabelContrast(samples), stops_(samples.run_ends) {}
  // Along `order`, without ties.
  Smirnov(const Samples& samples, Array<Row> order)
      : LabelContrast(samples), order_(std::move(order)), stops_(samples.size()) {
    std::iota(stops_.begin(), stops_.end(), 1);
  }

  double value() const override {
    return std::sqrt(score() * samples_.size() / samples_.pairs_across());
  }

  bool analytic_holds() const override { return samples_.count() == 2; }

  Verdict analytic(const Context& context) const override {
    samples_.require_two("the analytic null of the Smirnov statistic");
    const auto [m, n] = std::minmax(samples_.sizes[0], samples_.sizes[1]);
    const std::int64_t reach = std::llround(value() * m * n);
    if (const std::optional<Tail> tail = exact_tail(m, n, reach, stops_, context))
      return {*tail, "exact"};
    return {reach == 0 ? Tail() : kolmogorov_tail(std::sqrt(score())), "analytic"};
  }

  void describe(Result& result) const override {
    if (!order_.empty()) return warn_of_broken_ties(samples_, result);
    const Column& column = samples_.rows[0];
    const double location = column.values[largest_gap(samples_.labels).second - 1];
    if (column.labels.empty()) return result.set("location", location);
    result.set("location", column.labels[static_cast<std::size_t>(location)]);
  }

 private:
  double score_of(Labels labels) const override { return largest_gap(labels).first; }

  // And the stop at which it is first reached.
  std::pair<double, Row> largest_gap(Labels labels) const {
    const std::int64_t total = samples_.size();
    std::vector<std::int64_t> counts(samples_.count());
    std::vector<double> weights;
    weights.reserve(counts.size());
    for (const double size : samples_.sizes) weights.push_back(1 / (size * total * total));
    std::pair<double, Row> largest = {0, stops_[0]};
    std::int64_t k = 0;
    for (const Row stop : stops_) {
      for (; k < stop; ++k) ++counts[labels[order_.empty() ? k : order_[k]]];
      double gap = 0;
      for (std::size_t g = 0; g < counts.size(); ++g) {
        const double excess = counts[g] * total - k * static_cast<std::int64_t>(samples_.sizes[g]);
        gap += excess * excess * weights[g];
      }
      if (gap > largest.first) largest = {gap, stop};
    }
    return largest;
  }

  Array<Row> order_;
  // After how many rows the distribution functions are compared.
  Array<Row> stops_;
};

}  // namespace

Method ks_method() {
  return {{"ks",
           "Kolmogorov-Smirnov: the largest gap between the distribution functions of one column."},
          [](const Samples& samples, const Settings&, bool,
             const Context&) -> std::unique_ptr<Contrast> {
            samples.require_one_ordered_column("ks");
            if (samples.rows.is_constant()) return nullptr;
            return std::make_unique<Smirnov>(samples);
          }};
}

Method friedman_rafsky_ks_method() {
  return {{"friedman_rafsky_ks",
           "Friedman and Rafsky's Smirnov test: ks along a walk of the minimum spanning tree."},
          [](const Samples& samples, const Settings&, bool,
             const Context& context) -> std::unique_ptr<Contrast> {
            if (samples.rows.is_constant()) return nullptr;
            context.require_memory(160.0 * samples.size(), "the spanning tree", "use fewer rows");
            return std::make_unique<Smirnov>(
                samples, height_directed_preorder(pooled_tree(samples, context)));
          }};
}

}  // namespace causant::two_samples
