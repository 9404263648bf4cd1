#include "dependence/measures/dcor.hpp"

#include <algorithm>
#include <cmath>

#include "dependence/measures/gram_pair.hpp"

namespace causant {
namespace {

class DcorPair final : public GramPair {
 public:
  using GramPair::GramPair;

  double value() const override {
    return is_unbiased_ ? null_.correlation(unbiased_) : std::sqrt(std::min(1.0, normalised(sum_)));
  }
};

class Dcor final : public Measure {
 public:
  explicit Dcor(const Settings& settings) : is_corrected_(settings.flag("bias_corrected")) {}

  std::size_t fewest_rows() const override { return is_corrected_ ? 4 : 2; }

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose purpose,
                                    const Context& context) const override {
    return std::make_unique<GramVariable>(
        CentredGram(
            Points(is_corrected_ ? without_lone_extremes(variable) : variable, Reading::values),
            Profile::distance, 1, false, detail_for(purpose, is_corrected_), context),
        variable);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                             const Context& context) const override {
    return std::make_unique<DcorPair>(x, y, cross, is_corrected_, context);
  }

 private:
  bool is_corrected_;
};

}  // namespace

Table without_lone_extremes(const Table& variable) {
  if (variable.width() > 1 || variable[0].kind != Kind::continuous) return variable;
  Array<double> values = variable[0].values;
  const auto at_rank = [&](std::size_t rank) {
    std::ranges::nth_element(values, values.begin() + rank);
    return values[rank];
  };
  const double low = at_rank(1);
  const double high = at_rank(values.size() - 2);
  if (low >= high) return variable;
  std::ranges::transform(variable[0].values, values.begin(),
                         [&](double value) { return std::clamp(value, low, high); });
  return Table({numeric_column(variable[0].name, std::move(values))});
}

MeasureMethod dcor_method() {
  return {{"dcor",
           "Distance correlation, from 0 to 1: any dependence, with nothing to tune.",
           {{"bias_corrected", OptionType::flag, "false",
             "Gives the bias-corrected estimate of the square, which may be negative."}}},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<Dcor>(settings);
          },
          "partial_dcor"};
}

}  // namespace causant
