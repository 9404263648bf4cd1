#include "dependence/conditional/cmi.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/result.hpp"
#include "dependence/conditional/column_residuals.hpp"
#include "dependence/information/coordinates.hpp"
#include "dependence/information/local_permutation.hpp"
#include "dependence/information/neighbour_information.hpp"
#include "dependence/null/permutation.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

using Positions = std::vector<std::size_t>;

// Coordinates, with rows and columns in an order that the order they came in has no part in.
struct Sample {
  Matrix x;
  Matrix y;
  Matrix z;

  bool is_determined() const { return x.columns() == 0 || y.columns() == 0; }
};

class InformationTest final : public ConditionalTest {
 public:
  InformationTest(const Table& table, Settings settings, double cache_bytes)
      : table_(table),
        settings_(std::move(settings)),
        is_calibrated_(settings_.text("variant") == "calibrated"),
        regressions_(table, cache_bytes) {}

  bool shares_work_by_set() const override { return is_calibrated_; }

  void add_caveats(Caveats& caveats) const override {
    if (is_calibrated_) caveats.bounds.insert(ColumnRegressions::bound("cmi"));
    caveats.bounds.insert(concat("cmi's p-values cannot fall below 1/",
                                 PermutationCount::of(settings_).most + 1,
                                 " (cmi's option permutations)"));
  }

  Verdict run(Columns x, Columns y, Columns z, const Context& context,
              Result* details) const override {
    return ask(x, y, z, true, context, details);
  }

  Verdict value(Columns x, Columns y, Columns z, const Context& context,
                Result* details) const override {
    return ask(x, y, z, false, context, details);
  }

 private:
  Verdict ask(Columns x, Columns y, Columns z, bool is_test, const Context& context,
              Result* details) const {
    const std::size_t n = table_.rows();
    if (n < ColumnRegressions::kFewestRows)
      return {.rows = n, .rows_needed = ColumnRegressions::kFewestRows};
    const Sample sample = sample_of(x, y, z, context, details);
    if (sample.is_determined()) return {.rows = n, .deterministic = true};
    // A test needs a low variance, and an estimate a low bias.
    const std::size_t usual = is_test ? std::max(n / 10, 3UL) : 3;
    const NeighbourInformation information(sample.x, sample.y, sample.z, neighbours(usual, details),
                                           context);
    const double statistic = information.estimate(context);
    if (!is_test) return {.statistic = statistic, .rows = n};
    const LocalPermutation shuffle(sample.z, settings_.integer("shuffle_neighbours"), context);
    const auto [p, drawn] = p_value(statistic, information, shuffle, context);
    if (details) details->set("permutations", drawn);
    return {.statistic = statistic, .tail = Tail::from_p(p), .rows = n};
  }

  std::size_t neighbours(std::size_t usual, Result* details) const {
    const std::size_t wanted =
        settings_.has("neighbours") ? settings_.integer("neighbours") : usual;
    const std::size_t used = std::min(wanted, table_.rows() - 1);
    if (details) details->set("neighbours", used);
    return used;
  }

  Sample sample_of(Columns x, Columns y, Columns z, const Context& context, Result* details) const {
    context.require_memory(
        NeighbourInformation::bytes_needed(table_.rows(), x.size() + y.size() + z.size()) +
            4.0 * table_.rows() * settings_.integer("shuffle_neighbours"),
        "cmi", "use fewer rows or columns");
    const auto signature = [&](std::size_t j) {
      return std::pair(regressions_.basis(j, context)->signature(), j);
    };
    const auto sorted = [&](Columns columns) {
      Positions positions(columns.begin(), columns.end());
      std::ranges::sort(positions, {}, signature);
      return positions;
    };
    Positions first = sorted(x);
    Positions second = sorted(y);
    if (signature(second.front()) < signature(first.front())) std::swap(first, second);
    const Table given = table_.select(sorted(z));
    Array<Row> rows =
        row_order(side_by_side(given, side_by_side(table_.select(first), table_.select(second))));
    RandomStream(context.seed(), "cmi rows").shuffle(rows);
    const auto coordinates = [&](const Table& variable) {
      if (variable.width() == 0) return Matrix(rows.size(), 0);
      return gather_rows(neighbour_coordinates(variable, settings_.flag("copula")), rows);
    };
    Sample sample{coordinates(innovations(first, z, context)),
                  coordinates(innovations(second, z, context)), coordinates(given)};
    if (details && sample.is_determined())
      details->warn("given fixes x or y exactly, so nothing is left to test");
    return sample;
  }

  // Taking a function of Z from a column changes no conditional information, but makes the
  // column's distribution more alike between the neighbours in Z that get swapped.
  Table innovations(Columns variable, Columns z, const Context& context) const {
    if (!is_calibrated_ || z.empty()) return table_.select(variable);
    std::vector<ColumnPtr> columns;
    for (const std::size_t j : variable) {
      if (ColumnPtr left = regressions_.innovation(j, z, context))
        columns.push_back(std::move(left));
    }
    return Table(std::move(columns));
  }

  PermutationTail p_value(double statistic, const NeighbourInformation& information,
                          const LocalPermutation& shuffle, const Context& context) const {
    const auto estimates = [&](std::size_t first, std::size_t count) {
      std::vector<Array<Row>> pairings(count);
      for (std::size_t k = 0; k < count; ++k)
        pairings[k] = shuffle.pairing(context.seed(), first + k);
      return information.estimates(std::vector<Pairing>(pairings.begin(), pairings.end()), context);
    };
    // An estimate near 0 is a difference of much larger terms, and carries their rounding.
    constexpr double kRounding = 1e-12;
    return permutation_tail(statistic - kRounding, {estimates, NeighbourInformation::kBatchSize},
                            PermutationCount::of(settings_), context);
  }

  Table table_;
  Settings settings_;
  bool is_calibrated_;
  ColumnRegressions regressions_;
};

}  // namespace

ConditionalMethod cmi_method() {
  OptionSpecs options = {
      choice_option("variant", {"calibrated", "published"},
                    "calibrated first takes from x and y what a regression on given explains. "
                    "published is Runge's test (2018), which can reject nearly every true null."),
      {"neighbours", OptionType::integer, "",
       "How many neighbours each row's box holds. Unless set, a tenth of the rows in a test, and 3 "
       "in a measure.",
       1, 1e9},
      {"shuffle_neighbours", OptionType::integer, "5",
       "Among how many nearest rows in given, itself included, a row is swapped.", 2, 1e6},
      {"copula", OptionType::flag, "true",
       "Measures distances between ranks, not standardised values."},
  };
  return {{"cmi",
           "Conditional mutual information from nearest neighbours, against local permutations. "
           "It can reject too often when given has several columns that shape both x and y.",
           options + permutation_options()},
          [](const Table& table, const Settings& settings, double cache_bytes,
             const Context& /*context*/) -> std::unique_ptr<ConditionalTest> {
            return std::make_unique<InformationTest>(table, settings, cache_bytes);
          }};
}

}  // namespace causant
