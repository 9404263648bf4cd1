#include "dependence/two_sample/homogeneity.hpp"

#include <algorithm>

#include "dependence/null/lattice.hpp"

namespace causant::two_samples {
namespace {

// Each distinct row is a category.
class Homogeneity final : public LabelContrast {
 public:
  using LabelContrast::LabelContrast;

  double value() const override { return score(); }

  // Cochran's rule: every cell expects 5 rows.
  bool analytic_holds() const override {
    Row rarest = samples_.size();
    Row begin = 0;
    for (const Row end : samples_.run_ends) {
      rarest = std::min(rarest, end - begin);
      begin = end;
    }
    return !is_too_discrete(samples_.size(), degrees() == 1) &&
           rarest * std::ranges::min(samples_.sizes) >= 5 * samples_.size();
  }

  Verdict analytic(const Context& /*context*/) const override {
    return {chi_square_tail(score(), degrees()), "analytic"};
  }

  void describe(Result& result) const override {
    result.set("degrees_of_freedom", degrees());
    result.set("categories", samples_.run_ends.size());
    if (2 * samples_.run_ends.size() > samples_.size()) {
      result.warn(concat("there are ", samples_.run_ends.size(), " categories for ",
                         samples_.size(),
                         " rows, so chi_square has little power; mmd and ks compare numbers"));
    }
  }

 private:
  std::size_t degrees() const { return (samples_.run_ends.size() - 1) * (samples_.count() - 1); }

  // Σ (O - E)² / E. The empty cells of a category add their E, and are never visited.
  double score_of(Labels labels) const override {
    const double total = samples_.size();
    std::vector<Row> counts(samples_.count());
    double sum = 0;
    Row begin = 0;
    for (const Row end : samples_.run_ends) {
      const Labels category = labels.subspan(begin, end - begin);
      for (const Label label : category) ++counts[label];
      double absent = total;
      for (const Label label : category) {
        if (counts[label] == 0) continue;
        const double expected = category.size() * (samples_.sizes[label] / total);
        sum += (counts[label] - expected) * (counts[label] - expected) / expected;
        absent -= samples_.sizes[label];
        counts[label] = 0;
      }
      sum += category.size() * absent / total;
      begin = end;
    }
    return sum;
  }
};

}  // namespace

Method homogeneity_method() {
  return {
      {"chi_square", "Pearson's χ² for categories, matched by label. Each distinct row is one."},
      [](const Samples& samples, const Settings&, bool,
         const Context&) -> std::unique_ptr<Contrast> {
        if (samples.rows.is_constant()) return nullptr;
        return std::make_unique<Homogeneity>(samples);
      }};
}

}  // namespace causant::two_samples
