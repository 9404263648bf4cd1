#include "dependence/measures/hsic.hpp"

#include <cmath>

#include "dependence/measures/kernel_choice.hpp"

namespace causant {
namespace {

class HsicPair final : public GramPair {
 public:
  using GramPair::GramPair;

  double value() const override {
    const double n = x_.gram.size();
    return std::ldexp(is_unbiased_ ? unbiased_ / (n * (n - 3)) : sum_ / (n * n),
                      x_.exponent + y_.exponent);
  }
};

class Hsic final : public Measure {
 public:
  explicit Hsic(const Settings& settings)
      : kernel_(settings), is_unbiased_(settings.flag("unbiased")) {}

  std::size_t fewest_rows() const override { return is_unbiased_ ? 4 : 2; }

  std::unique_ptr<Variable> prepare(const Table& variable, Side side, Purpose purpose,
                                    const Context& context) const override {
    return kernel_.variable(variable, side, detail_for(purpose, is_unbiased_), context);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                             const Context& context) const override {
    return std::make_unique<HsicPair>(x, y, cross, is_unbiased_, context);
  }

 private:
  KernelChoice kernel_;
  bool is_unbiased_;
};

}  // namespace

MeasureMethod hsic_method() {
  const OptionSpecs own = {{"unbiased", OptionType::flag, "false",
                            "Gives the unbiased estimate, which may be negative."}};
  return {{"hsic", "Hilbert-Schmidt independence criterion: any dependence, through a kernel.",
           own + kernel_options()},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<Hsic>(settings);
          }};
}

}  // namespace causant
