#include "dependence/measures/hsic_agg.hpp"

#include <cmath>

#include "dependence/measures/best_pair.hpp"
#include "dependence/measures/kernel_variable.hpp"

namespace causant {
namespace {

// HSIC in standard deviations from its mean over all permutations, so that bandwidths compare.
class StandardisedHsic final : public GramPair {
 public:
  using GramPair::GramPair;

  double value() const override { return null_.standardised_sum(sum_); }
  double score() const override { return value(); }

  std::vector<double> scores(std::span<const Pairing> pairings,
                             const Context& context) const override {
    std::vector<double> scores = x_.gram.inner_products(y_.gram, pairings, context);
    for (double& score : scores) score = null_.standardised_sum(score);
    return scores;
  }
};

class AggregatedPair final : public BestPair {
 public:
  using BestPair::BestPair;

  // Cantelli's inequality for each bandwidth, summed.
  double tail_bound() const override {
    return std::min(1.0, entries_.size() / (1 + std::pow(std::max(0.0, score()), 2)));
  }
};

class AggregatedHsic final : public Measure {
 public:
  explicit AggregatedHsic(const Settings& settings)
      : choice_(settings, {"x", "y"}), scales_(settings.reals("scales")) {
    if (settings.has("scale"))
      fail(Status::invalid_argument, "hsic_agg takes 'scales' in place of 'scale'");
  }

  std::size_t fewest_rows() const override { return 4; }

  std::unique_ptr<Variable> prepare(const Table& variable, Side side, Purpose /*purpose*/,
                                    const Context& context) const override {
    auto candidates = std::make_unique<Candidates>();
    for (const double scale : scales_) {
      Kernel kernel = choice_.kernel(side_name(side));
      if (!kernel.offer("scale", scale)) {
        fail(Status::invalid_argument,
             "hsic_agg needs a kernel with a bandwidth and no scale, not ", kernel.formula());
      }
      candidates->each.push_back(
          kernel_variable(choice_, kernel, variable, false, Detail::diagonal, context));
    }
    return candidates;
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* /*cross*/,
                             const Context& context) const override {
    const auto& of_x = static_cast<const Candidates&>(x);
    const auto& of_y = static_cast<const Candidates&>(y);
    std::vector<BestPair::Entry> entries(scales_.size());
    for (std::size_t k = 0; k < entries.size(); ++k)
      entries[k].pair =
          std::make_unique<StandardisedHsic>(*of_x.each[k], *of_y.each[k], nullptr, false, context);
    return std::make_unique<AggregatedPair>(of_x, of_y, std::move(entries));
  }

 private:
  KernelChoice choice_;
  std::vector<double> scales_;
};

}  // namespace

MeasureMethod hsic_agg_method() {
  const OptionSpecs own = {{"scales", OptionType::reals, "2,1,0.5,0.25,0.125",
                            "The multiples of the bandwidth to try.", 1e-6, 1e6}};
  return {
      {"hsic_agg",
       "HSIC at the best of several bandwidths, in standard deviations above chance: finds fine "
       "patterns too.",
       own + kernel_options({"x", "y"}) + feature_options()},
      [](const Settings& settings) -> std::unique_ptr<Measure> {
        return std::make_unique<AggregatedHsic>(settings);
      }};
}

}  // namespace causant
