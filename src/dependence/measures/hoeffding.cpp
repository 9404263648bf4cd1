// Seen from each row, the others have the signs a = sign(x - x_i) and b = sign(y - y_i). D is 30/16
// of the mean, over the rows, of the unbiased estimate of cov(a, b)². Without ties that is
// Hoeffding's formula; with them it still has mean 0 under independence.
#include "dependence/measures/hoeffding.hpp"

#include <cmath>
#include <numbers>

#include "dependence/measures/correlation.hpp"
#include "dependence/measures/recomputed_pair.hpp"
#include "dependence/null/lattice.hpp"
#include "numeric/blas.hpp"
#include "numeric/concordance.hpp"
#include "numeric/grouping.hpp"
#include "numeric/lapack.hpp"
#include "numeric/vector_math.hpp"
#include "numeric/weighted_chi_square.hpp"

namespace causant {
namespace {

constexpr std::size_t kFewestRows = 5;
constexpr std::size_t kLeading = 8;

// The kernel K(u, v) = E_t[s(u, t) s(v, t)], where s is the centred sign(u - t) / 2.
struct SignKernel {
  std::vector<double> leading;  // Eigenvalues.
  double squares = 1 / 90.0;    // The sum of the squares of all.
  double concentration = 3;     // E[K(u, u)²] / E[K(u, v)²]: large when some values are rare.

  // With no ties.
  SignKernel() {
    for (std::size_t k = 1; k <= kLeading; ++k)
      leading.push_back(std::pow(std::numbers::pi * k, -2));
  }

  explicit SignKernel(const Grouping& values) {
    // Merging neighbours down to this many groups moves the variance by about a thousandth.
    constexpr std::size_t kGroups = 64;
    const std::vector<std::size_t> sizes =
        (values.count > kGroups ? group_by_quantile(values, kGroups) : values).sizes();
    const auto share = [&](std::size_t group) { return 1.0 * sizes[group] / values.ids.size(); };
    Matrix signs(sizes.size(), sizes.size());
    double below = 0;
    for (std::size_t t = 0; t < sizes.size(); below += share(t++)) {
      const double mean = 1 - share(t) - 2 * below;
      for (std::size_t u = 0; u < sizes.size(); ++u)
        signs(t, u) = ((u > t) - (u < t) - mean) / 2 * std::sqrt(share(t) * share(u));
    }
    const Matrix kernel = cross_product(signs);
    squares = squared_norm(kernel);
    concentration = 0;
    for (std::size_t u = 0; u < sizes.size(); ++u)
      concentration += kernel(u, u) * kernel(u, u) / share(u) / squares;
    leading = symmetric_eigenvalues(kernel);
    leading.resize(std::min(kLeading, sizes.size() - 1));
  }
};

struct Signed final : Variable {
  Ranking ranking;
  SignKernel kernel;
  bool is_coarse;

  Signed(const Column& column, Purpose purpose)
      : ranking(sort_column(column.values)), is_coarse(has_few_values(column.values)) {
    if (purpose == Purpose::test && !ranking.runs.empty())
      kernel = SignKernel(group_by_value(column.values));
  }

  double bytes() const override { return 16.0 * ranking.order.size(); }
};

// From the row whose runs are x and y. It is Song and others' unbiased HSIC with linear kernels.
double squared_covariance(double n, Ranking::Run x, Ranking::Run y, Corner corner) {
  const double a = n - x.end - x.begin;  // Σ a, and so on, over the other rows.
  const double b = n - y.end - y.begin;
  const double aa = n - x.end + x.begin;
  const double bb = n - y.end + y.begin;
  const double below = corner.below_both;
  const double tied_in_y = corner.below_x - below;  // And below in x.
  const double tied_in_x = corner.below_y - below;
  const double tied_in_both = corner.up_to_both - below - tied_in_x - tied_in_y;
  const double ab = 4 * below + 2 * (tied_in_x + tied_in_y) + tied_in_both + a + b - n;
  const double aab = b - (n - aa - tied_in_both - 2 * tied_in_x);
  const double abb = a - (n - bb - tied_in_both - 2 * tied_in_y);
  const double aabb = aa + bb - n + tied_in_both;
  const double pairs = ab * ab - aabb;
  const double triples = a * b * ab - a * abb - b * aab + aabb;
  const double quadruples = (a * a - aa) * (b * b - bb);
  return pairs + (quadruples / (n - 2) - 2 * triples) / (n - 3);
}

class HoeffdingPair final : public RecomputedPair {
 public:
  HoeffdingPair(const Signed& x, const Signed& y)
      : x_(x), y_(y), n_(x.ranking.order.size()), d_(statistic({})) {}

  double value() const override { return d_; }
  double effect() const override { return std::sqrt(std::clamp(d_, 0.0, 1.0)); }
  double score() const override { return d_; }

  // n D / 30 tends to Σ λ_i μ_j (χ² - 1). That shape is given Hoeffding's finite variance.
  Tail analytic_tail() const override {
    std::vector<double> weights;
    for (const double of_x : x_.kernel.leading) {
      for (const double of_y : y_.kernel.leading) weights.push_back(std::max(0.0, of_x * of_y));
    }
    const double widening = n_ * (n_ * n_ + 5 * n_ - 32) / ((n_ - 1) * (n_ - 3) * (n_ - 4));
    const double kept = dot(weights, weights) / (x_.kernel.squares * y_.kernel.squares);
    return weighted_chi_square_tail(sum(weights) + n_ * d_ / 30 * std::sqrt(kept / widening),
                                    weights);
  }

  bool analytic_holds() const override {
    return n_ >= (x_.is_coarse && y_.is_coarse ? 200 : 50) &&
           x_.kernel.concentration * y_.kernel.concentration <= 0.18 * n_;
  }

 private:
  double score_under(Pairing pairing, const Context& /*context*/) const override {
    return statistic(pairing);
  }

  double statistic(Pairing pairing) const {
    const Array<Row>& order = x_.ranking.order;
    Array<Row> positions(order.size());
    for (std::size_t k = 0; k < order.size(); ++k)
      positions[k] = y_.ranking.positions[partner(pairing, order[k])];
    const Array<Corner> corners = lower_corners(x_.ranking, y_.ranking, positions);
    Array<double> terms(order.size());
    for (std::size_t k = 0; k < order.size(); ++k) {
      terms[k] =
          squared_covariance(n_, x_.ranking.run_at(k), y_.ranking.run_at(positions[k]), corners[k]);
    }
    return 30 / 16.0 * sum(terms) / (n_ * (n_ - 1) * (n_ - 4));
  }

  const Signed& x_;
  const Signed& y_;
  double n_;
  double d_;
};

class Hoeffding final : public Measure {
 public:
  std::string objection(const Table& variable) const override {
    return objection_to_unordered(variable);
  }
  std::size_t fewest_rows() const override { return kFewestRows; }

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose purpose,
                                    const Context& /*context*/) const override {
    if (variable.rows() < kFewestRows) {
      fail(Status::bad_data, "hoeffding needs at least ", kFewestRows,
           " complete rows here, but there are ", variable.rows());
    }
    return std::make_unique<Signed>(variable[0], purpose);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* /*cross*/,
                             const Context& /*context*/) const override {
    return std::make_unique<HoeffdingPair>(static_cast<const Signed&>(x),
                                           static_cast<const Signed&>(y));
  }
};

}  // namespace

MeasureMethod hoeffding_method() {
  return {{"hoeffding",
           "Hoeffding's D, from -0.5 to 1: how far the joint distribution function is from the "
           "product of the margins.",
           {}},
          [](const Settings& /*settings*/) -> std::unique_ptr<Measure> {
            return std::make_unique<Hoeffding>();
          }};
}

}  // namespace causant
