// For each number of rows of a grid, one variable is cut into equal counts, and dynamic programming
// finds the best cuts of the other. This is the published search: it does not try every grid.
#include "dependence/measures/mic.hpp"

#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "dependence/measures/correlation.hpp"
#include "dependence/measures/recomputed_pair.hpp"
#include "numeric/concordance.hpp"

namespace causant {
namespace {

// The positions at which consecutive parts of a sorted list end.
using Ends = std::vector<Row>;

// Joins `runs` into at most `count` parts, each as near as it can get to an equal share of what is
// left.
Ends equal_parts(const Ends& runs, std::size_t count) {
  Ends parts;
  double wanted = 1.0 * runs.back() / count;
  Row begin = 0;
  for (std::size_t k = 1; k < runs.size(); ++k) {
    if (std::abs(runs[k] - begin - wanted) < std::abs(runs[k - 1] - begin - wanted)) continue;
    parts.push_back(begin = runs[k - 1]);
    wanted = 1.0 * (runs.back() - begin) / (count - parts.size());
  }
  parts.push_back(runs.back());
  return parts;
}

struct Axis final : Variable {
  Ranking ranking;
  Ends runs;                    // Of equal values.
  std::size_t most_cells;       // B
  std::vector<Ends> cuts;       // Into 2, 3, ... parts.
  std::vector<double> m_log_m;  // For m from 0 to n.

  Axis(const Column& column, double exponent)
      : ranking(sort_column(column.values)),
        most_cells(std::max(4.0, std::pow(column.values.size(), exponent))),
        m_log_m(column.values.size() + 1) {
    for (std::size_t k = 0; k < rows(); k = runs.back()) runs.push_back(ranking.run_at(k).end);
    for (std::size_t parts = 2; parts <= most_cells / 2; ++parts)
      cuts.push_back(equal_parts(runs, parts));
    for (std::size_t m = 2; m <= rows(); ++m) m_log_m[m] = m * std::log(m);
  }

  std::size_t rows() const { return ranking.order.size(); }
  double bytes() const override { return 28.0 * rows() + 2.0 * cuts.size() * cuts.size(); }
  void describe(Result& details) const override { details.set("most_cells", most_cells); }
};

// The grids whose rows are given, and whose columns cut `free`.
class ColumnSearch {
 public:
  // `positions` holds, in the order of `free`, those on the other axis.
  ColumnSearch(const Axis& free, std::span<const Row> positions, const Ends& rows,
               std::size_t most_clumps)
      : m_log_m_(free.m_log_m), height_(rows.size()) {
    Array<Row> row_at(positions.size());
    for (std::size_t row = 0; row < height_; ++row)
      std::fill(row_at.begin() + (row ? rows[row - 1] : 0), row_at.begin() + rows[row], row);
    Array<Row> labels(positions.size());
    for (std::size_t k = 0; k < labels.size(); ++k) labels[k] = row_at[positions[k]];
    edges_ = clumps(free.runs, labels);
    if (edges_.size() > most_clumps) edges_ = equal_parts(edges_, most_clumps);
    edges_.insert(edges_.begin(), 0);
    counts_.assign(edges_.size() * height_, 0);
    for (std::size_t t = 1; t < edges_.size(); ++t) {
      std::copy_n(&counts_[(t - 1) * height_], height_, &counts_[t * height_]);
      for (std::size_t k = edges_[t - 1]; k < edges_[t]; ++k) ++counts_[t * height_ + labels[k]];
    }
  }

  // The largest I / log min(columns, rows) with up to `width` columns.
  double best(std::size_t width, const Context& context) const {
    const std::size_t last = edges_.size() - 1;
    if (last < 2 || height_ < 2) return 0;
    width = std::min(width, last);
    // At (t, l): the least cost of the rows before edge t in at most l + 1 columns.
    Array<double> least((last + 1) * width);
    for (std::size_t t = 1; t <= last; ++t) {
      context.check_cancel();
      double* __restrict own = &least[t * width];
      std::fill_n(own, width, cost(0, t));
      // Only the last edge needs all the columns.
      const std::size_t columns = t == last ? width : width - 1;
      for (std::size_t s = 1; s < t && columns > 1; ++s) {
        const double* __restrict before = &least[s * width];
        const double added = cost(s, t);
        for (std::size_t l = 1; l < columns; ++l) own[l] = std::min(before[l - 1] + added, own[l]);
      }
    }
    const double* whole = &least[last * width];
    double largest = 0;
    for (std::size_t l = 1; l < width; ++l)
      largest = std::max(largest, (whole[0] - whole[l]) / std::log(std::min(l + 1, height_)));
    return largest / edges_.back();
  }

 private:
  // No best grid cuts between neighbours that lie in the same row.
  static Ends clumps(const Ends& runs, std::span<const Row> labels) {
    constexpr Row kMixed = UINT32_MAX;
    Ends ends(runs.size() + 1);
    std::size_t count = 0;
    Row begin = 0;
    Row previous = kMixed;
    for (const Row end : runs) {
      Row label = labels[begin];
      for (Row k = begin + 1; k < end; ++k) label = labels[k] == label ? label : kMixed;
      count += label != previous || label == kMixed;
      ends[count - 1] = begin = end;
      previous = label;
    }
    ends.resize(count);
    return ends;
  }

  // The column between two edges: its count times the entropy of its rows.
  double cost(std::size_t s, std::size_t t) const {
    double total = m_log_m_[edges_[t] - edges_[s]];
    for (std::size_t row = 0; row < height_; ++row)
      total -= m_log_m_[counts_[t * height_ + row] - counts_[s * height_ + row]];
    return total;
  }

  std::span<const double> m_log_m_;
  std::size_t height_;
  Ends edges_;
  Array<Row> counts_;  // Before each edge, in each row.
};

class MicPair final : public RecomputedPair {
 public:
  MicPair(const Axis& x, const Axis& y, std::size_t clump_factor, const Context& context)
      : x_(x), y_(y), clump_factor_(clump_factor), mic_(score_under({}, context)) {}

  double value() const override { return mic_; }
  double effect() const override { return mic_; }
  double score() const override { return mic_; }
  double tail_bound() const override {
    return std::clamp(chance_of(x_, y_) + chance_of(y_, x_), 1e-300, 1.0);
  }

 private:
  double score_under(Pairing pairing, const Context& context) const final {
    Array<Row> on_y(x_.rows());
    for (std::size_t k = 0; k < on_y.size(); ++k)
      on_y[k] = y_.ranking.positions[partner(pairing, x_.ranking.order[k])];
    const Array<Row> on_x = reversed(on_y);
    std::vector<double> best(2 * x_.cuts.size());
    // Small searches are not worth a thread.
    const std::size_t block = x_.rows() < 1000 ? best.size() : 1;
    parallel_blocks(context, best.size(), block, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = begin; k < end; ++k) {
        const std::size_t width = x_.most_cells / (k / 2 + 2);
        const std::size_t clumps = clump_factor_ * width;
        best[k] = (k % 2 ? ColumnSearch(x_, on_y, y_.cuts[k / 2], clumps)
                         : ColumnSearch(y_, on_x, x_.cuts[k / 2], clumps))
                      .best(width, context);
      }
    });
    return std::min(1.0, std::ranges::max(best));
  }

  // A bound on the chance that some grid whose rows cut `equal` reaches the statistic. With m in
  // each row, there are Π C(m + l - 1, l - 1) tables of l columns, and by Stirling's formula none
  // has a chance above exp(-n I) Π √(8 m).
  double chance_of(const Axis& free, const Axis& equal) const {
    double total = 0;
    for (std::size_t k = 0; k < equal.cuts.size(); ++k) {
      Ends sizes = equal.cuts[k];
      std::adjacent_difference(sizes.begin(), sizes.end(), sizes.begin());
      double log_factor = 0;
      for (const double m : sizes) log_factor += std::log(8 * m) / 2;
      const std::size_t width = std::min(free.most_cells / (k + 2), free.runs.size());
      for (std::size_t l = 2; sizes.size() > 1 && l <= width; ++l) {
        for (const double m : sizes) log_factor += std::log1p(m / (l - 1.0));
        total += std::exp(log_factor - equal.rows() * mic_ * std::log(std::min(l, sizes.size())));
      }
    }
    return total;
  }

  const Axis& x_;
  const Axis& y_;
  std::size_t clump_factor_;
  double mic_;
};

class Mic final : public Measure {
 public:
  explicit Mic(const Settings& settings)
      : exponent_(settings.real("exponent")), clump_factor_(settings.integer("clump_factor")) {}

  std::string objection(const Table& variable) const override {
    return objection_to_unordered(variable);
  }

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose /*purpose*/,
                                    const Context& context) const override {
    const double n = variable.rows();
    const double width = std::pow(n, exponent_) / 2;
    context.require_memory(8 * width * (std::min(n, clump_factor_ * width) + width), "mic's search",
                           "lower exponent or clump_factor");
    return std::make_unique<Axis>(variable[0], exponent_);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* /*cross*/,
                             const Context& context) const override {
    return std::make_unique<MicPair>(static_cast<const Axis&>(x), static_cast<const Axis&>(y),
                                     clump_factor_, context);
  }

 private:
  double exponent_;
  std::size_t clump_factor_;
};

}  // namespace

MeasureMethod mic_method() {
  OptionSpecs options = {
      {"exponent", OptionType::real, "0.6",
       "A grid has at most n to this power cells, and at least 4 are allowed.", 0.01, 1},
      {"clump_factor", OptionType::integer, "15",
       "How many places to cut are tried for each column of a grid.", 1, 1e6},
  };
  return {{"mic",
           "Maximal information coefficient, from 0 to 1: the best normalised mutual information "
           "that the published search finds among grids.",
           std::move(options)},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<Mic>(settings);
          }};
}

}  // namespace causant
