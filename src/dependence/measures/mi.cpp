#include "dependence/measures/mi.hpp"

#include <cmath>

#include "dependence/information/coordinates.hpp"
#include "dependence/information/neighbour_information.hpp"

namespace causant {
namespace {

struct Placed final : Variable {
  Matrix coordinates;
  std::size_t neighbours;

  Placed(const Table& variable, bool copula, std::size_t wanted)
      : coordinates(neighbour_coordinates(variable, copula)),
        neighbours(std::min(wanted, variable.rows() - 1)) {}

  double bytes() const override { return coordinates.bytes(); }
  void describe(Result& details) const override { details.set("neighbours", neighbours); }
};

class MiPair final : public Pair {
 public:
  MiPair(const Placed& x, const Placed& y, const Context& context)
      : information_(x.coordinates, y.coordinates, {}, x.neighbours, context),
        estimate_(information_.estimate(context)) {}

  double value() const override { return estimate_; }
  // Linfoot's: the correlation of a Gaussian pair with this information.
  double effect() const override { return std::sqrt(1 - std::exp(-2 * std::max(estimate_, 0.0))); }
  double score() const override { return estimate_; }
  std::vector<double> scores(std::span<const Pairing> pairings,
                             const Context& context) const override {
    return information_.estimates(pairings, context);
  }
  std::size_t batch_size() const override { return NeighbourInformation::kBatchSize; }

 private:
  NeighbourInformation information_;
  double estimate_;
};

class Mi final : public Measure {
 public:
  explicit Mi(const Settings& settings)
      : neighbours_(settings.integer("neighbours")), copula_(settings.flag("copula")) {}

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose /*purpose*/,
                                    const Context& /*context*/) const override {
    return std::make_unique<Placed>(variable, copula_, neighbours_);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* /*cross*/,
                             const Context& context) const override {
    const auto& of_x = static_cast<const Placed&>(x);
    const auto& of_y = static_cast<const Placed&>(y);
    context.require_memory(
        NeighbourInformation::bytes_needed(of_x.coordinates.rows(),
                                           of_x.coordinates.columns() + of_y.coordinates.columns()),
        "mi", "use fewer rows or columns");
    return std::make_unique<MiPair>(of_x, of_y, context);
  }

 private:
  std::size_t neighbours_;
  bool copula_;
};

}  // namespace

MeasureMethod mi_method() {
  OptionSpecs options = {
      {"neighbours", OptionType::integer, "3",
       "How many neighbours each row's box holds. More lower the variance and raise the bias.", 1,
       1e9},
      {"copula", OptionType::flag, "false",
       "Measures distances between ranks, not standardised values: better for heavy tails."},
  };
  return {{"mi",
           "Mutual information in nats, from nearest neighbours; for numbers, ties and labels. "
           "Near 0 it may be negative.",
           std::move(options)},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<Mi>(settings);
          },
          "cmi"};
}

}  // namespace causant
