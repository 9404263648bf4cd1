#include "copula/pair/grid_copula.hpp"

#include "numeric/batch/normal.hpp"

namespace causant::copula {
namespace {

// Down each column.
Matrix running_integrals(const Matrix& heights, std::span<const double> levels) {
  Matrix areas(heights.rows(), heights.columns(), 0.0);
  for (std::size_t j = 0; j < heights.columns(); ++j) {
    for (std::size_t i = 1; i < heights.rows(); ++i) {
      areas(i, j) =
          areas(i - 1, j) + (heights(i - 1, j) + heights(i, j)) / 2 * (levels[i] - levels[i - 1]);
    }
  }
  return areas;
}

}  // namespace

GridKnots::GridKnots(std::size_t size)
    : step(2 * kReach / (size - 1)), levels(size), weights(size, 0.0) {
  for (std::size_t k = 1; k < size; ++k) {
    levels[k] = k + 1 == size ? 1 : std::erfc((kReach - k * step) / std::sqrt(2.0)) / 2;
    weights[k] = (levels[k] - levels[k - 1]) / 2;
    weights[k - 1] += weights[k];
  }
}

GridCopula::GridCopula(Matrix heights, double smoothing, double parameter_count)
    : knots_(heights.rows()),
      heights_(std::move(heights)),
      along_v_(transposed(running_integrals(transposed(heights_), knots_.levels))),
      along_u_(running_integrals(heights_, knots_.levels)),
      along_both_(running_integrals(along_v_, knots_.levels)),
      parameters_{smoothing, static_cast<double>(knots_.size())},
      parameter_count_(parameter_count) {}

GridCopula::Place GridCopula::place(double level, double score) const {
  const double position = (score + GridKnots::kReach) / knots_.step;
  const std::size_t knot =
      position > 0 ? std::min(static_cast<std::size_t>(position), knots_.size() - 2) : 0;
  const double past = level - knots_.levels[knot];
  const double t = past / (knots_.levels[knot + 1] - knots_.levels[knot]);
  return {knot, {1 - t, t}, {past * (1 - t / 2), past * t / 2}};
}

void GridCopula::compute(const Batch& u, const Batch& v, const Wanted& wanted) const {
  const Batch x = normal_quantile(u);
  const Batch y = normal_quantile(v);
  Batch density;
  for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
    const Place a = place(u[lane], x[lane]);
    const Place b = place(v[lane], y[lane]);
    double height = 0;
    double h1 = 0;
    double h2 = 0;
    double cdf = along_both_(a.knot, b.knot);
    for (std::size_t k = 0; k < 2; ++k) {
      const double near = heights_(a.knot + k, b.knot);
      const double far = heights_(a.knot + k, b.knot + 1);
      const double along_v = along_v_(a.knot + k, b.knot) + b.area[0] * near + b.area[1] * far;
      const double along_u = along_u_(a.knot, b.knot + k);
      const double across = b.value[0] * near + b.value[1] * far;
      height += a.value[k] * across;
      h1 += a.value[k] * along_v;
      h2 += b.value[k] * along_u + a.area[k] * across;
      cdf += a.area[k] * along_v + b.area[k] * along_u;
    }
    density[lane] = height;
    if (wanted.cdf) (*wanted.cdf)[lane] = cdf;
    if (wanted.h1) (*wanted.h1)[lane] = h1;
    if (wanted.h2) (*wanted.h2)[lane] = h2;
  }
  if (wanted.log_density) *wanted.log_density = log(density);
}

Batch GridCopula::solve(Given side, const Batch& given, const Batch& p) const {
  const Batch scores = normal_quantile(given);
  const Matrix& areas = side == Given::first ? along_v_ : along_u_;
  Batch found;
  for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
    const Place at = place(given[lane], scores[lane]);
    const auto blend = [&](const Matrix& table, std::size_t k) {
      return side == Given::first
                 ? at.value[0] * table(at.knot, k) + at.value[1] * table(at.knot + 1, k)
                 : at.value[0] * table(k, at.knot) + at.value[1] * table(k, at.knot + 1);
    };
    std::size_t knot = 0;
    for (std::size_t left = knots_.size() - 1; left > 1; left -= left / 2) {
      knot += blend(areas, knot + left / 2) <= p[lane] ? left / 2 : 0;
    }
    const double width = knots_.levels[knot + 1] - knots_.levels[knot];
    const double rest = p[lane] - blend(areas, knot);
    const double height = blend(heights_, knot);
    const double slope = (blend(heights_, knot + 1) - height) / width;
    const double root = std::sqrt(std::max(0.0, height * height + 2 * slope * rest));
    found[lane] = knots_.levels[knot] + std::min(width, 2 * rest / (height + root));
  }
  return found;
}

// Two Gauss nodes between each pair of knots integrate cubics exactly.
template <class Integrand>
double GridCopula::square_integral(const Integrand& integrand) const {
  std::vector<double> nodes;
  std::vector<double> weights;
  for (std::size_t k = 1; k < knots_.size(); ++k) {
    const double half = (knots_.levels[k] - knots_.levels[k - 1]) / 2;
    for (const double sign : {-1, 1}) {
      nodes.push_back(knots_.levels[k] - half + sign * half / std::sqrt(3.0));
      weights.push_back(half);
    }
  }
  weights.push_back(0);
  double total = 0;
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    for (std::size_t begin = 0; begin < nodes.size(); begin += Batch::kSize) {
      Batch h1;
      Batch h2;
      compute(nodes[k], Batch(nodes, begin), {.h1 = &h1, .h2 = &h2});
      total += weights[k] * dot(integrand(nodes[k], h1, h2), Batch(weights, begin));
    }
  }
  return total;
}

double GridCopula::tau() const {
  return 1 - 4 * square_integral(
                     [](double /*u*/, const Batch& h1, const Batch& h2) { return h1 * h2; });
}

double GridCopula::spearman() const {
  return 3 - 12 * square_integral(
                      [](double u, const Batch& h1, const Batch& /*h2*/) { return u * h1; });
}

void GridCopula::save(Fields& fields) const {
  fields.set("knots", static_cast<std::int64_t>(knots_.size()));
  fields.set("heights", std::vector(heights_.cells().begin(), heights_.cells().end()));
  fields.set("smoothing", parameters_[0]);
  fields.set("parameter_count", parameter_count_);
}

}  // namespace causant::copula
