#include "dependence/measures/dcor.hpp"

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
        CentredGram(Points(variable, Reading::values), Profile::distance, 1, false,
                    detail_for(purpose, is_corrected_), context),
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
