#include "dependence/measures/operators.hpp"

#include <cmath>

#include "dependence/measures/kernel_variable.hpp"
#include "dependence/measures/singular_pair.hpp"
#include "kernel/regularised.hpp"

namespace causant {
namespace {

enum class Norm { coco, kcc, kgv, hsnic };

class HsnicPair final : public GramPair {
 public:
  using GramPair::GramPair;

  double value() const override { return sum_; }
  std::optional<double> corrected_correlation() const override { return {}; }
};

SingularPair::Formula coco_formula(const GramVariable& x, const GramVariable& y) {
  const double n = x.gram.size();
  const auto own = [n](const GramVariable& variable) {
    return variable.gram.eigenvalues().empty() ? 0 : std::sqrt(variable.gram.eigenvalues()[0] / n);
  };
  return {[n](std::span<const double> squares) { return std::sqrt(squares[0]) / n; },
          [most = own(x) * own(y)](double value) {
            return most > 0 ? std::min(1.0, value / most) : 0;
          }};
}

// The effect is the correlation of two Gaussians with this mutual information.
SingularPair::Formula kgv_formula() {
  return {[](std::span<const double> squares) {
            double total = 0;
            for (const double square : squares)
              total -= std::log1p(-std::min(square, 1 - 0x1p-52)) / 2;
            return total;
          },
          [](double value) { return std::sqrt(-std::expm1(-2 * value)); }};
}

class OperatorNorm final : public Measure {
 public:
  OperatorNorm(Norm norm, const Settings& settings)
      : norm_(norm),
        choice_(settings, {"x", "y"}),
        rank_(settings.integer("rank")),
        epsilon_(norm == Norm::coco ? 0 : settings.real("regulariser")) {}

  std::unique_ptr<Variable> prepare(const Table& variable, Side side, Purpose purpose,
                                    const Context& context) const override {
    const BoundKernel kernel = choice_.bind(variable, side_name(side), context);
    Result notes;
    kernel.describe(notes);
    Matrix factor = choice_.feature_count() > 0
                        ? choice_.features(kernel, variable, context)
                        : centred_factor(kernel.gram(context), rank_, notes, context);
    if (choice_.feature_count() > 0) centre_columns(factor);
    if (norm_ == Norm::hsnic) factor = regularised_factor(std::move(factor), epsilon_, context);
    if (norm_ == Norm::kcc || norm_ == Norm::kgv)
      factor = regularised_root(factor, epsilon_, context);
    const bool needs_spectrum = norm_ == Norm::coco || norm_ == Norm::hsnic;
    auto made = std::make_unique<GramVariable>(
        CentredGram(std::move(factor),
                    needs_spectrum ? detail_for(purpose, false) : Detail::products, context),
        variable);
    made->notes = std::move(notes);
    return made;
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                             const Context& context) const override {
    if (norm_ == Norm::hsnic) return std::make_unique<HsnicPair>(x, y, cross, false, context);
    SingularPair::Formula formula = norm_ == Norm::kgv ? kgv_formula() : SingularPair::largest();
    if (norm_ == Norm::coco)
      formula =
          coco_formula(static_cast<const GramVariable&>(x), static_cast<const GramVariable&>(y));
    return std::make_unique<SingularPair>(x, y, cross, std::move(formula), context);
  }

 private:
  Norm norm_;
  KernelChoice choice_;
  std::size_t rank_;
  double epsilon_;
};

template <Norm kNorm>
MeasureMethod method(std::string name, std::string summary, std::string conditional = {}) {
  OptionSpecs own = {rank_option()};
  if (kNorm != Norm::coco) own.push_back(regulariser_option());
  return {
      {std::move(name), std::move(summary), own + kernel_options({"x", "y"}) + feature_options()},
      [](const Settings& settings) -> std::unique_ptr<Measure> {
        return std::make_unique<OperatorNorm>(kNorm, settings);
      },
      std::move(conditional)};
}

}  // namespace

OptionSpec rank_option() {
  return {"rank", OptionType::integer,
          "1000", "The most columns in the factor of a Gram matrix. Reaching it gives a warning.",
          1,      30000};
}

OptionSpec regulariser_option() {
  return {"regulariser", OptionType::real, "0.001", "The epsilon in R = G (G + n epsilon)^-1.",
          1e-12};
}

MeasureMethod coco_method() {
  return method<Norm::coco>(
      "coco", "Constrained covariance: the largest covariance of two smooth functions.");
}

MeasureMethod kcc_method() {
  return method<Norm::kcc>("kcc", "Kernel canonical correlation, from 0 to 1.");
}

MeasureMethod kgv_method() {
  return method<Norm::kgv>("kgv",
                           "Kernel generalised variance, which approximates mutual information.");
}

MeasureMethod hsnic_method() {
  return method<Norm::hsnic>(
      "hsnic", "Normalised HSIC (NOCCO), which depends little on the kernel.", "hsncic");
}

}  // namespace causant
