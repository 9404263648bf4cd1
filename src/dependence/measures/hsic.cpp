#include "dependence/measures/hsic.hpp"

#include <cmath>

#include "dependence/measures/kernel_variable.hpp"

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
      : choice_(settings, {"x", "y"}),
        is_unbiased_(settings.flag("unbiased")),
        tiles_only_(settings.text("engine") == "tiles") {
    if (tiles_only_ && choice_.feature_count() > 0)
      fail(Status::invalid_argument, "engine=tiles has no use with features");
  }

  std::size_t fewest_rows() const override { return is_unbiased_ ? 4 : 2; }

  std::unique_ptr<Variable> prepare(const Table& variable, Side side, Purpose purpose,
                                    const Context& context) const override {
    return kernel_variable(choice_, choice_.kernel(side_name(side)), variable, tiles_only_,
                           detail_for(purpose, is_unbiased_), context);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                             const Context& context) const override {
    return std::make_unique<HsicPair>(x, y, cross, is_unbiased_, context);
  }

 private:
  KernelChoice choice_;
  bool is_unbiased_;
  bool tiles_only_;
};

}  // namespace

MeasureMethod hsic_method() {
  const OptionSpecs own = {
      {"unbiased", OptionType::flag, "false",
       "Gives the unbiased estimate, which may be negative."},
      choice_option("engine", {"auto", "tiles"},
                    "auto is the cheapest exact engine; tiles always visits every pair of rows.")};
  return {{"hsic", "Hilbert-Schmidt independence criterion: any dependence, through a kernel.",
           own + kernel_options({"x", "y"}) + feature_options()},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<Hsic>(settings);
          },
          "hscic"};
}

}  // namespace causant
