// ξ = 1 - S / E[S], where S sums the jumps in y's rank between rows that are neighbours in x. Ties
// in x could be put in any order, and S is the mean over all those orders. So S = Σ W_ij D_ij, with
// weights W from x and the differences D of y's ranks, whose variance over permutations is known.
#include "dependence/measures/xi.hpp"

#include <cmath>

#include "dependence/measures/correlation.hpp"
#include "dependence/measures/recomputed_pair.hpp"
#include "numeric/concordance.hpp"

namespace causant {
namespace {

// Sums over the entries of a symmetric matrix with a zero diagonal.
struct EntrySums {
  double total = 0;
  double squares = 0;
  double row_spread = 0;  // Σ (row sum - mean row sum)²

  // The sum of squares once the constant and the effects of rows and columns are taken out.
  double interaction(double n) const {
    const double left = squares - total * total / (n * (n - 1)) - 2 * row_spread / (n - 2);
    return left > 1e-12 * squares ? left : 0;
  }
};

struct Ordered final : Variable {
  Ranking ranking;
  std::vector<double> sizes;  // Of the runs of equal values.
  Array<Row> run_at;          // Each position's run.
  EntrySums weights;
  EntrySums differences;
  double weight_cubes = 0;
  double weight_triangles = 0;  // tr W³, over the triangles inside runs.

  explicit Ordered(const Column& column)
      : ranking(sort_column(column.values)), run_at(column.values.size()) {
    for (std::size_t k = 0; k < rows(); ++k) {
      if (ranking.run_at(k).begin == k) sizes.push_back(0);
      ++sizes.back();
      run_at[k] = sizes.size() - 1;
    }
    sum_weights();
    sum_differences();
  }

  std::size_t rows() const { return run_at.size(); }
  // How many values are no larger.
  double rank_at(std::size_t k) const { return ranking.run_at(k).end; }
  double bytes() const override { return 28.0 * rows(); }

 private:
  // W is 1/m inside a run of m rows, and 1/(2 m m') between neighbouring runs.
  void sum_weights() {
    weights.total = rows() - 1;
    for (std::size_t run = 0; run < sizes.size(); ++run) {
      const double m = sizes[run];
      const double link = run > 0 ? 0.5 / (m * sizes[run - 1]) : 0;
      const bool is_end = run == 0 || run + 1 == sizes.size();
      weights.squares += (m - 1) / m + link;
      weights.row_spread += m * std::pow(1.0 / rows() - (is_end ? 0.5 / m : 0), 2);
      weight_cubes += (m - 1) / (m * m) + link * link;
      weight_triangles += (m - 1) * (m - 2) / (m * m);
    }
  }

  void sum_differences() {
    const double n = rows();
    double rank_sum = 0;
    for (std::size_t k = 0; k < rows(); ++k) {
      rank_sum += rank_at(k);
      differences.total += 2 * rank_at(k) * (2.0 * k + 1 - n);
    }
    double before = 0;
    for (std::size_t k = 0; k < rows(); ++k) {
      const double row_sum = rank_at(k) * (2.0 * k - n) + rank_sum - 2 * before;
      differences.squares += 2 * n * std::pow(rank_at(k) - rank_sum / n, 2);
      differences.row_spread += std::pow(row_sum - differences.total / n, 2);
      before += rank_at(k);
    }
  }
};

class XiPair final : public RecomputedPair {
 public:
  XiPair(const Ordered& x, const Ordered& y) : x_(x), y_(y), n_(x.rows()), xi_(xi({})) {}

  double value() const override { return xi_; }
  double effect() const override { return std::max(xi_, 0.0); }
  double score() const override { return xi_; }

  Tail analytic_tail() const override { return variance() > 0 ? normal_tail(z()) : Tail(); }
  bool analytic_holds() const override {
    // With two or three values in y, S counts runs, on too coarse a lattice.
    if (n_ < (y_.sizes.size() <= 3 ? 500 : 20)) return false;
    return y_.differences.interaction(n_) > 0 && skewness() < 0.1;
  }
  // Cantelli's inequality.
  double tail_bound() const override { return xi_ > 0 && variance() > 0 ? 1 / (1 + z() * z()) : 1; }

 private:
  double score_under(Pairing pairing, const Context& /*context*/) const override {
    return xi(pairing);
  }

  double mean_jumps() const { return y_.differences.total / n_; }
  double z() const { return xi_ / std::sqrt(variance()); }

  double xi(Pairing pairing) const {
    Array<Row> positions(x_.rows());
    for (std::size_t k = 0; k < positions.size(); ++k)
      positions[k] = y_.ranking.positions[partner(pairing, x_.ranking.order[k])];
    return 1 - (x_.ranking.runs.empty() ? jumps(positions) : tied_jumps(positions)) / mean_jumps();
  }

  double jumps(std::span<const Row> positions) const {
    double total = 0;
    for (std::size_t k = 1; k < positions.size(); ++k)
      total += std::abs(y_.rank_at(positions[k]) - y_.rank_at(positions[k - 1]));
    return total;
  }

  // In the order of y, each row meets the lower ranks of its own run of x and of the two beside it.
  double tied_jumps(std::span<const Row> positions) const {
    Array<Row> runs(positions.size());
    for (std::size_t k = 0; k < positions.size(); ++k) runs[positions[k]] = x_.run_at[k];
    struct Seen {
      double share = 0;  // Of the run's rows, 1/m each.
      double ranks = 0;  // Their sum, over m.
    };
    std::vector<Seen> seen(x_.sizes.size() + 2);
    double total = 0;
    for (std::size_t k = 0; k < runs.size(); ++k) {
      const double rank = y_.rank_at(k);
      const double share = 1 / x_.sizes[runs[k]];
      Seen* own = &seen[runs[k] + 1];
      const auto gaps = [&](const Seen& run) { return run.share * rank - run.ranks; };
      total += 2 * gaps(*own) + share * (gaps(own[-1]) + gaps(own[1]));
      own->share += share;
      own->ranks += share * rank;
    }
    return total;
  }

  double variance() const {
    const EntrySums& w = x_.weights;
    const EntrySums& d = y_.differences;
    const double of_pairs = 2 * w.interaction(n_) * d.interaction(n_) / (n_ * (n_ - 3));
    const double of_rows = 4 * w.row_spread * d.row_spread / ((n_ - 2) * (n_ - 2) * (n_ - 1));
    return (of_pairs + of_rows) / (mean_jumps() * mean_jumps());
  }

  // Roughly. Rare values in y skew D's entries, which shows on the diagonal of the centred D; the
  // offset makes it exact for a y with no ties. Long runs in x make S a sum of few squares.
  double skewness() const {
    const EntrySums& d = y_.differences;
    const double diagonal = std::pow(d.total / n_, 2) + 4 * d.row_spread / n_;
    const double of_entries = std::max(diagonal / d.interaction(n_) - 2.55, 0.45);
    return (4 * of_entries * x_.weight_cubes + 8 * x_.weight_triangles) /
           std::pow(2 * x_.weights.squares, 1.5);
  }

  const Ordered& x_;
  const Ordered& y_;
  double n_;
  double xi_;
};

class Xi final : public Measure {
 public:
  std::string objection(const Table& variable) const override {
    return objection_to_unordered(variable);
  }
  bool is_symmetric() const override { return false; }

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose /*purpose*/,
                                    const Context& /*context*/) const override {
    return std::make_unique<Ordered>(variable[0]);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* /*cross*/,
                             const Context& /*context*/) const override {
    return std::make_unique<XiPair>(static_cast<const Ordered&>(x), static_cast<const Ordered&>(y));
  }
};

}  // namespace

MeasureMethod xi_method() {
  return {{"xi",
           "Chatterjee's xi: how nearly y is a function of x, from about 0 to 1. Not symmetric.",
           {}},
          [](const Settings& /*settings*/) -> std::unique_ptr<Measure> {
            return std::make_unique<Xi>();
          }};
}

}  // namespace causant
