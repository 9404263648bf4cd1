#include "dependence/measures/kendall.hpp"

#include <cmath>

#include "dependence/measures/correlation.hpp"
#include "dependence/null/linear.hpp"
#include "numeric/concordance.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

struct Ranked final : Variable {
  Ranking ranking;
  double untied = 0;  // Ordered pairs of rows that differ.
  double spread = 0;  // Σ_i (Σ_j sign(x_i - x_j))²
  MarginShape shape;

  Ranked(const Column& column, Purpose purpose) : ranking(sort_column(column.values)) {
    const std::size_t n = ranking.order.size();
    std::uint64_t differing = n * (n - 1);
    for (const Ranking::Run run : ranking.runs) differing -= run.end - run.begin - 1;
    untied = differing;
    if (purpose == Purpose::value) return;
    Array<double> signs(n);
    for (std::size_t k = 0; k < n; ++k) {
      const double ends =
          ranking.runs.empty() ? 2 * k + 1 : ranking.runs[k].begin + ranking.runs[k].end;
      signs[k] = ends - n;
    }
    spread = dot(signs, signs);
    shift_and_scale(signs, 0, std::sqrt(n / spread));
    shape = MarginShape(signs);
  }

  double bytes() const override { return 16.0 * ranking.order.size(); }
};

class KendallPair final : public Pair {
 public:
  KendallPair(const Ranked& x, const Ranked& y) : x_(x), y_(y), tau_(tau({})) {}

  double value() const override { return tau_; }
  double effect() const override { return std::abs(tau_); }
  double score() const override { return std::abs(tau_); }

  std::vector<double> scores(std::span<const Pairing> pairings,
                             const Context& context) const override {
    std::vector<double> scores;
    for (const Pairing pairing : pairings) {
      context.check_cancel();
      scores.push_back(std::abs(tau(pairing)));
    }
    return scores;
  }

  Tail analytic_tail() const override {
    return two_sided_normal_tail(tau_ / std::sqrt(variance()));
  }
  bool analytic_holds() const override { return normal_tail_holds(x_.shape, y_.shape); }
  double tail_bound() const override { return 1 / std::max(1.0, tau_ * tau_ / variance()); }

 private:
  double tau(Pairing pairing) const {
    const Array<Row>& order = x_.ranking.order;
    Array<Row> positions(order.size());
    for (std::size_t k = 0; k < order.size(); ++k)
      positions[k] = y_.ranking.positions[partner(pairing, order[k])];
    const double balance = concordance(x_.ranking, y_.ranking, positions);
    return std::clamp(2 * balance / std::sqrt(x_.untied * y_.untied), -1.0, 1.0);
  }

  // Over all permutations, ties included (Daniels).
  double variance() const {
    const double n = x_.shape.rows;
    const double triples = (x_.spread / x_.untied - 1) * (y_.spread / y_.untied - 1);
    return (4 * triples / (n - 2) + 2) / (n * (n - 1));
  }

  const Ranked& x_;
  const Ranked& y_;
  double tau_;
};

class Kendall final : public Measure {
 public:
  std::string objection(const Table& variable) const override {
    return objection_to_unordered(variable);
  }

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose purpose,
                                    const Context& /*context*/) const override {
    return std::make_unique<Ranked>(variable[0], purpose);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* /*cross*/,
                             const Context& /*context*/) const override {
    return std::make_unique<KendallPair>(static_cast<const Ranked&>(x),
                                         static_cast<const Ranked&>(y));
  }
};

}  // namespace

MeasureMethod kendall_method() {
  return {{"kendall", "Kendall's tau-b: concordant less discordant pairs, from -1 to 1.", {}},
          [](const Settings& /*settings*/) -> std::unique_ptr<Measure> {
            return std::make_unique<Kendall>();
          }};
}

}  // namespace causant
