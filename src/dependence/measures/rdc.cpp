#include "dependence/measures/rdc.hpp"

#include <array>
#include <cmath>

#include "dependence/measures/best_pair.hpp"
#include "dependence/measures/canonical_pair.hpp"
#include "dependence/measures/rdc_features.hpp"
#include "dependence/measures/singular_pair.hpp"
#include "dependence/null/permutation.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

class Rdc : public Measure {
 public:
  explicit Rdc(Settings settings) : settings_(std::move(settings)) {}

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose purpose,
                                    const Context& context) const override {
    return variable_of(variable, {}, detail_for(purpose, false), context);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                             const Context& context) const override {
    return canonical_pair(x, y, cross, context);
  }

 protected:
  std::unique_ptr<Variable> variable_of(const Table& table, Flexibility flexibility, Detail detail,
                                        const Context& context) const {
    Result notes;
    auto made = std::make_unique<GramVariable>(
        CentredGram(rdc_features(table, settings_, flexibility, notes, context), detail, context),
        table);
    made->notes = std::move(notes);
    return made;
  }

 private:
  Settings settings_;
};

class TunedPair final : public BestPair {
 public:
  using BestPair::BestPair;

  double effect() const override {
    return std::max(0.0, score() / std::max(1e-9, 1 - (value() - score())));
  }
};

// The thesis's 5.2.5: the setting with the most dependence on the data, less that on permuted data.
class TunedRdc final : public Rdc {
 public:
  explicit TunedRdc(const Settings& settings) : Rdc(settings) {
    if (settings.has("bandwidth") || settings.has("components") || settings.flag("published")) {
      fail(Status::invalid_argument,
           "option 'tune' chooses the bandwidth and the components itself");
    }
  }

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose /*purpose*/,
                                    const Context& context) const override {
    constexpr std::array<Flexibility, 5> kSettings = {
        {{4, 1}, {2, 3}, {1, 5}, {0.5, 10}, {0.2, 20}}};
    auto candidates = std::make_unique<Candidates>();
    candidates->table = variable;
    for (const Flexibility flexibility : kSettings)
      candidates->each.push_back(variable_of(variable, flexibility, Detail::products, context));
    return candidates;
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* /*cross*/,
                             const Context& context) const override {
    constexpr std::size_t kPermutations = 20;
    const auto& of_x = static_cast<const Candidates&>(x);
    const auto& of_y = static_cast<const Candidates&>(y);
    const Shuffler shuffler(of_x.table, of_y.table, {.purpose = "tuning"}, context.seed());
    std::vector<BestPair::Entry> entries(of_x.each.size());
    for (std::size_t k = 0; k < entries.size(); ++k) {
      entries[k].pair = std::make_unique<SingularPair>(*of_x.each[k], *of_y.each[k], nullptr,
                                                       SingularPair::largest(), context);
      const auto scores = [&](std::span<const Pairing> pairings) {
        return entries[k].pair->scores(pairings, context);
      };
      entries[k].handicap =
          sum(Draws::of(shuffler, scores, 4, context).in_parallel(0, kPermutations, context)) /
          kPermutations;
    }
    return std::make_unique<TunedPair>(of_x, of_y, std::move(entries));
  }
};

}  // namespace

MeasureMethod rdc_method() {
  const OptionSpecs own = {{"tune", OptionType::flag, "false",
                            "Chooses the bandwidth and components under which the value most "
                            "exceeds that of permuted data."}};
  return {{"rdc",
           "Randomised dependence coefficient, from 0 to 1: the largest correlation between "
           "smooth functions of the ranks.",
           rdc_feature_options() + own},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            if (settings.flag("tune")) return std::make_unique<TunedRdc>(settings);
            return std::make_unique<Rdc>(settings);
          },
          "partial_rdc"};
}

}  // namespace causant
