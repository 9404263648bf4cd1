#include "dependence/measures/power_divergence.hpp"

#include <cmath>
#include <utility>

#include "dependence/conditional/chi_square.hpp"
#include "dependence/conditional/contingency.hpp"
#include "dependence/measures/recomputed_pair.hpp"
#include "dependence/null/lattice.hpp"
#include "numeric/grouping.hpp"

namespace causant {
namespace {

// One side of the table. A vector's categories are the combinations that occur.
struct Categories final : Variable {
  Grouping groups;
  std::vector<std::size_t> sizes;
  Array<Row> by_group;  // The rows.
  std::size_t binned_columns = 0;

  Categories(const Table& variable, std::size_t most_values, std::size_t bins)
      : groups{Array<std::uint32_t>(variable.rows(), 0), 1}, by_group(variable.rows()) {
    for (const ColumnPtr& column : variable.columns()) {
      const Grouping values = group_by_value(column->values);
      const bool is_binned = !column->is_categorical() && values.count > most_values;
      binned_columns += is_binned;
      refine(groups, is_binned ? group_by_quantile(values, bins) : values);
      compact(groups);
    }
    sizes = groups.sizes();
    std::vector<std::size_t> next(groups.count);
    for (std::size_t group = 1; group < groups.count; ++group)
      next[group] = next[group - 1] + sizes[group - 1];
    for (std::size_t row = 0; row < by_group.size(); ++row) by_group[next[groups.ids[row]]++] = row;
  }

  // How unequal the sizes are: 0 when they are equal.
  double imbalance() const {
    const double n = by_group.size();
    double total = 0;
    for (const double size : sizes) total += std::pow(n - size * groups.count, 2) / size;
    return total / (n * (n - 2));
  }

  double bytes() const override { return 8.0 * (by_group.size() + sizes.size()); }
  void describe(Result& details) const override {
    details.set("categories", groups.count);
    details.set("binned_columns", binned_columns);
  }
};

enum class Report { statistic, cramers_v, corrected_cramers_v };

class TablePair final : public RecomputedPair {
 public:
  TablePair(const Categories& x, const Categories& y, double lambda, Report report)
      : x_(x), y_(y), n_(x.by_group.size()), lambda_(lambda), report_(report) {
    statistic_ = statistic({});
  }

  double value() const override {
    if (report_ == Report::statistic) return statistic_;
    if (report_ == Report::corrected_cramers_v) return effect();
    return std::sqrt(std::min(1.0, statistic_ / n_ / (fewer_categories() - 1)));
  }

  // Bergsma's bias-corrected V.
  double effect() const override {
    const double excess = (statistic_ - pearson_mean()) / n_;
    const double room = std::min(room_of(x_), room_of(y_));
    return room > 0 ? std::sqrt(std::clamp(excess / room, 0.0, 1.0)) : 0;
  }

  double score() const override { return statistic_ / n_; }

  Tail analytic_tail() const override { return chi_square_tail(statistic_, degrees()); }

  bool analytic_holds() const override {
    if (is_too_discrete(n_, x_.groups.count <= 3 && y_.groups.count <= 3)) return false;
    // Away from Cressie and Read's 2/3 and Pearson's 1, the χ² limit is reached much later.
    const double distance = std::abs(lambda_ - 0.75);
    const double needed =
        kRowsPerCell * (distance <= 0.25 ? 1 : 8 * std::max(1.0, distance * distance));
    return std::ranges::min(x_.sizes) / n_ * std::ranges::min(y_.sizes) >= needed;
  }

  // For λ <= 1 the statistic is at most 2 / (λ + 1) times Pearson's, cell by cell. Cantelli's
  // inequality bounds the tail of that.
  double tail_bound() const override {
    const double excess = statistic_ * (lambda_ + 1) / 2 - pearson_mean();
    const double variance = pearson_variance();
    return lambda_ <= 1 && excess > 0 && variance > 0 ? 1 / (1 + excess * excess / variance) : 1;
  }

 private:
  double score_under(Pairing pairing, const Context& /*context*/) const override {
    return statistic(pairing) / n_;
  }

  // 2 / (λ (λ + 1)) Σ O ((O / E)^λ - 1), over the occupied cells alone, one category of x at a
  // time.
  double statistic(Pairing pairing) const {
    std::vector<Row> counts(y_.groups.count);
    std::vector<Row> occupied;
    const Row* row = x_.by_group.data();
    double total = 0;
    for (const std::size_t size : x_.sizes) {
      for (const Row* end = row + size; row != end; ++row) {
        const Row category = y_.groups.ids[partner(pairing, *row)];
        if (counts[category]++ == 0) occupied.push_back(category);
      }
      for (const Row category : occupied) {
        const double observed = std::exchange(counts[category], 0);
        const double margins = 1.0 * size * y_.sizes[category];
        total += observed * box_cox((observed * n_ - margins) / margins);
      }
      occupied.clear();
    }
    return std::max(0.0, 2 * total / (lambda_ + 1));
  }

  // ((1 + excess)^λ - 1) / λ
  double box_cox(double excess) const {
    if (lambda_ == 1) return excess;
    const double log_ratio = std::log1p(excess);
    return lambda_ == 0 ? log_ratio : std::expm1(lambda_ * log_ratio) / lambda_;
  }

  double fewer_categories() const { return std::min(x_.groups.count, y_.groups.count); }
  double degrees() const { return (x_.groups.count - 1.0) * (y_.groups.count - 1.0); }
  double room_of(const Categories& side) const {
    return (side.groups.count - 1.0) * (n_ - side.groups.count) / (n_ - 1);
  }

  // Over all permutations (Haldane, Dawson).
  double pearson_mean() const { return degrees() * n_ / (n_ - 1); }
  double pearson_variance() const {
    const double of_x = x_.imbalance();
    const double of_y = y_.imbalance();
    return 2 * n_ / (n_ - 3) * (room_of(x_) - of_x) * (room_of(y_) - of_y) +
           n_ * n_ / (n_ - 1) * of_x * of_y;
  }

  const Categories& x_;
  const Categories& y_;
  double n_;
  double lambda_;
  Report report_;
  double statistic_;
};

class TableMeasure final : public Measure {
 public:
  TableMeasure(const Settings& settings, double lambda, Report report)
      : most_values_(settings.integer("max_values")),
        bins_(settings.integer("bins")),
        lambda_(lambda),
        report_(report) {}

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose /*purpose*/,
                                    const Context& /*context*/) const override {
    return std::make_unique<Categories>(variable, most_values_, bins_);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* /*cross*/,
                             const Context& /*context*/) const override {
    return std::make_unique<TablePair>(static_cast<const Categories&>(x),
                                       static_cast<const Categories&>(y), lambda_, report_);
  }

 private:
  std::size_t most_values_;
  std::size_t bins_;
  double lambda_;
  Report report_;
};

}  // namespace

MeasureMethod power_divergence_method() {
  const OptionSpecs own = {
      {"power", OptionType::real, "0.6666666666666666",
       "Cressie and Read's λ: 1 is Pearson's χ², 0 the likelihood ratio, -0.5 Freeman-Tukey.",
       -0.99, 10}};
  return {{"power_divergence",
           "Cressie and Read's statistic of the table of categories or equal-count bins.",
           own + binning_options()},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<TableMeasure>(settings, settings.real("power"),
                                                  Report::statistic);
          }};
}

MeasureMethod cramers_v_method() {
  const OptionSpecs own = {{"bias_corrected", OptionType::flag, "false",
                            "Takes out what chance alone gives a table of this size (Bergsma)."}};
  return {{"cramers_v", "Cramér's V, from 0 to 1, of the table of categories or equal-count bins.",
           own + binning_options()},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<TableMeasure>(
                settings, 1,
                settings.flag("bias_corrected") ? Report::corrected_cramers_v : Report::cramers_v);
          }};
}

}  // namespace causant
